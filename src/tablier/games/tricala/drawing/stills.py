"""One moment of Tricala as a picture, with nothing to touch. It may be in the middle of a move."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.scenes import Piece, Scene, replace
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.games.tricala.drawing import art, captions, last_turn, marks
from tablier.games.tricala.drawing.layout import (
    BOWL,
    PIT,
    PITCH,
    TricalaLayout,
    around,
    bowl_spot,
    nest,
    spiral,
)
from tablier.games.tricala.rules.board import Triangle, size
from tablier.games.tricala.rules.geometry import (
    CORNER_PITS,
    DIRECTIONS,
    NAMES,
    PLACE,
    TARGET,
    TIE,
    TIE_BREAK,
)
from tablier.games.tricala.rules.steps import Beat
from tablier.games.tricala.text.words import SEATS

COUNTED_ABOVE = 4
IN_A_LAYER = 10  # of a bowl
CORNER_ANGLES = (-90, 150, 30)


class TricalaStage:
    """One moment of a game as it is laid out, before anything is offered to the player."""

    def __init__(self, known: Known[Triangle], layout: TricalaLayout) -> None:
        self.known, self.board, self.layout = known, known.board, layout

    @cached_property
    def turn(self) -> list[Beat]:
        return self.known.common("turn", lambda: last_turn.last_turn(self.known))

    @cached_property
    def bowls(self) -> list[list[int]]:
        return self.known.common("bowls", lambda: last_turn.bowls(self.known))

    def _position(self, turn: list[Beat]) -> Scene:
        board, seats = self.board, range(self.board.seats)
        labels = {name: captions.pit(board, pit) for pit, name in enumerate(NAMES)}
        labels |= {bowl_spot(seat): captions.bowl(board, seat) for seat in seats}
        notes = {}
        if board.hand:
            notes[_("In hand")] = [captions.stones(board.hand)]
        if board.player == OVER and any(map(board.qualifies, seats)):
            notes[_("Who qualified")] = [captions.qualification(board, seat) for seat in seats]
        elif board.player != OVER and is_quiet(board):
            notes[_("Quiet turns")] = [captions.quiet(board)]
        shown = picture(self.layout, board, self.bowls, turn, TARGET[board.step])
        if board.hand:
            start, pit = board.step // DIRECTIONS, TARGET[board.step]
            arrival = marks.step(self.layout, start, pit, marks.PAST, 4)
            shown = replace(shown, shades=list(dict.fromkeys([*shown.shades, arrival])))
        return replace(shown, labels=labels, notes=notes)

    @cached_property
    def still(self) -> Scene:
        """The position and the last turn's path, with nothing to do."""
        return self.known.common(("still", self.layout), lambda: self._position(self.turn))

    @cached_property
    def pathless(self) -> Scene:
        return self._position([])


def picture(
    layout: TricalaLayout,
    board: Triangle,
    bowls: Sequence[Sequence[int]],
    turn: Sequence[Beat],
    hovering: int,
) -> Scene:
    """Return a board, with the path of `turn` and any stones in hand over the pit `hovering`."""
    pieces: list[Piece] = []
    over, under = [], [*_corners(layout, board), *_path(layout, turn)]
    for pit, heap in enumerate(board.pits):
        pieces += in_pit(layout, pit, heap) if heap else ()
        if size(heap) > COUNTED_ABOVE:
            x, y = layout.centre(pit)
            in_the_way = board.hand and math.dist((x, y + 53), layout.hand(hovering)) < PITCH * 0.6
            over.append(marks.counts((x, y - 56 if in_the_way else y + 53), heap))
    for seat, bowl in enumerate(bowls):
        pieces += [in_bowl(layout, seat, number, colour) for number, colour in enumerate(bowl)]
        under += _round_bowl(layout, board, seat, empty=not bowl)
        over += _plate(layout, board, seat)
    if board.hand:
        pieces += _in_hand(layout, hovering, board.hand)
        if size(board.hand) > COUNTED_ABOVE:
            x, y = layout.hand(hovering)
            over.append(marks.counts((x, max(y - 44, 20)), board.hand))
    if board.player == OVER:
        over += _result(layout, board)
    if is_quiet(board):
        over += _quiet_count(layout, board)
    standings = [captions.standing(board, seat) for seat in range(board.seats)]
    return Scene(pieces, over, under, standings=standings)


def is_quiet(board: Triangle) -> bool:
    return 2 * board.quiet > board.quiet_limit


def _stone(colour: int, radius: float, x: float, y: float) -> Piece:
    return Piece(f"stone{colour}", art.stone(colour, radius), round(x, 1), round(y, 1))


@lru_cache(svg.REMEMBERED)
def in_pit(layout: TricalaLayout, pit: int, heap: int) -> Sequence[Piece]:
    (x, y), (radius, places) = layout.centre(pit), nest(size(heap))
    return [
        _stone(colour, radius, x + right, y + down)
        for colour, (right, down) in zip(last_turn.colours(heap), places, strict=True)
    ]


