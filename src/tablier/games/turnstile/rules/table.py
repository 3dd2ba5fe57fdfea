"""Where the cards lie: the fields that `board` and `secrets` share."""

from tablier.core.board import Board


class CardTable(Board):
    """A position. The lists of two hold a set of cards for each seat."""

    stocks: list[int]
    hands: list[int]
    loads: list[int]
    melds: list[int]
    discards: list[int]
    laid: list[int]  # the cards on the board, buried or not, that each seat owns

    filled: int  # how many slots hold a card
    tops: list[int]
    buried: list[int]  # for each slot, a byte of 1 + card for each card, the bottom one highest

    seen: int  # the cards that their owner knows
    exposed: int  # those of them that both seats know

    round: int
    leader: int
    phase: int

    last: int  # how the last round ended; the next two are zero unless by a showdown
    shown_tops: list[int]
    shown_melds: list[int]

    def __init__(self, rounds: int, flip_first: bool, discards_up: bool) -> None:
        self.rounds, self.flip_first, self.discards_up = rounds, flip_first, discards_up
