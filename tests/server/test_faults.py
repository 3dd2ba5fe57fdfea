"""The server is killed, or its disk fails, while people play."""

import asyncio
import os
import random
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle
from pathlib import Path

import pytest

import tablier
from tablier.app.model import setups
from tablier.app.refusals import Refused

from support.processes import PATIENCE
from support.serving import Server, directory_in, eventually

KILLS = 50
TABLES = [
    ("trictrac", ["human", "human"]),
    ("turnstile", ["human", "human"]),
    ("trictrac", ["human", "novice"]),
    ("trifecta", ["human", "novice", "human"]),
]


class Players:
    """The people at one table. They send a move until it is answered, and note all they see."""

    def __init__(self, server, game, seats, answered):
        self.server, self.game, self.seats, self.answered = server, game, seats, answered
        self.seen, self.moved, self.cut, self.rng = {}, {}, 0, random.Random(game)

    def insist(self, ask):
        def attempt():
            try:
                return ask()
            except (OSError, HTTPException) as error:
                self.cut += not isinstance(error, ConnectionRefusedError)

        return eventually(attempt)

    def note(self, match, seat, moves):
        before = self.seen.get((match, seat), [])
        assert moves[: len(before)] == before, "a move, a roll or a card has changed or gone"
        self.seen[match, seat] = moves

    def look(self, match, seat):
        seen = self.insist(lambda: match.look(seat))
        self.note(match, seat, seen["moves"])
        return seen

    def play(self, stop):
        while not stop.is_set():
            match = self.insist(lambda: self.server.create(self.game, self.seats))
            while not stop.is_set() and (seat := self.look(match, None)["player"]) >= 0:
                if match.keys[seat]:
                    self.move(match, seat)

    def move(self, match, seat):
        seen = self.look(match, seat)
        token = self.rng.choice(seen["legal"])
        answer = self.insist(lambda: match.post("moves", seat, ply=seen["ply"], move=token))
        assert answer.status == 200, answer.text
        self.note(match, seat, answer.json["moves"])
        self.moved.setdefault(match, {})[seen["ply"]] = token
        self.answered.release()

    def check(self):
        """Return how many moves the bots made. People's stored moves must be the answered ones."""
        by_bots = 0
        for match, answered in self.moved.items():
            state, stored = tablier.load(self.game).start(), {}
            rows = self.server.query("SELECT ply, token FROM moves WHERE match = ?", match.id)
            for ply, token in sorted(rows):
                if state.player >= 0 and match.keys[state.player]:
                    stored[ply] = token
                by_bots += state.player >= 0 and ply not in stored
                state = state.play(token)
            assert stored == answered
            assert self.look(match, None)["ply"] >= len(rows)
        return by_bots


@pytest.mark.thorough
def test_no_answered_move_is_lost_or_doubled_and_no_roll_changes_over_fifty_kills(own_server):
    rng, answered, stop = random.Random(0), threading.Semaphore(0), threading.Event()
    tables = [Players(own_server, game, seats, answered) for game, seats in TABLES]
    with ThreadPoolExecutor(len(tables)) as pool:
        playing = [pool.submit(table.play, stop) for table in tables]
        try:
            for _kill in range(KILLS):
                for _answer in range(rng.randrange(4, 16)):
                    assert answered.acquire(timeout=PATIENCE), [
                        each.exception(0) for each in playing
                    ]
                own_server.kill()
                while answered.acquire(blocking=False):
                    pass
                own_server.start()
        finally:
            stop.set()
        for each in playing:
            each.result()
    assert [table.check() > 0 for table in tables] == [False, False, True, True]
    assert sum(table.cut for table in tables) >= KILLS
    assert own_server.query("PRAGMA integrity_check") == [("ok",)]


def test_a_bot_that_people_wait_for_goes_on_after_a_kill_though_nobody_asks(own_server):
    match = own_server.create("trifecta", ["human", "mcts:seconds=0.5", "human"])
    match.step()
    own_server.kill()
    own_server.start()
    eventually(lambda: own_server.query("SELECT ply FROM matches") == [(2,)])


def test_a_full_disk_refuses_the_move_and_says_so(tmp_path):
    async def scenario():
        directory = directory_in(tmp_path)
        setup = setups.checked(tablier.load("trictrac"), ["human"] * 2, (), {})
        # With quick dice, a lone match may end before it fills the last page.
        lives = [
            await directory.find((await directory.create(setup, (), None))[0].id) for _ in range(8)
        ]
        directory.store._database.execute("PRAGMA max_page_count = 1")  # it may not grow
        with pytest.raises(Refused) as refusal:
            for live in cycle(lives):
                before = live.match
                move = before.player, before.ply, before.state.legal_moves()[:1]
                await live.move(*move)
        assert (refusal.value.status, refusal.value.code) == (503, "disk-full")
        assert "disk is full" in refusal.value.message
        assert (
            live.match is before and directory.store.fetch(before.id).match().moves == before.moves
        )
        directory.store._database.execute("PRAGMA max_page_count = 1000000")
        await live.move(*move)
        assert directory.store.fetch(before.id).match().moves == live.match.moves != before.moves
        await directory.close()

    asyncio.run(scenario())


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it limits another process")
def test_while_writing_fails_matches_are_shown_and_health_says_so(tmp_path):
    server = Server(tmp_path)
    server.start()
    try:
        match, limit = server.create("ticgotac"), resource.RLIMIT_FSIZE
        usual = resource.prlimit(server.process.pid, limit, (1000, resource.RLIM_INFINITY))
        assert match.post("moves", 0, ply=0, move="pa1").status == 503
        assert (match.look()["ply"], server.get("/health").status) == (0, 503)
        resource.prlimit(server.process.pid, limit, usual)
        assert server.get("/health").json["status"] == "ok"
        assert match.step()["ply"] == 1
    finally:
        server.kill()
    assert "The database failed" in server.complaints()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds processes in /proc")
def test_drawing_outlives_its_process_and_no_process_outlives_the_server(tmp_path):
    def children():
        lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        return [int(pid) for each in lists for pid in each.read_text().split()]

    def ended(pid):
        try:
            return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
        except OSError:
            return True

    server = Server(tmp_path)
    server.start()
    try:
        match = server.create("ticgotac")
        first = match.frame(0)
        (drawing,) = children()
        os.kill(drawing, signal.SIGKILL)
        assert match.frame(0) == first
        (drawing,) = children()
    finally:
        server.kill()
    eventually(lambda: ended(drawing))
