"""Pig, the dice game. Try `tablier play examples/pig.py`."""

import tablier


class Pig(tablier.Rules):
    """Roll a die as often as you dare, and be first to 100.

    On your turn, `roll` adds the die to your pot. But a 1 empties the pot and ends your turn.
    `hold` adds the pot to your score, and ends your turn.
    """

    seats = tablier.option(2, range(2, 7), "How many play.")
    target = tablier.option(100, range(10, 201), "The score that wins.")

    def start(self):
        self.scores = [0] * self.seats
        self.pot = 0
        self.roller = 0

    def moves(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def chances(self):
        return ["1", "2", "3", "4", "5", "6"]

    def play(self, move):
        if move == "roll":
            self.player = tablier.CHANCE
        elif move == "hold":
            self.scores[self.roller] += self.pot
            self.pass_the_die()
        elif move == "1":
            self.pass_the_die()
        else:
            self.pot += int(move)
            self.player = self.roller
            if self.scores[self.roller] + self.pot >= self.target:
                self.finish(self.roller, reason="target reached")

    def pass_the_die(self):
        self.pot = 0
        self.player = self.roller = (self.roller + 1) % self.seats

    # The rest is optional: a judgement for the bots, and better words.

    def evaluate(self, seat):
        if seat != self.roller:
            return self.scores[seat]
        # Rolling on pays until the pot is 20, so a small pot is worth more than it shows.
        return self.scores[seat] + self.pot + max(20 - self.pot, 0) ** 2 / 50

    def diagram(self):
        lines = [f"Player {seat + 1}: {score:3}" for seat, score in enumerate(self.scores)]
        lines[self.roller] += f" + {self.pot}"
        return "\n".join([f"First to {self.target} wins", *lines])

    def describe(self, move):
        if move == "hold":
            return f"Player {self.roller + 1} holds, and scores {self.pot}."
        return "" if move == "roll" else f"Player {self.roller + 1} rolls a {move}."
