"""The files that `tablier new` writes."""

from string import Template
from typing import Any

from tablier.core.game import Game
from tablier.core.players import CHANCE

GAME = Template('''\
import tablier


class $name(tablier.Rules):
    """Take turns to place a stone. Three of yours in a row or a column win.

    This text is the game's page of rules, and its first paragraph is the summary.
    """

    seats = ("Black", "White")
    size = tablier.option(4, range(3, 9), "Squares along a side.")

    def start(self):
        # The state is whatever you set here: numbers, text, lists, dicts. Seat 0 moves first.
        self.stones = {square: "" for row in self.rows() for square in row}

    def moves(self):
        # A move is text. One that names a square is played in the browser by touching it.
        return [square for square, stone in self.stones.items() if not stone]

    def play(self, move):
        self.stones[move] = stone = "BW"[self.player]
        lines = [*self.rows(), *zip(*self.rows())]
        if any(stone * 3 in "".join(self.stones[each] or "." for each in line) for line in lines):
            self.finish(self.player, reason="three in a row")
        elif not self.moves():
            self.finish(reason="full board")  # with no winner, it is a draw
        self.player = 1 - self.player

    def grid(self):
        # Optional: what stands on each square, in rows from the top.
        return [[self.stones[square] for square in row] for row in self.rows()]

    def rows(self):
        letters = "abcdefgh"[: self.size]
        return [[f"{letter}{row}" for letter in letters] for row in range(self.size, 0, -1)]
''')

VARIANT = Template('''\
import tablier


class $name(tablier.Variant):
    """The first move may not be $move."""

    original = "$original"

    def allows(self, move):
        # self.played counts the moves so far. There are also self.player and self.state.
        return self.played > 0 or move != "$move"

    # For another start:
    # def start(self, state):
    #     return state.play("$first")

    # For another ending:
    # def judge(self):
    #     if self.played == 10:
    #         self.finish(reason="out of time")  # or self.finish(SEAT, reason=...) for a win
''')


def _class_name(words: str) -> str:
    name = words.title().replace(" ", "")
    return name if name[0].isalpha() and name not in ("None", "True", "False") else f"Game{name}"


def game(words: str) -> str:
    return GAME.substitute(name=_class_name(words))


def variant(words: str, original: Game[Any]) -> str:
    state = original.start()
    first = state.legal_moves()[-1]
    while state.player == CHANCE:
        state = state.play(state.legal_moves()[0])
    return VARIANT.substitute(
        name=_class_name(words), original=original.name, move=state.legal_moves()[0], first=first
    )
