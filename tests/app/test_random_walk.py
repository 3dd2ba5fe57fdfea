"""Three browsers do anything at all in one series. Three rules hold after every step.

No key sees another's cards, no result changes, and every person can get back to a seat.
"""

import json
import os
import random
import re
from collections import Counter
from contextlib import ExitStack

import pytest

from support.processes import PATIENCE
from support.serving import Browser, Match, eventually, serving

STEPS = 120
SEEDS = range(int(os.environ.get("TABLIER_WALKS", "2")))
DEEDS = {
    "move": 8, "propose": 4, "answer": 4, "leave": 3, "come_back": 3, "lose_browser": 1,
    "invite_again": 1.5, "resign": 1.5, "rematch": 3, "delete": 1, "restart": 0.4,
}  # fmt: skip
# Each of three players has a card that only they may see.
SECRETS = """
import tablier

class Secrets(tablier.Rules):
    seats = 3
    def start(self):
        self.cards, self.said, self.player = [], [], tablier.CHANCE
    def chances(self):
        return {f"card{n}": 1 for n in range(9) if f"card{n}" not in self.cards}
    def moves(self):
        return ["high", "low"]
    def play(self, move):
        (self.cards if len(self.cards) < 3 else self.said).append(move)
        self.player = tablier.CHANCE if len(self.cards) < 3 else len(self.said) % 3
        if len(self.said) == 7:
            self.finish(self.said.count("high") % 3)
    def hide(self, seat):
        self.cards = [card if at == seat else "?" for at, card in enumerate(self.cards)]
    def guess(self, random):
        left = [f"card{n}" for n in range(9) if f"card{n}" not in self.cards]
        random.shuffle(left)
        self.cards = [left.pop() if card == "?" else card for card in self.cards]
    def seen(self, move, seat):
        return "?" if len(self.cards) < 3 and len(self.cards) != seat else move
"""


class Person:
    def __init__(self, server, name):
        self.name, self.browser, self.link, self.sockets = name, Browser(server), None, ExitStack()


