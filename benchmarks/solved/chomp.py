import tablier


class Chomp(tablier.Rules):
    """Eat a square, with all above it and to its right. Whoever is left the corner a1 loses.

    The first player wins on every board, by Gale's strategy-stealing argument.
    """

    width = tablier.option(5, range(2, 13), "Squares along a row.")
    height = tablier.option(4, range(2, 10), "Rows.")

    def start(self):
        self.rows = [self.width] * self.height

    def moves(self):
        squares = [(x, y) for y, length in enumerate(self.rows) for x in range(length)]
        return [f"{'abcdefghijkl'[x]}{y + 1}" for x, y in squares[1:]]

    def play(self, move):
        x, y = "abcdefghijkl".index(move[0]), int(move[1]) - 1
        self.rows[y:] = [min(length, x) for length in self.rows[y:]]
        if sum(self.rows) == 1:
            self.finish(self.player, reason="only the corner left")
        self.player = 1 - self.player