@cache
def in_bowl(layout: TricalaLayout, seat: int, number: int, colour: int) -> Piece:
    layer, place = divmod(number, IN_A_LAYER)
    (x, y), (right, down) = layout.bowl(seat), spiral(place, (17 - 4 * layer) * (-1) ** layer)
    return _stone(colour, 18, x + right, y + down)


def _in_hand(layout: TricalaLayout, pit: int, heap: int) -> list[Piece]:
    (x, y), gaps = layout.hand(pit), size(heap) - 1
    length = min(42 * gaps, 146)
    stones = [
        _stone(colour, 21, x + length * (i / gaps - 0.5) if gaps else x, y)
        for i, colour in enumerate(last_turn.colours(heap))
    ]
    return [Piece("hand", art.scoop(length), x, y), *stones]


def _round_bowl(layout: TricalaLayout, board: Triangle, seat: int, *, empty: bool) -> list[str]:
    """Return whose bowl it is, with a ring if that seat is to move or has won."""
    centre, found = layout.bowl(seat), []
    if seat == board.player or board.winners >> seat & 1:
        found.append(svg.ring(*centre, BOWL + 1, width=6))
    if empty:
        name = _(SEATS[seat])
        found.append(
            svg.text(
                *centre, name, size=svg.fitting(name, 34, letters=7), fill=art.CREAM, opacity=0.7
            )
        )
    return [*found, marks.shield(around(centre, BOWL, -135), seat)]


def _plate(layout: TricalaLayout, board: Triangle, seat: int) -> list[str]:
    centre, line = layout.plaque(seat), marks.plate_line
    if board.stage == PLACE:
        now = str(captions.to_place_now(board)) if seat == board.player else "\N{EN DASH}"
        left = str(captions.to_place(board, seat))
        return [line(centre, 0, _("To place"), left), line(centre, 1, _("This turn"), now)]
    pile, held, needed = board.piles[seat], board.corners_held(seat), board.corners_needed(seat)
    corners = f"{held}/{needed}" if needed else "\N{EN DASH}"
    over = board.player == OVER
    return [
        line(centre, 0, _("Taken"), f"{pile}/{board.stones}", met=over and pile >= board.stones),
        line(centre, 1, _("Corners"), corners, met=over and 0 < needed <= held),
    ]


def _corners(layout: TricalaLayout, board: Triangle) -> list[str]:
    found = []
    for pit, outward in zip(CORNER_PITS, CORNER_ANGLES, strict=True):
        x, y = layout.centre(pit)
        if board.stage == PLACE:
            found.append(svg.cross(x, y - 4, 22))
        elif (seat := captions.controller(board, pit)) is not None:
            found.append(svg.ring(x, y, PIT + 4, colour=art.GLASS[seat][1], width=8))
            found.append(marks.shield(around((x, y), PIT + 11, outward), seat))
    return found


def _path(layout: TricalaLayout, turn: Sequence[Beat]) -> list[str]:
    found = [marks.trace(layout, beat.pit) for beat in turn if beat.deed in ("place", "lift")]
    if turn and turn[-1].deed == "capture":
        x, y = layout.centre(turn[-1].pit)
        found.append(marks.trace(layout, turn[-1].pit, svg.ALARM))
        found.append(marks.writing((x, y - 4), f"+{size(turn[-1].heap)}", size=40))
    pits = [beat.pit for beat in turn if beat.deed in ("lift", "drop")]
    return found + marks.path(layout, pits, marks.PAST, 4)


def _quiet_count(layout: TricalaLayout, board: Triangle) -> list[str]:
    centre = layout.quiet_count
    return [
        art.plate(centre),
        marks.plate_line(centre, 0, _("Quiet"), str(board.quiet), met=True),
        marks.plate_line(centre, 1, _("Draw at"), str(board.quiet_limit)),
    ]


def _result(layout: TricalaLayout, board: Triangle) -> list[str]:
    """Ring the corners that count, name who won or qualified, and show a tie-break's scores."""
    found = []
    for seat in range(board.seats):
        (x, y), won = layout.bowl(seat), board.winners >> seat & 1
        if 0 < board.corners_needed(seat) <= board.corners_held(seat):
            held = [pit for pit in CORNER_PITS if board.controls(seat, pit)]
            found += [svg.ring(*layout.centre(pit), PIT - 9, width=6) for pit in held]
        if won or board.qualifies(seat):
            title, colour = (_("Winner"), svg.GOLD) if won else (_("Qualified"), marks.PAST)
            found.append(svg.tag(x, y + 60, title, size=29, colour=colour))
        if board.qualifies(seat) and board.ending in (TIE, TIE_BREAK):
            score = _("Score {count}").format(count=board.score(seat))
            found.append(svg.tag(x, y + 14, score, size=29, colour=marks.PAST))
    return found
