"""A real `tablier serve` on loopback, and a plain client for it."""

import itertools
import json
import os
import re
import secrets
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from websockets.sync.client import connect

import tablier
from tablier.app.live.directory import Directory
from tablier.app.storage.store import Store
from tablier.server.addresses import Site
from tablier.server.host import ServerHost

from support.processes import COMMAND, PATIENCE

SECOND_ADDRESS = "127.0.0.2"  # stands for the local network
SHORT = {
    "ticgotac": {"size": 3},
    "tricala": {"stones": 3, "quiet": 10},
    "trictrac": {"holes": 1},
    "trifecta": {"limit": 30},
    "turnstile": {"rounds": 2},
}


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()

    @property
    def refusal(self):
        """The status and code of an answer that gives its reason in a sentence."""
        assert " " in self.json["message"]
        return self.status, self.json["code"]


class Browser:
    """A cookie, and the secret that a page keeps beside it."""

    def __init__(self, server):
        self.server, self.cookie, self.secret = server, server.cookie(), secrets.token_hex(32)

    @property
    def headers(self):
        return {"Cookie": self.cookie, "Tablier-Secret": self.secret}

    def post(self, path, body=None, key=None, **headers):
        return self.server.post(path, body, key, **self.headers | headers)

    def create(self, game, seats, names=(), **options):
        asked = {"game": game, "options": options, "seats": seats, "names": names}
        match = Match(self.server, **self.post("/api/matches", asked).json)
        self.keys(match)  # as its page would
        return match

    def join(self, match, seat, name=""):
        asked = {"invitation": match.invitation, "seat": seat, "name": name}
        return self.post(f"{match.path}/join", asked)

    def keys(self, match, key=None):
        """Return its keys to a match, by seat."""
        answer = self.post(f"{match.path}/keys", key=key)
        assert answer.status == 200, answer.text
        return {seat: key for seat, key in enumerate(answer.json["keys"]) if key}

    def listed(self):
        return re.findall(r'data-id="(\w+)"', self.server.get("/matches", **self.headers).text)


