"""A match at one moment. It is immutable, so threads can draw it or think about it freely."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

import msgspec

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.language import _, listed
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move
from tablier.core.state import State
from tablier.records import Record
from tablier.records.writer import result_text
from tablier.server import keys
from tablier.server.refusals import Refused
from tablier.server.setups import HUMAN, Setup, player_named

RESIGNATION = "resignation"


class Ending(msgspec.Struct, frozen=True):
    winners: tuple[int, ...]
    reason: str

    def scores(self, seats: int) -> tuple[float, ...]:
        sharers = self.winners or range(seats)
        return tuple(1 / len(sharers) if seat in sharers else 0 for seat in range(seats))


@dataclass(frozen=True)
class Match:
    id: str
    setup: Setup
    secret: str  # decides the dice and cards; it never leaves the server
    series: str  # the id of the first match of its series
    created: float
    game: Game[Any]
    boards: tuple[Board, ...]  # at the start and after each move; smaller than states
    moves: tuple[str, ...] = ()
    comments: tuple[tuple[int, str], ...] = ()
    resigned: int | None = None
    consent: frozenset[int] = frozenset()  # the seats that have agreed to the coach

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def player(self) -> int:
        return self.boards[-1].player if self.resigned is None else OVER

    @cached_property
    def state(self) -> State[Any]:
        return State(self.game, self.boards[-1])

    @property
    def ending(self) -> Ending | None:
        if self.resigned is not None:
            others = tuple(seat for seat in range(self.game.seats) if seat != self.resigned)
            return Ending(others, RESIGNATION)
        if self.state.winners is None or self.state.reason is None:
            return None
        return Ending(self.state.winners, self.state.reason)

    @property
    def bot_to_move(self) -> bool:
        return self.player >= 0 and self.setup.seats[self.player].player != HUMAN

    @property
    def coached(self) -> bool:
        people = self.setup.people
        return len(people) == 1 or self.consent.issuperset(people)

    def verdict(self) -> str:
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
        match = self
        for token in tokens:
            if match.player == OVER:
                raise Refused(422, "game-over", _("The game is over."))
            if match.player != seat:
                raise Refused(403, "not-your-turn", _("It is not your turn."))
            match = match.replayed([token])
        return match.rolled()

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

    def taken_back(self) -> Self:
        """Return the match as it was before the last real choice that a person made."""
        people = self.setup.people
        if self.resigned is not None or (self.player == OVER and len(people) > 1):
            raise Refused(409, "game-over", _("The game is over."))
        for ply in reversed(range(self.ply)):
            board = self.boards[ply]
            if board.player == CHANCE and len(people) > 1:
                sentence = _("Between people, no move is taken back past a roll or a deal.")
                raise Refused(409, "past-chance", sentence)
            if board.player in people and len(board.actions()) > 1:
                comments = tuple(comment for comment in self.comments if comment[0] <= ply)
                return replace(
                    self, boards=self.boards[: ply + 1], moves=self.moves[:ply], comments=comments
                )
        raise Refused(409, "no-move", _("There is no move to take back."))

    def record(self) -> Record:
        tags = {"Date": date.fromtimestamp(self.created).isoformat()}
        for number, seat in enumerate(self.setup.seats):
            tags[f"Seat{number}"] = (seat.name or HUMAN) if seat.player == HUMAN else seat.player
            if seat.player == HUMAN and player_named(seat.name) != HUMAN:
                tags[f"Seat{number}Type"] = HUMAN
        tags |= self.setup.tags
        tags.pop("Result", None)
        if self.resigned is not None and self.ending:
            tags.pop("Termination", None)
            tags["Result"] = result_text(self.ending.scores(self.game.seats))
            tags["Termination"] = RESIGNATION
        return Record(State(self.game, self.boards[0]), self.moves, tags, self.comments)


def begun(setup: Setup) -> Match:
    start, match_id = setup.start(), keys.new_match_id()
    return Match(
        match_id, setup, keys.new_secret(), match_id, time.time(), start.game, (start.board(),)
    )


def resigner(record: Record) -> int | None:
    """Return the seat that an unfinished record says has resigned."""
    scores = record.tags.get("Result", "").split("-")
    said = record.tags.get("Termination", "").lower() == RESIGNATION
    if said and len(scores) == record.start.game.seats and scores.count("0") == 1:
        return scores.index("0")
    return None
