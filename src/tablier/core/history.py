"""A game so far: its moves, the board after each, and how far back a take-back may go."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from tablier.core.board import Board
from tablier.core.errors import IllegalMove
from tablier.core.game import Game
from tablier.core.language import _, worded
from tablier.core.players import CHANCE
from tablier.core.rng import Rng
from tablier.core.state import RECALLED, State

WORLDS = 32  # a card that was as likely as not to turn up passes unnoticed once in 4 billion


@dataclass(frozen=True)
class History:
    game: Game[Any]
    boards: tuple[Board, ...]  # at the start and after each move; smaller than states
    moves: tuple[str, ...] = ()

    @property
    def ply(self) -> int:
        return len(self.moves)

    @cached_property
    def state(self) -> State[Any]:
        return state_at(self.game, self.boards[-1])

    def after(self, tokens: Sequence[str]) -> Self:
        """Return it after these moves, whoever's they are. Raises IllegalMove."""
        state, boards = self.state, []
        for token in tokens:
            state = state.play(token)
            boards.append(state.board())
        return replace(self, boards=(*self.boards, *boards), moves=(*self.moves, *tokens))

    def back_to(self, ply: int) -> Self:
        return replace(self, boards=self.boards[: ply + 1], moves=self.moves[:ply])

    def seen(self, seat: int | None) -> Sequence[str]:
        """Return the moves as a seat, or a spectator, saw them."""
        if not self.game.hidden:
            return self.moves
        pairs = zip(self.boards, self.moves, strict=False)
        return tuple(self.game.mask_token(board, token, seat) for board, token in pairs)

    def told(self, ply: int, seat: int | None) -> list[str]:
        """Return the move at a ply in sentences, as a seat or a spectator hears it."""
        return told_at(self.game, self.boards, self.moves, ply, seat)

    def last_choice(self, seats: Collection[int], people: Collection[int]) -> int:
        """Return the ply at which the last real choice of one of `seats` began, for a take-back.

        Raises IllegalMove if there is none; or if there are several `people`, and one of them has
        seen a roll, a deal or a reveal since.
        """
        chosen, seeing = False, tuple(people)
        for ply in reversed(range(self.ply)):
            board = self.boards[ply]
            if len(people) > 1 and _reveals(self.game, board, self.boards[ply + 1], seeing):
                sentence = _(
                    "Between people, a move stands once a roll, a deal or a reveal follows it."
                )
                raise IllegalMove("past-chance", sentence)
            chosen = chosen or (board.player in seats and len(board.actions()) > 1)
            if chosen and not (ply and self.game.mid_choice(board)):
                return ply
        raise IllegalMove("no-move", _("There is no move to take back."))


# A history's boards never change, so these remember them by their identity.


@lru_cache(maxsize=256)
def state_at(game: Game[Any], board: Board) -> State[Any]:
    """Return a history's board as a state, which lists its moves only once."""
    return State(game, board)


@lru_cache(maxsize=8192)
def action_at(game: Game[Any], board: Board, token: str) -> int:
    """Return the action id of the move that was played on a history's board."""
    return state_at(game, board).action(token)


def told_at(
    game: Game[Any], boards: Sequence[Board], moves: Sequence[str], ply: int, seat: int | None
) -> list[str]:
    """Return a history's move in sentences, as a seat or a spectator hears it."""
    return [*_told(game, tuple(boards[max(ply - RECALLED, 0) : ply + 1]), moves[ply], seat)]


@worded
def _told(game: Game[Any], boards: tuple[Board, ...], token: str, seat: int | None) -> list[str]:
    return game.describe(boards[-1], action_at(game, boards[-1], token), seat, boards[:-1])


@lru_cache(maxsize=1024)
def _reveals(game: Game[Any], before: Board, after: Board, people: tuple[int, ...]) -> bool:
    """Return whether anyone saw a move do what it could not have in a world that they imagined."""
    if before.player == CHANCE or not game.hidden:
        return before.player == CHANCE
    rng, reached = Rng(0), game.write(after)
    played = next((a for a in before.actions() if game.write(before.after(a)) == reached), None)

    def could_show(world: Board, seat: int, view: str) -> bool:
        actions = world.actions()
        likeliest_first = [played, *actions] if played in actions else actions
        return any(game.write_view(world.after(each), seat) == view for each in likeliest_first)

    views = {seat: game.write_view(after, seat) for seat in people}
    return not all(
        could_show(before.redealt(seat, rng), seat, view)
        for seat, view in views.items()
        for _world in range(WORLDS)
    )
