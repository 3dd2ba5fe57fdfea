"""How far back a take-back goes. Between people it never passes a roll, a deal or a reveal."""

from collections.abc import Collection, Sequence
from typing import Any

from tablier.core.board import Board
from tablier.core.errors import IllegalMove
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.core.rng import Rng

WORLDS = 32  # a card that was as likely as not to turn up passes unnoticed once in 4 billion


def last_choice(
    game: Game[Any], boards: Sequence[Board], seats: Collection[int], people: Collection[int]
) -> int:
    """Return the ply at which the last real choice of one of `seats` began.

    `boards` holds the start and the board after each move. Raises IllegalMove if there is no such
    choice, or if there are several `people` and one of them has learnt something since.
    """
    chosen = False
    for ply in reversed(range(len(boards) - 1)):
        board = boards[ply]
        if len(people) > 1 and _reveals(game, board, boards[ply + 1], people):
            sentence = _(
                "Between people, a move stands once a roll, a deal or a reveal follows it."
            )
            raise IllegalMove("past-chance", sentence)
        chosen = chosen or (board.player in seats and len(board.actions()) > 1)
        if chosen and not (ply and game.mid_choice(board)):
            return ply
    raise IllegalMove("no-move", _("There is no move to take back."))


def _reveals(game: Game[Any], before: Board, after: Board, people: Collection[int]) -> bool:
    """Return whether anyone saw a move do what it could not have in a world that they imagined."""
    if before.player == CHANCE or not game.hidden:
        return before.player == CHANCE
    rng, reached = Rng(0), game.write(after)
    played = next((a for a in before.actions() if game.write(before.after(a)) == reached), None)

    def could_show(world: Board, seat: int, view: str) -> bool:
        likeliest_first = sorted(world.actions(), key=lambda action: action != played)
        return any(game.write_view(world.after(each), seat) == view for each in likeliest_first)

    views = {seat: game.write_view(after, seat) for seat in people}
    return not all(
        could_show(before.redealt(seat, rng), seat, view)
        for seat, view in views.items()
        for _world in range(WORLDS)
    )