class Walk:
    def __init__(self, server, seed):
        self.server, self.rng, self.done = server, random.Random(seed), Counter()
        self.people = [Person(server, name) for name in ("Ann", "Bob", "Cyd")]
        host = self.people[0]
        first = host.browser.create("secrets", ["human", "friend", "friend"], [host.name])
        self.matches, self.owner, host.link = [first], first.owner, first.keys[0]
        for seat, person in enumerate(self.people[1:], 1):
            person.link = person.browser.join(first, seat, person.name).json["key"]
        self.results, self.ended_keys = {}, []

    @property
    def latest(self):
        return self.matches[-1]

    def seat(self, person):
        return [seat["name"] for seat in self.latest.look()["seats"]].index(person.name)

    def ask(self, person, deed, match=None, **body):
        """Do something with whatever key the person's browser can fetch, as its page would."""
        match = match or self.latest
        (key,) = person.browser.keys(match).values()
        answer = self.server.post(f"{match.path}/{deed}", body, key)
        assert answer.status < 500, answer.text
        self.done[deed] += answer.status < 300
        return answer

    def move(self, person):
        seen, token = self.latest.look(), self.rng.choice(["high", "low"])
        mover = [each for each in self.people if self.seat(each) == seen["player"]]
        self.ask([*mover, person][0], "moves", ply=seen["ply"], move=token)

    def propose(self, person):
        match = self.rng.choice(self.matches[-2:])
        deed, seen = self.rng.choice(["takeback", "draw", "stand-in"]), match.look()
        self.ask(person, deed, match, ply=seen["ply"], seat=seen["player"], level="novice")

    def answer(self, person):
        kind = (self.latest.look()["proposal"] or {"kind": "draw"})["kind"]
        self.ask(person, "answer", kind=kind, agreed=self.rng.random() < 0.8)

    def leave(self, person):
        person.sockets.close()

    def come_back(self, person):
        person.sockets.close()
        keys = [*person.browser.keys(self.latest).values()]
        socket = person.sockets.enter_context(self.latest.socket(max_queue=None))
        socket.send(json.dumps({"type": "look", "keys": keys, "since": 0}))
        self.see(person, socket.recv(PATIENCE))
        self.ask(person, "return")

    def lose_browser(self, person):
        """They open their own link in a new one, at any match of the series."""
        person.sockets.close()
        person.browser = Browser(self.server)
        person.browser.keys(self.rng.choice(self.matches), person.link)

    def invite_again(self, person):
        """They lose their link too. The table lets them back, in a rematch if need be."""
        person.sockets.close()
        others = [each for each in self.people if each is not person]
        self.ended_keys, person.link = [person.link], None
        self.ended_keys += person.browser.keys(self.latest).values()

        def offered():
            self.rematch(others[0], self.latest)
            for each in others:
                self.ask(each, "return")
            if proposal := self.latest.look()["proposal"]:
                self.ask(others[0], "answer", kind=proposal["kind"], agreed=False)
            self.ask(others[0], "invite-again", seat=self.seat(person))
            self.ask(others[1], "answer", kind="invitation", agreed=True)
            return self.server.get(f"{self.latest.path}/links", others[0].link).json["seats"]

        ((seat, link),) = eventually(offered)
        self.latest.invitation = re.search(r"invitation=(\w+)", link["url"])[1]
        person.browser = Browser(self.server)
        person.link = person.browser.join(self.latest, seat, person.name).json["key"]

    def resign(self, person):
        self.ask(person, "resignation", self.rng.choice(self.matches[-2:]))

    def rematch(self, person, match=None):
        answer = self.ask(person, "rematch", match or self.rng.choice(self.matches))
        if answer.status == 201 and answer.json["id"] != self.latest.id:
            self.matches.append(Match(self.server, answer.json["id"], [], self.owner))

    def delete(self, _person):
        if len(self.matches) > 1:
            match = self.matches.pop(self.rng.randrange(len(self.matches)))
            assert self.server.ask("DELETE", match.path, key=self.owner).status == 204

    def restart(self, _person):
        for person in self.people:
            person.sockets.close()
        self.server.kill()
        self.server.start()

    def see(self, person, text):
        """The cards are dealt in the seats' order, and the database has the truth."""
        query = "SELECT token FROM moves WHERE match = ? AND ply < 3 ORDER BY ply"
        cards = self.server.query(query, self.latest.id)
        shown = [seat for seat, (card,) in enumerate(cards) if card in text]
        assert shown == ([self.seat(person)] if person else [])

    def check(self):
        for match in self.matches:
            seen = match.look()
            if seen["winners"] is not None or match.id in self.results or match is not self.latest:
                result = seen["winners"], seen["reason"], seen["ply"], match.frame()["series"]
                assert self.results.setdefault(match.id, result) == result and seen["reason"]
            assert {self.server.get(match.path, key).status for key in self.ended_keys} <= {403}
        self.see(None, self.server.get(self.latest.path, self.owner).text)
        for person in self.people:
            keys = person.browser.keys(self.latest)
            assert [*keys] == [self.seat(person)]
            if not self.latest.look()["proposal"]:  # to look is to come back, which would end some
                for key in (*keys.values(), person.link):
                    self.see(person, self.server.get(self.latest.path, key).text)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_leaks_no_result_changes_and_nobody_is_locked_out(tmp_path, seed):
    (path := tmp_path / "secrets.py").write_text(SECRETS)
    with serving(tmp_path, options=["--game", str(path), "--abandoned-after", "0"]) as server:
        walk = Walk(server, seed)
        try:
            for deed in walk.rng.choices([*DEEDS], [*DEEDS.values()], k=STEPS):
                getattr(walk, deed)(walk.rng.choice(walk.people))
                walk.check()
        finally:
            for person in walk.people:
                person.sockets.close()
    assert all(walk.done[deed] for deed in ("moves", "rematch", "invite-again")), walk.done
