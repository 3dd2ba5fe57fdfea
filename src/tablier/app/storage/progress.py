"""How far each browser has come in lessons, puzzles and drills."""

import sqlite3
from contextlib import suppress
from typing import Annotated

import msgspec

from tablier.app.model.keys import Browser
from tablier.app.storage import schema

Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
# The kind of course whose `done` holds the blunders that reviews have found, each as MATCH-PLY.
FOUND = "blunders-found-v1"


class Made(msgspec.Struct, frozen=True):
    at: str | None = None  # the exercise to go on with
    done: frozenset[str] = frozenset()
    best: Count = 0  # the longest run of right answers

    def joined(self, newer: "Made") -> "Made":
        """Nothing that was done is ever undone, whichever tab speaks last."""
        return Made(newer.at or self.at, self.done | newer.done, max(self.best, newer.best))


class Progress:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._run = database, database.execute

    def of(self, browser: Browser, course: str) -> Made:
        query = "SELECT made FROM progress WHERE browser = ? AND course = ?"
        return _read(*self._run(query, (browser.id, course)).fetchone() or [None])

    def all_of(self, browser: Browser) -> dict[str, Made]:
        query = "SELECT course, made FROM progress WHERE browser = ?"
        return {course: _read(text) for course, text in self._run(query, [browser.id])}

    def add(self, browser: Browser, course: str, made: Made) -> Made:
        before = self.of(browser, course)
        if (joined := before.joined(made)) != before:
            row = browser.id, course, browser.at_host, msgspec.json.encode(joined).decode()
            self._run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)", row)
        return joined

    def recoverable(self, browser: Browser) -> list[tuple[str, Made]]:
        """Return what other browsers on the host's computer have done, and this one has not."""
        query = "SELECT course, made FROM progress WHERE at_host AND browser != ?"
        found = [(course, _read(text)) for course, text in self._run(query, [browser.id])]
        return [
            (course, made)
            for course, made in found
            if made.done - (own := self.of(browser, course)).done or made.best > own.best
        ]

    def recover(self, browser: Browser) -> None:
        with schema.transaction(self._database):
            for course, made in self.recoverable(browser):
                self.add(browser, course, made)


def _read(text: str | None) -> Made:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(text or "{}", type=Made)
    return Made()
