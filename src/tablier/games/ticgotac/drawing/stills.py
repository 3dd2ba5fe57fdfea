"""A Ticgotac position at rest: its pieces, trays, barred spots, last move and warnings."""

from functools import cached_property, lru_cache

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.scenes import Piece, Scene
from tablier.core.language import N_, _
from tablier.games.ticgotac.drawing import art
from tablier.games.ticgotac.drawing.layout import TicgotacLayout, hand_spot
from tablier.games.ticgotac.rules.board import Grid, piece
from tablier.games.ticgotac.rules.geometry import ALLOWED, BLOCK, EMPTY, GRID_CELLS, PEG, spot_name
from tablier.games.ticgotac.text import notation, refusals, words

TRAY_RADIUS = 38
PIECES = (N_("dark peg"), N_("dark block"), N_("light peg"), N_("light block"))
IN_HAND = (N_("{seat}'s pegs in hand: {count}"), N_("{seat}'s blocks in hand: {count}"))


@lru_cache(svg.REMEMBERED)
def _figure(layout: TicgotacLayout, cell: int, number: int) -> Piece:
    drawn = art.piece(number, layout.radius(number % 2))
    return Piece(f"piece{number}", drawn, *layout.centre(cell))


@lru_cache(svg.REMEMBERED)
def _halo(layout: TicgotacLayout, cell: int, kind: int) -> str:
    (x, y), half = layout.centre(cell), layout.radius(kind) + layout.pitch * 0.07
    if kind == PEG:
        return svg.circle(x, y, half)
    return svg.rectangle(x - half, y - half, 2 * half, 2 * half, 14)


class TicgotacStage:
    """One moment of a game as it is laid out, before anything is offered to the player."""

    def __init__(self, known: Known[Grid], layout: TicgotacLayout, *, warns: bool) -> None:
        self.known, self.board, self.layout, self._warns = known, known.board, layout, warns
        self.cells = known.common("cells", self._cells)

    def _cells(self) -> dict[int, int]:
        return {cell: self.board.at(cell) for cell in notation.cells(self.board)}

    def figure(self, cell: int) -> Piece:
        return _figure(self.layout, cell, self.cells[cell])

    def in_well(self, seat: int, well: int, number: int, kind: str) -> Piece:
        return Piece(kind, art.piece(number, TRAY_RADIUS), *self.layout.well(seat, well))

    @cached_property
    def groups(self) -> dict[int, tuple[list[int], list[int]]]:
        """Each group's pieces and liberties, by its first cell."""
        return self.known.common("groups", self._groups)

    def _groups(self) -> dict[int, tuple[list[int], list[int]]]:
        groups = {}
        grouped: set[int] = set()
        for cell, number in self.cells.items():
            if number != EMPTY and cell not in grouped:
                near = [other for other in self.cells if self.board.reaches(cell, other)]
                group = [other for other in near if self.cells[other] // 2 == number // 2]
                groups[cell] = group, [other for other in near if self.cells[other] == EMPTY]
                grouped.update(group)
        return groups

    @cached_property
    def still(self) -> Scene:
        """The position, with nothing to do."""
        board, layout = self.board, self.layout
        pieces = [self.figure(cell) for cell, number in self.cells.items() if number != EMPTY]
        labels = dict(self.known.common("labels", self._labels))
        marks = []
        for seat in range(2):
            for well, count in enumerate([*board.hands[seat], board.captures[seat]]):
                number = piece(seat, well) if well < 2 else piece(1 - seat, PEG)
                x, y = layout.well(seat, well)
                if count:
                    pieces.append(self.in_well(seat, well, number, f"well{seat}{well}"))
                counted = str(count) if well < 2 else _("{count} won").format(count=count)
                if count or well < 2:
                    marks.append(svg.tag(x + (38 if well < 2 else 0), y + 42, counted, size=26))
                if well < 2:
                    label = _(IN_HAND[well]).format(seat=_(words.SEATS[seat]), count=count)
                    labels[hand_spot(seat, well)] = label
        if self._warns and board.player >= 0:
            marks += self._warnings()
        return Scene(
            pieces,
            [*marks, *self._prohibited(), *self._winning_line()],
            self._last_move(),
            labels=labels,
            standings=[words.standing(board, seat) for seat in range(2)],
        )

    def _refusal(self, cell: int) -> str | None:
        """Return why the seat to move may not play on an empty cell."""
        if self.cells[cell] != EMPTY or self.board.player < 0:
            return None
        found = self.board.prohibition(self.board.player, cell)
        return None if found == ALLOWED else _(refusals.SENTENCES[refusals.PROHIBITIONS[found]])

    def _labels(self) -> dict[str, str]:
        return {self.layout.name(cell): self._label(cell) for cell in self.cells}

    def _label(self, cell: int) -> str:
        place = spot_name(cell)
        if self.board.lattice:
            place = (_("Corner {spot}"), _("Square {spot}"))[cell // GRID_CELLS].format(spot=place)
        if refusal := self._refusal(cell):
            return _("{spot}, barred. {reason}").format(spot=place, reason=refusal)
        number = self.cells[cell]
        return f"{place}, {_('empty') if number == EMPTY else _(PIECES[number])}"

    def _prohibited(self) -> list[str]:
        barred = filter(self._refusal, self.cells)
        return [svg.cross(*self.layout.centre(cell), self.layout.pitch * 0.13) for cell in barred]

    def halo(self, cell: int) -> str:
        """Return an outline just round a piece."""
        return _halo(self.layout, cell, self.cells[cell] % 2)

    def _last_move(self) -> list[str]:
        before, action = self.known.previous, self.known.last_action
        if before is None or action is None:
            return []
        gone = [
            svg.element(
                "path",
                d=svg.circle(*self.layout.centre(cell), self.layout.radius(PEG) * 0.8),
                fill="#5b3a1718",
                stroke=art.BURNT,
                stroke_width=3,
                stroke_dasharray="7 8",
            )
            for cell in words.captured(before.board, self.board)
        ]
        return [svg.stroke(self.halo(before.board.cell_of(action))), *gone]

    def _winning_line(self) -> list[str]:
        lined = notation.lined_cells(self.board) if self.board.winners else []
        return [svg.stroke(self.halo(cell), width=7) for cell in lined]

    def _warnings(self) -> list[str]:
        board, marks = self.board, []
        gasping = {cell for cells, free in self.groups.values() if len(free) == 1 for cell in cells}
        for cell, number in self.cells.items():
            x, y = self.layout.centre(cell)
            if number != EMPTY:
                if cell in gasping:
                    marks.append(svg.tag(x, y, "1", size=self.layout.pitch * 0.2, colour=svg.ALARM))
                continue
            kinds = [cell // GRID_CELLS] if board.lattice else [PEG, BLOCK]
            if any(
                board.hands[seat][kind]
                and board.completes_line(seat, kind, cell)
                and board.prohibition(seat, cell) == ALLOWED
                for seat in range(2)
                for kind in kinds
            ):
                aside = self.layout.pitch * 0.27  # clear of a cross on the same spot
                marks.append(svg.tag(x + aside, y - aside, "!", size=self.layout.pitch * 0.2))
        return marks
