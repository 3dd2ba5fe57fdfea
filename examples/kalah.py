"""Kalah, with pits and stores. Try `tablier serve --game examples/kalah.py`."""

import tablier

LETTERS = "abcdef"


class Kalah(tablier.Rules):
    """Sow seeds round the board, and gather the most in your store.

    Take all the seeds from one of your pits, and drop one in each pit that follows, anticlockwise:
    in your own store too, which is on your right, but not in your rival's.

    If the last seed falls in your store, move again. If it falls in an empty pit of yours, and
    there are seeds opposite, those and it go to your store. When either row is empty the game
    ends, and each player stores the seeds left in their own row.

    Kalah was designed by William Julius Champion Jr. in about 1940, after older mancala games.
    """

    seats = ("South", "North")
    pits = tablier.option(6, range(1, 7), "Pits in a row.")
    seeds = tablier.option(4, range(1, 7), "Seeds in each pit at the start.")
    komi = tablier.option(0, range(-12, 13), "Points added to North's store at the end.")

    def start(self):
        # Anticlockwise: South's pits and store, then North's.
        self.ring = ([self.seeds] * self.pits + [0]) * 2

    def own_pits(self):
        """Return the mover's pits by name: `a1` is South's first, and `a2` North's last."""
        letters = LETTERS[: self.pits]
        if self.player == 0:
            return {f"{letter}1": at for at, letter in enumerate(letters)}
        return {f"{letter}2": 2 * self.pits - at for at, letter in enumerate(letters)}

    def moves(self):
        return [name for name, at in self.own_pits().items() if self.ring[at]]

    def play(self, move):
        ring, pits, own = self.ring, self.pits, self.own_pits()
        store, rivals = (pits, 2 * pits + 1) if self.player == 0 else (2 * pits + 1, pits)
        at = own[move]
        hand, ring[at] = ring[at], 0
        while hand:
            at = (at + 1) % len(ring)
            if at != rivals:
                ring[at] += 1
                hand -= 1
        opposite = 2 * pits - at
        if at in own.values() and ring[at] == 1 and ring[opposite]:
            ring[store] += 1 + ring[opposite]
            ring[at] = ring[opposite] = 0
        if at != store:
            self.player = 1 - self.player
        if not any(ring[:pits]) or not any(ring[pits + 1 : -1]):
            south, north = sum(ring[: pits + 1]), sum(ring[pits + 1 :])
            self.ring = [0] * pits + [south] + [0] * pits + [north]
            self.finish(points=[south, north + self.komi], reason="a row is empty")

    def evaluate(self, seat):
        return self.ring[self.pits] if seat == 0 else self.ring[-1] + self.komi

    def tabletop(self, table):
        *south, south_store = self.ring[: self.pits + 1]
        *north, north_store = self.ring[self.pits + 1 :]
        table.pits([north[::-1], south], stores=(north_store, south_store))
