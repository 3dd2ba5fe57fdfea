"""A match at one moment. It is immutable, so threads can draw it or think about it freely."""

import hmac
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from typing import Self

import msgspec

from tablier.app.model import keys, record_tags, remarks
from tablier.app.model.agreements import (
    FOR_THE_ABSENT,
    Agreements,
    Handover,
    How,
    ProposalOutcome,
    StandInMove,
)
from tablier.app.model.setups import HUMAN, Setup
from tablier.app.refusals import Refused, not_your_turn
from tablier.core.errors import IllegalMove
from tablier.core.history import History
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move
from tablier.core.state import State
from tablier.records import Record, results, write
from tablier.records.results import AGREEMENT, DECLARED, RESIGNATION, Ending
from tablier.records.typed import tokens_of


@dataclass(frozen=True, kw_only=True)
class Match(History):
    id: str
    setup: Setup
    secret: str  # decides the dice and cards; it never leaves the server
    series: str  # the id of the first match of its series
    created: float
    updated: float  # when the turn last changed
    comments: remarks.Comments = ()
    resigned: int | None = None
    accord: Agreements = field(default_factory=Agreements)
    other_lines: tuple[tuple[str, ...], ...] = ()  # on the analysis board

    @property
    def player(self) -> int:
        return OVER if self.conceded else self.boards[-1].player

    @property
    def conceded(self) -> bool:
        """Whether the players have ended it, rather than the rules."""
        return self.resigned is not None or self.accord.drawn or self.accord.declared is not None

    @property
    def conceals(self) -> bool:
        """Whether its record would show cards that are still in play."""
        return self.game.hidden and self.player != OVER and not self.setup.analysis

    @property
    def invitation(self) -> str:
        """What lets a friend take a vacant seat. It is no key, so its holder sees no cards."""
        return keys.derived(self.secret, "invitation")[:32]

    def invitation_to(self, seat: int) -> str:
        return self.accord.codes.get(seat, self.invitation)

    def invites(self, code: str, earlier: Sequence[str] = ()) -> list[int]:
        """Return the people's seats, free or not, that an invitation is for."""
        shown, table = keys.hashed(code), [self.invitation, *self.accord.inherited, *earlier]
        codes = {seat: table for seat in self.setup.people}
        codes |= {seat: [own] for seat, own in self.accord.codes.items()}
        return [
            seat
            for seat, known in codes.items()
            if any(hmac.compare_digest(shown, keys.hashed(each)) for each in known)
        ]

    @property
    def ending(self) -> Ending | None:
        if self.resigned is not None:
            return results.resigned(self.game, self.resigned)
        if self.accord.drawn:
            return Ending((), AGREEMENT, self.game.teams)
        if self.accord.declared is not None:
            return Ending(self.accord.declared, DECLARED, self.game.teams)
        return results.by_rules(self.state)

    @property
    def kept_ending(self) -> Ending | None:
        """The ending, with what an edited file could no longer tell from the moves."""
        if not ((ending := self.ending) and self.game.digest):
            return ending
        return replace(ending, length=sum(board.player != CHANCE for board in self.boards[:-1]))

    @property
    def sitting(self) -> list[int]:
        """The people who have joined, and play for themselves."""
        gone = self.accord.vacant | self.accord.stand_ins.keys()
        return [seat for seat in self.setup.people if seat not in gone]

    @property
    def bot_to_move(self) -> bool:
        return self.player >= 0 and self.played_by(self.player) != HUMAN

    @property
    def coached(self) -> bool:
        people = set(self.setup.people) - self.accord.stand_ins.keys()
        return len(people) == 1 or self.accord.coach.issuperset(people)

    def played_by(self, seat: int) -> str:
        """Return HUMAN, or a bot's spec."""
        return self.accord.stand_ins.get(seat, self.setup.seats[seat].player)

    def called(self, seat: int) -> str:
        sitter = self.setup.seats[seat]
        return (sitter.player == HUMAN and sitter.name) or self.game.seat_title(seat)

    def naming(self) -> AbstractContextManager[None]:
        """Meanwhile, let the game's own sentences call people by their names."""
        seats = self.setup.seats
        return self.game.named([seat.name if seat.player == HUMAN else "" for seat in seats])

    def verdict(self) -> str:
        if self.conceded and self.ending:
            return results.in_words(self.ending, [*map(self.called, range(self.game.seats))])
        with self.naming():
            return self.game.verdict(self.boards[-1])

    def spelt(self, seat: int, ply: int, texts: Sequence[str]) -> list[str]:
        """Return the tokens that a seat's texts mean at a ply. Raises IllegalMove if it is now."""
        if ply == self.ply and self.player == seat:
            return tokens_of(self.state, texts, seat)
        if ply < self.ply:  # perhaps the same request again
            with suppress(IllegalMove):
                return tokens_of(State(self.game, self.boards[ply]), texts, seat)
        return list(texts)

    def played(self, seat: int, tokens: Sequence[str]) -> Self:
        """Return the match after one seat's moves, and then chance's. Raises IllegalMove."""
        if self.player == OVER:
            raise Refused(422, "game-over", _("The game is over."))
        match = self
        for token in tokens:
            # One refusal, even if the game would be over: that may turn on cards not yet shown.
            if match.player != seat:
                raise not_your_turn()
            match = match.after([token])
        if level := self.accord.stand_ins.get(seat):
            made = (StandInMove(ply, seat, level) for ply in range(self.ply, match.ply))
            match = match.agreeing(stood_in=(*self.accord.stood_in, *made))
        if (outcome := self.accord.outcome) and seat == outcome.proposal.by:
            match = match.agreeing(outcome=None)
        return (match if self._outlasts(seat) else match.without_proposal("lapsed", seat)).rolled()

    def without_proposal(self, how: How, seat: int) -> Self:
        """Return the match with its proposal, if it has one, ended by a seat."""
        if (proposal := self.accord.proposal) is None:
            return self
        return self.agreeing(proposal=None, outcome=ProposalOutcome(proposal, how, seat))

    def back_to(self, ply: int) -> Self:
        accord, comments = self.accord, self.comments
        if comments and comments[-1][0] > ply:
            comments = tuple(comment for comment in comments if comment[0] <= ply)
        handovers = (msgspec.structs.replace(h, ply=min(h.ply, ply)) for h in accord.handovers)
        return replace(super().back_to(ply), comments=comments).agreeing(
            stood_in=tuple(move for move in accord.stood_in if move.ply < ply),
            handovers=tuple(handovers),
        )

    def _outlasts(self, mover: int) -> bool:
        """Return whether the proposal, if any, stands after a move. Playing on declines it."""
        if (proposal := self.accord.proposal) is None:
            return True
        if proposal.kind in FOR_THE_ABSENT:
            return mover != proposal.seat
        if proposal.kind == "draw" and mover in proposal.agreed:
            return True
        return self.played_by(mover) != HUMAN and not (self.game.chance_actions or self.game.hidden)

    def rolled(self) -> Self:
        """Return the match once chance has made all its moves.

        The secret and the count of earlier outcomes decide each one, so that taking a move back
        never rolls the dice again.
        """
        if self.player != CHANCE:
            return self
        match, count = self, [board.player for board in self.boards[:-1]].count(CHANCE)
        while match.player == CHANCE:
            seed = int(keys.derived(self.secret, count)[:16], 16)
            match, count = match.after([chance_move(match.state, seed)]), count + 1
        return match

    def reopened(self, seat: int) -> Self:
        """Return the match with a person's seat vacant again, and a new invitation to it."""
        accord, left = self.accord, Handover(self.ply, seat, self.setup.seats[seat].name)
        return self.agreeing(
            vacant=accord.vacant | {seat},
            coach=accord.coach - {seat},
            codes=accord.codes | {seat: keys.new_invitation()},
            handovers=(*accord.handovers, left),
        )

    def joined(self, seat: int, name: str) -> Self:
        """Return the match with a friend in a vacant seat."""
        accord, before = self.accord, self.setup.seats[seat].name
        handovers = [each for each in accord.handovers if (each.seat, each.after) != (seat, None)]
        if seat in accord.reopened:
            handovers.append(Handover(self.ply, seat, before, name or before))
        others = {each: level for each, level in accord.stand_ins.items() if each != seat}
        match = replace(self, setup=self.setup.renamed(seat, name) if name else self.setup)
        return match.without_proposal("arrived", seat).agreeing(
            vacant=accord.vacant - {seat},
            stand_ins=others if self.player != OVER else accord.stand_ins,
            handovers=tuple(handovers),
        )

    def agreeing(self, **terms: object) -> Self:
        return replace(self, accord=msgspec.structs.replace(self.accord, **terms))

    def as_recorded(self, record: Record) -> Self:
        """Return a match that has just begun, played on as a record has it."""
        match = replace(self.after(record.moves), comments=remarks.of_record(record))
        ending = record.ending(match.state)
        if match.player == OVER or ending is None:
            return match
        if ending.reason == RESIGNATION:
            return replace(match, resigned=ending.scores(self.game.seats).index(0))
        if ending.reason == AGREEMENT:
            return match.agreeing(drawn=True)
        return match.agreeing(declared=ending.winners)

    def record(self) -> Record:
        tags = record_tags.tags(self.setup, self.accord, self.created, self.ending)
        if digest := self.game.digest:
            tags = record_tags.for_designer(tags, self.setup, digest, self.id, self.kept_ending)
        titles = [*map(self.game.seat_title, range(self.game.seats))]
        comments = (*self.comments, *remarks.comments(self.setup, self.accord, titles))
        line, start = remarks.line_of(self.moves, comments), State(self.game, self.boards[0])
        return Record(start, self.moves, tags, line.comments, line.marks, line.variations)

    def text(self) -> str:
        """Return its record, and then one for each other line of an analysis."""
        record, tags = self.record(), record_tags.tags(self.setup, self.accord, self.created, None)
        others = (write(Record(record.start, moves, tags)) for moves in self.other_lines)
        return "\n".join([write(record, end=self.state), *others])


def begun(setup: Setup) -> Match:
    start, match_id, now = setup.start(), keys.new_match_id(), time.time()
    game, secret = start.game, keys.new_secret()
    return Match(
        game,
        (start.board(),),
        id=match_id,
        setup=setup.stamped(game),
        secret=secret,
        series=match_id,
        created=now,
        updated=now,
    )


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """Return how many moves two lines have in common."""
    if one == other[: len(one)]:
        return len(one)
    pairs = enumerate(zip(one, other, strict=False))
    return next((ply for ply, pair in pairs if pair[0] != pair[1]), min(len(one), len(other)))
