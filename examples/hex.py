"""Hex, on a board of hexagons. Try `tablier serve --game examples/hex.py`."""

import tablier

LETTERS = "abcdefghijklm"
NEIGHBOURS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


class Hex(tablier.Rules):
    """Take turns to place a stone, and be first to join your two edges of the board.

    Red joins the top to the bottom, and Blue the left to the right. A corner is on both its edges.
    Since moving first is a great help, Blue may answer the first stone with `swap`: that stone
    becomes Blue's, mirrored to suit Blue's edges.

    Hex was invented by Piet Hein in 1942, and again by John Nash in 1948.
    """

    seats = ("Red", "Blue")
    size = tablier.option(7, range(2, 14), "Cells along an edge.")
    swap = tablier.option(True, meaning="Blue may take over Red's first stone.")

    def start(self):
        self.rows = [[None] * self.size for y in range(self.size)]  # from the bottom up
        self.turn = 0

    def moves(self):
        cells = [(x, y) for y in range(self.size) for x in range(self.size)]
        free = [f"{LETTERS[x]}{y + 1}" for x, y in cells if self.rows[y][x] is None]
        return [*free, "swap"] if self.swap and self.turn == 1 else free

    def play(self, move):
        if move == "swap":
            columns = zip(*self.rows, strict=True)
            self.rows = [[None if cell is None else 1 for cell in column] for column in columns]
        else:
            x, y = LETTERS.index(move[0]), int(move[1:]) - 1
            self.rows[y][x] = self.player
            if len({cell[1 - self.player] for cell in self.chain(x, y)}) == self.size:
                self.finish(self.player, reason="edges joined")
        self.turn += 1
        self.player = 1 - self.player

    def chain(self, x, y):
        """Return the mover's stones that are joined to this one."""
        found = [(x, y)]
        for x, y in found:
            for a, b in [(x + dx, y + dy) for dx, dy in NEIGHBOURS]:
                inside = 0 <= a < self.size and 0 <= b < self.size
                if inside and self.rows[b][a] == self.player and (a, b) not in found:
                    found.append((a, b))
        return found

    def tabletop(self, table):
        edges = {"top": "Red", "bottom": "Red", "left": "Blue", "right": "Blue"}
        table.hexes(self.rows[::-1], edges=edges)
