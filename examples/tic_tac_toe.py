"""Tic-tac-toe. Try `tablier solve examples/tic_tac_toe.py`."""

import tablier

ROWS = [["a3", "b3", "c3"], ["a2", "b2", "c2"], ["a1", "b1", "c1"]]
LINES = [*ROWS, *zip(*ROWS, strict=True), ["a1", "b2", "c3"], ["a3", "b2", "c1"]]


class TicTacToe(tablier.Rules):
    """Take turns to mark a square, and be first to have three in a row.

    A row may run across, down or along a diagonal. If the board fills up first, the game is drawn.
    """

    title = "Tic-tac-toe"
    seats = ("X", "O")

    def start(self):
        self.marks = {square: "." for row in ROWS for square in row}

    def moves(self):
        return [square for square, mark in self.marks.items() if mark == "."]

    def play(self, move):
        mark = self.marks[move] = self.seats[self.player]
        if any(all(self.marks[square] == mark for square in line) for line in LINES):
            self.finish(self.player, reason="three in a row")
        elif not self.moves():
            self.finish(reason="full board")
        self.player = 1 - self.player

    def grid(self):
        return [[self.marks[square] for square in row] for row in ROWS]
