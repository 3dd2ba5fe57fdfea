"""Ranks every possible hand, so that `ranking` can be held against poker's known frequencies."""

from tablier.core import bits
from tablier.games.turnstile.rules import ranking
from tablier.games.turnstile.rules.cards import CARDS

VALUES = 0x900000


class Census:
    """How many hands of one size have each value."""

    hands: list[int]

    def __init__(self, size: int) -> None:
        if not 0 <= size <= 7:
            raise ValueError("a hand has at most seven cards")
        self.size = size
        self.visit(0, CARDS)

    def visit(self, cards: int, limit: int) -> None:
        """Count each hand that adds to these cards only ones below the limit."""
        if bits.count(cards) == self.size:
            self.hands[ranking.value(cards)] += 1
        else:
            for card in range(limit):
                self.visit(cards | bits.only(card), card)

    def counts(self) -> dict[int, int]:
        """Return each value that occurs, with its number of hands."""
        return {worth: self.hands[worth] for worth in range(VALUES) if self.hands[worth]}
