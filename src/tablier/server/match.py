"""A match at one moment. It is immutable, so threads can draw it or think about it freely."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

import msgspec

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.language import _, listed
from tablier.core.players import CHANCE, OVER, shares
from tablier.core.seeds import chance_move
from tablier.core.state import State
from tablier.records import Record
from tablier.records.writer import result_text
from tablier.server import keys
from tablier.server.accord import Accord
from tablier.server.refusals import Refused, not_your_turn
from tablier.server.setups import HUMAN, Setup, player_named

RESIGNATION, AGREEMENT = "resignation", "agreement"


class Ending(msgspec.Struct, frozen=True):
    winners: tuple[int, ...]
    reason: str

    def scores(self, seats: int) -> tuple[float, ...]:
        return shares(self.winners, seats)


@dataclass(frozen=True)
class Match:
    id: str
    setup: Setup
    secret: str  # decides the dice and cards; it never leaves the server
    series: str  # the id of the first match of its series
    created: float
    updated: float  # when the turn last changed
    game: Game[Any]
    boards: tuple[Board, ...]  # at the start and after each move; smaller than states
    moves: tuple[str, ...] = ()
    comments: tuple[tuple[int, str], ...] = ()
    resigned: int | None = None
    accord: Accord = field(default_factory=Accord)

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def player(self) -> int:
        return OVER if self.conceded else self.boards[-1].player

    @property
    def conceded(self) -> bool:
        """Whether the players have ended it, rather than the rules."""
        return self.resigned is not None or self.accord.drawn

    @property
    def invitation(self) -> str:
        """What lets a friend take a vacant seat. It is no key, so its holder sees no cards."""
        return keys.derived(self.secret, "invitation")[:32]

    @cached_property
    def state(self) -> State[Any]:
        return State(self.game, self.boards[-1])

    @property
    def ending(self) -> Ending | None:
        if self.resigned is not None:
            others = tuple(seat for seat in range(self.game.seats) if seat != self.resigned)
            return Ending(others, RESIGNATION)
        if self.accord.drawn:
            return Ending((), AGREEMENT)
        if self.state.winners is None or self.state.reason is None:
            return None
        return Ending(self.state.winners, self.state.reason)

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
        return self.setup.seats[seat].name or self.game.seat_title(seat)

    def verdict(self) -> str:
        if self.accord.drawn:
            return _("The players agree to a draw.")
        if self.resigned is None:
            return self.game.verdict(self.boards[-1])
        names = [self.game.seat_title(seat) for seat in range(self.game.seats)]
        loser = names.pop(self.resigned)
        sentence = _("{loser} resigns, and {winners} wins.")
        if len(names) > 1:
            sentence = _("{loser} resigns. {winners} share the win.")
        return sentence.format(loser=loser, winners=listed(names))

    def seen(self, seat: int | None) -> Sequence[str]:
        """Return the moves as a seat, or a spectator, saw them."""
        if not self.game.hidden:
            return self.moves
        pairs = zip(self.boards, self.moves, strict=False)
        return [self.game.mask_token(board, token, seat) for board, token in pairs]

    def replayed(self, tokens: Sequence[str]) -> Self:
        """Return the match after these moves, whoever's they are. Raises IllegalMove."""
        state, boards = self.state, []
        for token in tokens:
            state = state.play(token)
            boards.append(state.board())
        return replace(self, boards=(*self.boards, *boards), moves=(*self.moves, *tokens))

    def played(self, seat: int, tokens: Sequence[str]) -> Self:
        """Return the match after one seat's moves, and then chance's. Raises IllegalMove."""
        if self.player == OVER:
            raise Refused(422, "game-over", _("The game is over."))
        match = self
        for token in tokens:
            # One refusal, even if the game would be over: that may turn on cards not yet shown.
            if match.player != seat:
                raise not_your_turn()
            match = match.replayed([token])
        return (match if self._outlasts(seat) else match.agreeing(proposal=None)).rolled()

    def _outlasts(self, mover: int) -> bool:
        """Return whether the proposal, if any, stands after a move. Playing on declines it."""
        if (proposal := self.accord.proposal) is None:
            return True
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
            match, count = match.replayed([chance_move(match.state, seed)]), count + 1
        return match

    def joined(self, seat: int, name: str) -> Self:
        """Return the match with a friend in a vacant seat."""
        if seat not in self.accord.vacant:
            raise Refused(409, "seat-taken", _("That seat is taken."))
        others = {each: level for each, level in self.accord.stand_ins.items() if each != seat}
        match = replace(self, setup=self.setup.renamed(seat, name) if name else self.setup)
        return match.agreeing(vacant=self.accord.vacant - {seat}, stand_ins=others, proposal=None)

    def agreeing(self, **terms: object) -> Self:
        return replace(self, accord=msgspec.structs.replace(self.accord, **terms))

    def as_recorded(self, record: Record) -> Self:
        """Return a match that has just begun, played on as a record has it."""
        match = replace(self.replayed(record.moves), comments=record.comments)
        scores = record.tags.get("Result", "").split("-")
        ending = record.tags.get("Termination", "").lower()
        if match.player == OVER or len(scores) != self.game.seats:
            return match
        if ending == RESIGNATION and scores.count("0") == 1:
            return replace(match, resigned=scores.index("0"))
        return match.agreeing(drawn=ending == AGREEMENT and len(set(scores)) == 1)

    def record(self) -> Record:
        tags = {"Date": date.fromtimestamp(self.created).isoformat()}
        for number, seat in enumerate(self.setup.seats):
            tags[f"Seat{number}"] = (seat.name or HUMAN) if seat.player == HUMAN else seat.player
            if seat.player == HUMAN and player_named(seat.name) != HUMAN:
                tags[f"Seat{number}Type"] = HUMAN
        tags |= self.setup.tags
        tags.pop("Result", None)
        if self.conceded and self.ending:
            tags.pop("Termination", None)
            tags["Result"] = result_text(self.ending.scores(self.game.seats))
            tags["Termination"] = self.ending.reason
        return Record(State(self.game, self.boards[0]), self.moves, tags, self.comments)


def begun(setup: Setup) -> Match:
    start, match_id, now = setup.start(), keys.new_match_id(), time.time()
    return Match(
        match_id, setup, keys.new_secret(), match_id, now, now, start.game, (start.board(),)
    )
