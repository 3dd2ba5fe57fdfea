"""Nothing that one client sends, or leaves undone, holds the server up. These count, not time."""

import asyncio
import json
import os
import signal
import socket
import threading
import time
from functools import partial
from types import SimpleNamespace

import pytest
import uvicorn
from starlette.responses import Response

import tablier
from tablier.app.live import directory as loaded, importing, live_match
from tablier.app.model import setups
from tablier.app.refusals import Refused
from tablier.app.views import status
from tablier.records import reader
from tablier.server import drawing, listening

from support.processes import PATIENCE
from support.serving import directory_in

GAME = b'[Game "ticgotac"] pa1 pb2\n\n'
FOUR = ["pa1", "pb2", "pc1", "pd4"]


@pytest.fixture
def in_a_directory(tmp_path):
    async def run(scenario):
        directory = directory_in(tmp_path)
        try:
            await asyncio.wait_for(scenario(directory), PATIENCE)
        finally:
            await directory.close()

    return lambda scenario: asyncio.run(run(scenario))


async def begin(directory, *players, game="ticgotac", moves=()):
    setup = setups.checked(tablier.load(game), players or ["human"] * 2, (), {})
    return await directory.find((await directory.create(setup, moves, None))[0].id)


def test_too_many_games_are_refused_before_any_is_replayed(in_a_directory, monkeypatch):
    monkeypatch.setattr(reader, "Movetext", lambda *given, **more: 1 / 0)

    async def scenario(directory):
        with pytest.raises(Refused) as refusal:
            await importing.imported(directory, GAME * 501, None)
        assert refusal.value.status == 413

    in_a_directory(scenario)


def test_matches_begin_and_are_played_while_imports_are_held_up(in_a_directory, monkeypatch):
    gate, replayed = threading.Event(), importing._replayed
    monkeypatch.setattr(importing, "_replayed", lambda *a: gate.wait(PATIENCE) and replayed(*a))

    async def scenario(directory):
        imports = asyncio.gather(*(importing.imported(directory, GAME * 3, None) for _ in range(3)))
        for _match in range(5):
            await (await begin(directory)).move(0, 0, ["pa1"])
        assert not imports.done()
        gate.set()
        assert [*map(len, await imports)] == [3, 3, 3]

    in_a_directory(scenario)


@pytest.mark.parametrize("comment", ["{}", "{" + "long " * 40_000 + "}"], ids=["many", "long"])
def test_a_frame_is_small_however_much_the_record_says(server, comment):
    count, tags = 3 + 50_000 // len(comment), "".join(f'[T{n} "x"]' for n in range(5000))
    (match,) = server.imported(f'[Game "ticgotac"]{tags} pa1 {comment * count}')
    frame, plain = match.frame(1), server.imported('[Game "ticgotac"] pa1')[0].frame(1)
    assert len(json.dumps(frame)) < len(json.dumps(plain)) + 100_000
    assert frame["log"][-1]["lines"] == ["The exported record has more comments."]
    assert match.record().count("{") == count


def test_a_frame_tells_only_the_last_moves_of_a_very_long_match(in_a_directory, monkeypatch):
    monkeypatch.setattr(status, "LONGEST_LOG", 2)

    async def scenario(directory):
        log = status.log((await begin(directory, moves=FOUR)).match, 0, 0, False)
        assert [(entry["ply"], entry["seat"]) for entry in log] == [(2, None), (3, 0), (4, 1)]

    in_a_directory(scenario)


def test_loaded_matches_are_bounded_by_their_moves(in_a_directory, monkeypatch):
    monkeypatch.setattr(loaded, "LIGHTEST", 1)
    monkeypatch.setattr(loaded, "KEPT_MOVES", 10)

    async def scenario(directory):
        for moves, kept in (([], 10), (FOUR, 2)):
            for _match in range(12):
                await begin(directory, moves=moves)
            assert len(directory._recent) == kept

    in_a_directory(scenario)