class Server:
    def __init__(self, folder, command=COMMAND, options=()):
        self.folder, self.port, self._command = folder / "data", 0, command
        self._log, self._options = folder / "server.log", options

    def start(self):
        """Start on a free port; or, after `kill`, on the same one."""
        options = ["--port", str(self.port), "--data-dir", str(self.folder), "--no-browser"]
        options += ["--lan-address", SECOND_ADDRESS]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "serve", *options, *self._options],
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},
            )
        found = re.search(rb"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self._log.read_text()
        self.address, self.port = found[0].decode(), int(found[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Stop cleanly, which leaves the database as one file."""
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def query(self, text, *values):
        path = self.folder / "matches.sqlite3"
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            return database.execute(text, values).fetchall()

    def complaints(self):
        return self._log.read_text()

    def ask(self, method, path, body=None, key=None, **headers):
        if key:
            headers["Authorization"] = f"Bearer {key}"
        if not isinstance(body, bytes | None):
            body = json.dumps(body).encode()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def connect(self, path, **settings):
        address = f"ws://127.0.0.1:{self.port}{path}"
        return connect(address, proxy=None, max_size=None, open_timeout=PATIENCE, **settings)

    def get(self, path, key=None, **headers):
        return self.ask("GET", path, None, key, **headers)

    def post(self, path, body=None, key=None, **headers):
        return self.ask("POST", path, body, key, **headers)

    def cookie(self):
        """Return a new browser's cookie."""
        return self.get("/").headers["Set-Cookie"].partition(";")[0]

    def create(self, game, seats=None, names=(), cookie="", **options):
        """Start a match, between people unless `seats` says otherwise."""
        seats = seats or ["human"] * tablier.load(game, **options).seats
        asked = {"game": game, "options": options, "seats": seats, "names": names}
        answer = self.post("/api/matches", asked, Cookie=cookie)
        assert answer.status == 201, answer.text
        return Match(self, **answer.json)

    def imported(self, text, cookie=""):
        answer = self.post("/api/imports", text.encode(), Cookie=cookie)
        assert answer.status == 201, answer.text
        return [Match(self, **made) for made in answer.json]


@contextmanager
def serving(folder, command=COMMAND, options=()):
    """Yield a running server, which must log no error."""
    server = Server(folder, command, options)
    try:
        server.start()
        yield server
    finally:
        server.kill()
    assert server.complaints() == ""


class Match:
    def __init__(self, server, id, keys, owner, invitation=None):
        self.invitation = invitation
        self.server, self.id, self.keys, self.owner = server, id, keys, owner
        self.path = f"/api/matches/{id}"

    def key(self, seat):
        return None if seat is None else self.keys[seat]

    def look(self, seat=None):
        answer = self.server.get(self.path, self.key(seat))
        assert answer.status == 200, answer.text
        return answer.json

    def post(self, deed, seat, /, **body):
        return self.server.post(f"{self.path}/{deed}", body, self.key(seat))

    def take_back(self):
        """Take back the last choice of any person, with everyone's agreement."""
        first, *others = (seat for seat, key in enumerate(self.keys) if key)
        answer = self.post("takeback", first, ply=self.look()["ply"], anyones=True)
        for seat in others if answer.status == 200 else ():
            answer = self.post("answer", seat, kind="takeback", agreed=True)
        return answer

    def join(self, seat, name="", cookie=""):
        asked = {"invitation": self.invitation, "seat": seat, "name": name}
        answer = self.server.post(f"{self.path}/join", asked, Cookie=cookie)
        if answer.status == 201:
            self.keys[seat] = answer.json["key"]
        return answer

    def rematch(self):
        """Return the next match, in which each key has moved one seat up."""
        answer = self.server.post(f"{self.path}/rematch", key=self.owner)
        assert answer.status == 201, answer.text
        return Match(self.server, answer.json["id"], self.keys[1:] + self.keys[:1], self.owner)

    def invite_again(self, by, seat):
        """Offer a seat again, and hold its new invitation."""
        answer = self.post("invite-again", by, seat=seat)
        assert answer.status == 200, answer.text
        links = dict(self.server.get(f"{self.path}/links", self.keys[by]).json["seats"])
        self.invitation = re.search(r"invitation=(\w+)", links[seat]["url"])[1]

    def record(self):
        answer = self.server.get(f"{self.path}/record")
        assert answer.status == 200, answer.text
        return answer.text

    def step(self, choose=min):
        """Make a move for the person to play, and return the match as they then see it."""
        seat = self.look()["player"]
        seen = self.look(seat)
        answer = self.post("moves", seat, ply=seen["ply"], move=choose(seen["legal"]))
        assert answer.status == 200, answer.text
        return answer.json

    def finish(self, rng):
        """Play at random to the end."""
        while (seen := self.step(rng.choice))["winners"] is None:
            pass
        return seen

    def until(self, holds):
        return eventually(lambda: holds(seen := self.look()) and seen)

    def socket(self, **settings):
        return self.server.connect(f"{self.path}/socket", **settings)

    @contextmanager
    def watched(self, *seats, **look):
        """Yield a function that returns the next message; of the presence only if told to."""
        with self.socket() as socket:
            socket.send(json.dumps({"type": "look", "keys": [*map(self.key, seats)], **look}))

            def heard(presence=False):
                messages = (json.loads(socket.recv(PATIENCE)) for _each in itertools.count())
                return next(each for each in messages if (each["type"] == "presence") == presence)

            yield heard

    def frame(self, *seats, **look):
        with self.watched(*seats, **look) as heard:
            return heard()


def eventually(attempt):
    """Return the first true result of asking again and again."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def directory_in(folder):
    """Return the matches of a folder, in this process, with a server's threads."""
    return Directory(Store(folder), ServerHost(Site(), 0, folder))
