"""How far back a take-back goes. Between people it never passes a roll, a deal or a reveal."""

from collections.abc import Collection
from typing import Any

from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.server.match import Match
from tablier.server.refusals import Refused, game_over

WORLDS = 32  # a card that was as likely as not to turn up passes unnoticed once in 4 billion


def target(match: Match, seats: Collection[int]) -> int:
    """Return the ply of the last real choice that one of these seats made, or raise Refused."""
    several = len(match.setup.people) > 1
    if match.conceded or (match.player == OVER and several):
        raise game_over()
    for ply in reversed(range(match.ply)):
        board = match.boards[ply]
        if several and (board.player == CHANCE or _reveals(match, ply)):
            sentence = _("Between people, no move is taken back past a roll, a deal or a reveal.")
            raise Refused(409, "past-chance", sentence)
        if board.player in seats and len(board.actions()) > 1:
            return ply
    raise Refused(409, "no-move", _("There is no move to take back."))


def _reveals(match: Match, ply: int) -> bool:
    """Return whether anyone saw a move do what it could not have in a world that they imagined."""
    game, before, after, rng = match.game, match.boards[ply], match.boards[ply + 1], Rng(0)
    if not game.hidden:
        return False
    return any(
        game.write_view(after, seat) not in _views_after(game, before.redealt(seat, rng), seat)
        for seat in match.setup.people
        for _world in range(WORLDS)
    )


def _views_after(game: Game[Any], world: Board, seat: int) -> set[str]:
    return {game.write_view(world.after(action), seat) for action in world.actions()}
