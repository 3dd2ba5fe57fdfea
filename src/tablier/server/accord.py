"""What the people in a match have agreed, or have been asked to."""

from typing import Literal

import msgspec

Kind = Literal["takeback", "draw", "stand-in"]


class Proposal(msgspec.Struct, frozen=True):
    kind: Kind
    by: int
    agreed: frozenset[int]
    ply: int = 0  # that a take-back returns to
    seat: int = 0  # that a stand-in takes,
    level: str = ""  # and which bot it is


class Accord(msgspec.Struct, frozen=True, omit_defaults=True):
    vacant: frozenset[int] = frozenset()  # the seats kept for friends who have not joined yet
    coach: frozenset[int] = frozenset()  # the seats that have agreed to the coach
    stand_ins: dict[int, str] = {}  # the bots that play for people who have gone, by seat
    proposal: Proposal | None = None
    drawn: bool = False

    def seats(self) -> set[int]:
        """Return every seat that is named here."""
        asked = self.proposal
        named = (asked.by, asked.seat, *asked.agreed) if asked else ()
        return {*self.vacant, *self.coach, *self.stand_ins, *named}