def test_bots_stop_when_nobody_looks_and_go_on_when_someone_does(in_a_directory, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(
        live_match, "time", SimpleNamespace(monotonic=lambda: now[0], time=time.time)
    )

    def think(match, stop):
        now[0] += live_match.UNWATCHED_SECONDS * 0.4
        return match.state.legal_moves()[0]

    monkeypatch.setattr(live_match, "_think", think)

    async def scenario(directory):
        match = await begin(directory, *["master"] * 3, game="trifecta")
        for plies in (3, 6):
            while match._driver:
                await asyncio.sleep(0.001)
            assert match.match.ply == plies
            match.attend()

    in_a_directory(scenario)


def test_setting_the_clock_abandons_nobody(in_a_directory, monkeypatch):
    async def scenario(directory):
        match, tomorrow = await begin(directory), time.time() + 24 * 3600
        monkeypatch.setattr(time, "time", lambda: tomorrow)
        assert match.absence(0) < PATIENCE

    in_a_directory(scenario)


def test_a_drawing_process_that_hangs_is_replaced_and_never_holds_up_stopping(monkeypatch, caplog):
    async def scenario():
        process = drawing.DrawingProcess()
        os.kill(first := await process.draw(lambda: os.getpid), signal.SIGSTOP)
        monkeypatch.setattr(drawing, "PATIENCE", (0.05, PATIENCE))
        second = await process.draw(lambda: os.getpid)
        assert second != first and "gave no answer" in caplog.text
        os.kill(second, signal.SIGSTOP)
        monkeypatch.setattr(drawing, "PATIENCE", (10**6,))
        asked = threading.Event()
        stuck = asyncio.create_task(process.draw(lambda: asked.set() or os.getpid))
        await asyncio.to_thread(asked.wait, PATIENCE)
        await process.close()
        with pytest.raises(Refused):
            await stuck

    asyncio.run(scenario())


def test_choices_that_wait_to_be_drawn_let_boards_go_first():
    async def scenario():
        process, order = drawing.DrawingProcess(), []
        await asyncio.gather(
            *(
                process.draw(lambda name=name: order.append(name) or int, later=name.islower())
                for name in "aBcDeF"
            )
        )
        await process.close()
        return "".join(order)

    assert asyncio.run(scenario()) == "aBDFce"


def test_the_drawing_for_a_screen_that_has_left_goes_to_no_other():
    async def scenario():
        process = drawing.DrawingProcess()
        os.kill(pid := await process.draw(lambda: os.getpid), signal.SIGSTOP)
        asked = asyncio.Event()
        left = asyncio.create_task(process.draw(lambda: asked.set() or partial(str, "its cards")))
        await asked.wait()
        left.cancel()
        following = asyncio.create_task(process.draw(lambda: partial(str, "a" * 1_000_000)))
        os.kill(pid, signal.SIGCONT)
        assert await following == "a" * 1_000_000
        await process.close()

    asyncio.run(scenario())


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHo", b"GET / HTTP/1.1\r\nHost: a\r\n\r\nGET / HT"]
)
def test_a_connection_whose_headers_never_come_is_closed(monkeypatch, sent):
    monkeypatch.setattr(listening, "SECONDS_FOR_HEADERS", 0.2)

    async def slow(scope, receive, send):
        await asyncio.sleep(0.3)
        await Response("answered")(scope, receive, send)

    async def scenario(listener, client):
        config = listening.config(slow, main=False)
        config.timeout_keep_alive = 10**6
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        heard = await asyncio.to_thread(client.makefile("rb").read)
        server.should_exit = True
        await serving
        return heard

    listener = socket.create_server(("127.0.0.1", 0))
    with listener, socket.create_connection(listener.getsockname(), PATIENCE) as client:
        client.sendall(sent)
        assert asyncio.run(scenario(listener, client)).endswith(b"answered") == (b"a\r\n" in sent)
