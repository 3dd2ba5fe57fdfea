"""What the people in a match have agreed, or have been asked to."""

from typing import Literal

import msgspec

Kind = Literal["takeback", "draw", "stand-in", "invitation"]
How = Literal["declined", "withdrawn", "lapsed", "arrived"]  # the last two: by a move, by coming
FOR_THE_ABSENT = ("stand-in", "invitation")  # the kinds that are about someone who has gone


class Proposal(msgspec.Struct, frozen=True):
    kind: Kind
    by: int
    agreed: frozenset[int]
    ply: int = 0  # that a take-back returns to
    seat: int = 0  # that a stand-in takes, or that is offered again
    level: str = ""  # of the stand-in


class ProposalOutcome(msgspec.Struct, frozen=True):
    """Why the last proposal came to nothing."""

    proposal: Proposal
    how: How
    seat: int  # who ended it


class StandInMove(msgspec.Struct, frozen=True, array_like=True):
    ply: int
    seat: int
    level: str


class Handover(msgspec.Struct, frozen=True):
    """A seat that was offered again, and the names of who had it and who took it."""

    ply: int
    seat: int
    before: str
    after: str | None = None


class Agreements(msgspec.Struct, frozen=True, omit_defaults=True):
    vacant: frozenset[int] = frozenset()  # the seats kept for friends who have not joined yet
    coach: frozenset[int] = frozenset()  # the seats that have agreed to the coach
    stand_ins: dict[int, str] = {}  # the bots that play for people who have gone, by seat
    stood_in: tuple[StandInMove, ...] = ()
    proposal: Proposal | None = None
    outcome: ProposalOutcome | None = None
    drawn: bool = False
    declared: tuple[int, ...] | None = None  # the winners that an imported record names
    codes: dict[int, str] = {}  # for each seat that was offered again, the only invitation to it
    inherited: tuple[str, ...] = ()  # the invitations to earlier matches of the series
    handovers: tuple[Handover, ...] = ()

    @property
    def reopened(self) -> frozenset[int]:
        """The vacant seats that someone has sat in."""
        return self.vacant.intersection(self.codes)

    def seats(self) -> set[int]:
        """Return every seat that is named here."""
        named = {*self.vacant, *self.coach, *self.stand_ins, *self.codes, *(self.declared or ())}
        for asked in filter(None, [self.proposal, self.outcome.proposal if self.outcome else None]):
            named |= {asked.by, asked.seat, *asked.agreed}
        told: list[Handover | StandInMove] = [*self.handovers, *self.stood_in]
        return named | {each.seat for each in filter(None, [self.outcome, *told])}

    def levels(self) -> set[str]:
        return {*self.stand_ins.values(), *(move.level for move in self.stood_in)}
