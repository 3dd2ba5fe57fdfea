"""What is legal but odd in the table that a file lays out."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, permutations
from typing import Any

from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after
from tablier.core.language import _
from tablier.core.state import State
from tablier.filegames.rules.game import PlainGame
from tablier.filegames.tabletop.painter import TabletopPainter
from tablier.filegames.tabletop.reading import spread_of

GAMES, POSITIONS = 3, 20  # how many are looked at, and of each


def table_doubts(game: PlainGame, games: Sequence[Sequence[str]]) -> list[str]:
    if not game.design.has("tabletop"):
        return []
    states = []
    for moves in games[:GAMES]:
        line = accumulate(moves, State.play, initial=game.start())
        turns = [state for state in line if state.player >= 0]
        states += turns[:: len(turns) // POSITIONS + 1]
    return [*_untouched(states), *_open_hands(game, states)]


def _untouched(states: Sequence[State[Any]]) -> Iterator[str]:
    example = None
    for state in states:
        painter = painter_after(state, (), Screen(state.player, acts=True))
        if isinstance(painter, TabletopPainter) and (board := painter.spread.board):
            names = [cell.name for cell in board.shape.cells]
            steps = painter.routes.steps.values()
            if any(step[0].word in names for each in steps for step in each):
                return
            example = example or (state.legal_moves()[0], names[0])
    if example:
        sentence = _(
            "No move names a spot of the board, so none is made by touching it. "
            "Moves are like {move}, and spots like {spot}."
        )
        yield sentence.format(move=example[0], spot=example[1])


def _open_hands(game: PlainGame, states: Sequence[State[Any]]) -> Iterator[str]:
    """A hand is drawn face down whatever `hide` does, which would let its fault go unseen."""
    seats, held, masked = range(game.seats), set[tuple[int, int]](), set[tuple[int, int]]()
    for board in (state.board() for state in states if game.hidden):
        hands = []
        for seat in seats:
            with game.caller.blaming(board.trail):
                view = spread_of(game.design, game.shown(board, [seat]), game.seating, seats)
            hands.append({zone.seat: zone.things for zone in view.zones if zone.kind == "hand"})
        for owner, other in permutations(seats, 2):
            if any(thing.face for thing in hands[owner].get(owner, ())):
                same = hands[owner][owner] == hands[other].get(owner)
                (held if same else masked).add((owner, other))
    for owner, other in sorted(held - masked)[:1]:
        sentence = _(
            "hide() never keeps the hand of {owner} from {seat}. "
            "It is drawn face down, but bots and views can see it."
        )
        yield sentence.format(owner=game.seat_title(owner), seat=game.seat_title(other))
