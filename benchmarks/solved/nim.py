import tablier


class Nim(tablier.Rules):
    """Take any number from one heap, and win with the last. The heaps are 1, 2, 3 and so on.

    The first player loses just when the heaps' exclusive or is 0: with 3 heaps, or 7 (Bouton).
    """

    heaps = tablier.option(3, range(1, 10), "How many heaps.")

    def start(self):
        self.left = list(range(1, self.heaps + 1))

    def moves(self):
        return [
            f"{'abcdefghi'[at]}{n + 1}" for at, size in enumerate(self.left) for n in range(size)
        ]

    def play(self, move):
        self.left["abcdefghi".index(move[0])] -= int(move[1])
        if not any(self.left):
            self.finish(self.player, reason="took the last")
        self.player = 1 - self.player
