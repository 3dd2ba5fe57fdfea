"""Ticgotac's scenes. A draft is the kind of piece in hand, and the group being looked at."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar, Self, cast

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Piece, Scene, Send, Table
from tablier.core.language import N_, _, ngettext
from tablier.core.options import Option
from tablier.games.ticgotac import art, notation, refusals, words
from tablier.games.ticgotac.geometry import ALLOWED, BLOCK, EMPTY, GRID_CELLS, PEG, spot_name
from tablier.games.ticgotac.layout import BOARD, Layout, hand_spot
from tablier.games.ticgotac.rules import Grid, piece

TRAY_RADIUS = 38
ROOMY_SPOTS = 70  # a board with more can be zoomed
PIECES = (N_("dark peg"), N_("dark block"), N_("light peg"), N_("light block"))
IN_HAND = (N_("{seat}'s pegs in hand: {count}"), N_("{seat}'s blocks in hand: {count}"))
PROMPTS = (N_("Put a peg on an empty spot."), N_("Put a block on an empty spot."))
SWITCHES = (N_("Use a peg"), N_("Use a block"))


@lru_cache(maxsize=32)
def _table(layout: Layout) -> Table:
    spots = layout.spots()
    return Table(
        layout.extent, art.defs(layout), art.board(layout), spots, len(spots) > ROOMY_SPOTS
    )


class TicgotacPainter(Painter[Grid]):
    screen_settings = (
        Option(
            "warnings",
            "off",
            N_("Warnings"),
            N_("Mark groups with one liberty, and lines one move from complete."),
            words={"off": N_("Off"), "on": N_("On")},
        ),
    )
    presets = (
        Preset(N_("Standard"), N_("Five by five, with pegs and blocks on the same squares.")),
        Preset(N_("Large"), N_("Seven by seven, for a longer game."), {"size": 7, "supply": 25}),
        Preset(
            N_("Lattice"), N_("Pegs on the corners, blocks in the squares."), {"board": "lattice"}
        ),
    )
    rulings: ClassVar = dict.fromkeys(
        ("most-captures", "no-line"),
        N_("The designer gives no ending without a line. This one is our ruling."),
    )
    cover = "pc2 pc3 pd3 bb4 bb3 pd2 pb2 bc4 pe2 pd4 bb1"

    def __init__(self, known: Known[Grid]) -> None:
        super().__init__(known)
        size, lattice = self.board.sides[BLOCK], bool(self.board.lattice)
        self.layout = Layout(size, lattice, self.screen.tall, self.screen.facing)
        self.cells = {cell: self.board.at(cell) for cell in notation.cells(self.board)}
        self._holding: dict[int, Scene] = {}  # by the kind in hand

    def table(self) -> Table:
        return _table(self.layout)

    def printable(self) -> Table:
        return Table((BOARD, BOARD), "", art.printed(self.layout), {})

    def badge(self, seat: int) -> str:
        return art.piece(piece(seat, PEG), 40)

    def scene(self, draft: Draft) -> Scene:
        kind, group = self._read(draft)
        if kind not in self._holding:
            scene = self._choosing(kind) if self.known.legal else self._still
            looks = {
                self.layout.name(cell): self._draft(kind, head)
                for head, (cells, _liberties) in self._groups.items()
                for cell in cells
            }
            self._holding[kind] = replace(scene, touches={**scene.touches, **looks})
        return self._holding[kind] if group is None else self._looking(kind, group)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        for kind in (PEG, BLOCK):
            if spot == hand_spot(self.board.player, kind):
                return f"{notation.KINDS[kind]}a1" if kind not in self._kinds_left else None
        cell = next((cell for cell in self.cells if self.layout.name(cell) == spot), None)
        return None if cell is None else self._token(self._read(draft)[0], cell)

    def story(self, before: Self) -> list[Scene]:
        """The piece leaves its tray and lands; then what it captures is carried off."""
        action, seat = cast(int, self.known.last_action), before.board.player
        kind, cell = before.board.kind_of(action), before.board.cell_of(action)
        landed = replace(self._still, say=" ".join(self.known.told), sound="place", ms=350)
        in_hand = self._in_well(seat, kind, piece(seat, kind), self._piece(cell).kind)
        beats = [replace(before._still, pieces=[*before._still.pieces, in_hand], say="", ms=20)]
        if before.known.legal and not self.board.lattice:  # the player already holds the piece
            beats = []
        taken = [before._piece(cell) for cell in words.captured(before.board, self.board)]
        if not taken:
            return [*beats, landed]
        struck = [svg.cross(each.x, each.y, self.layout.pitch * 0.16) for each in taken]
        x, y = self.layout.well(seat, 2)
        carried = [each._replace(x=x, y=y) for each in taken]
        return [
            *beats,
            replace(
                landed, pieces=[*landed.pieces, *taken], marks=[*landed.marks, *struck], ms=650
            ),
            replace(landed, pieces=[*landed.pieces, *carried], sound="capture", ms=280),
            replace(landed, sound=None),
        ]

    @cached_property
    def _kinds_left(self) -> list[int]:
        hand = self.board.hands[max(self.board.player, 0)]
        return [kind for kind in (PEG, BLOCK) if hand[kind]] or [PEG]

    def _read(self, draft: Draft) -> tuple[int, int | None]:
        return cast("tuple[int, int | None]", draft or (self._kinds_left[0], None))

    def _draft(self, kind: int, group: int | None = None) -> Draft:
        return None if (kind, group) == self._read(None) else (kind, group)

    def _token(self, kind: int, cell: int) -> str:
        return notation.KINDS[cell // GRID_CELLS if self.board.lattice else kind] + spot_name(cell)

    def _piece(self, cell: int) -> Piece:
        number = self.cells[cell]
        drawn = art.piece(number, self.layout.radius(number % 2))
        return Piece(f"piece{number}", drawn, *self.layout.centre(cell))

    def _in_well(self, seat: int, well: int, number: int, kind: str) -> Piece:
        return Piece(kind, art.piece(number, TRAY_RADIUS), *self.layout.well(seat, well))

    @cached_property
    def _groups(self) -> dict[int, tuple[list[int], list[int]]]:
        """Each group's pieces and liberties, by its first cell."""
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
    def _still(self) -> Scene:
        """The position, with nothing to do."""
        board, layout = self.board, self.layout
        pieces = [self._piece(cell) for cell, number in self.cells.items() if number != EMPTY]
        labels = {layout.name(cell): self._label(cell) for cell in self.cells}
        marks = []
        for seat in range(2):
            for well, count in enumerate([*board.hands[seat], board.captures[seat]]):
                number = piece(seat, well) if well < 2 else piece(1 - seat, PEG)
                x, y = layout.well(seat, well)
                if count:
                    pieces.append(self._in_well(seat, well, number, f"well{seat}{well}"))
                counted = str(count) if well < 2 else _("{count} won").format(count=count)
                if count or well < 2:
                    marks.append(svg.tag(x + (38 if well < 2 else 0), y + 42, counted, size=26))
                if well < 2:
                    label = _(IN_HAND[well]).format(seat=_(words.SEATS[seat]), count=count)
                    labels[hand_spot(seat, well)] = label
        if self.settings["warnings"] == "on" and board.player >= 0:
            marks += self._warnings()
        return Scene(
            pieces,
            [*marks, *self._prohibited(), *self._winning_line()],
            self._last_move(),
            say=self.waiting(),
            labels=labels,
            standings=[words.standing(board, seat) for seat in range(2)],
        )

    def _refusal(self, cell: int) -> str | None:
        """Return why the seat to move may not play on an empty cell."""
        if self.cells[cell] != EMPTY or self.board.player < 0:
            return None
        found = self.board.prohibition(self.board.player, cell)
        return None if found == ALLOWED else _(refusals.SENTENCES[refusals.PROHIBITIONS[found]])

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

    def _halo(self, cell: int) -> str:
        """Return an outline just round a piece."""
        (x, y), kind = self.layout.centre(cell), self.cells[cell] % 2
        half = self.layout.radius(kind) + self.layout.pitch * 0.07
        return (
            svg.rectangle(x - half, y - half, 2 * half, 2 * half, 14)
            if kind
            else svg.circle(x, y, half)
        )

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
        return [svg.stroke(self._halo(before.board.cell_of(action))), *gone]

    def _winning_line(self) -> list[str]:
        lined = notation.lined_cells(self.board) if self.board.winners else []
        return [svg.stroke(self._halo(cell), width=7) for cell in lined]

    def _warnings(self) -> list[str]:
        board, marks = self.board, []
        gasping = {
            cell for cells, free in self._groups.values() if len(free) == 1 for cell in cells
        }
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

    def _choosing(self, kind: int) -> Scene:
        seat, still = self.board.player, self._still
        touches: dict[str, Draft | Send] = {
            self.layout.name(cell): Send(token, then=(kind, None) if kind else None)
            for cell in self.cells
            if (token := self._token(kind, cell)) in self.known.legal
        }
        if self.board.lattice:
            say = _("Put a peg on a corner, or a block in a square.")
            return replace(still, touches=touches, say=say)
        touches |= {hand_spot(seat, each): self._draft(each) for each in self._kinds_left}
        held = self._in_well(seat, kind, piece(seat, kind), f"piece{piece(seat, kind)}")
        x, y = held.x, held.y
        chosen = svg.rectangle(x - 56, y - 56, 112, 112, 24) if kind else svg.circle(x, y, 56)
        return replace(
            still,
            pieces=[*still.pieces, held],
            shades=[*still.shades, svg.stroke(chosen, width=6)],
            say=_(PROMPTS[kind]),
            touches=touches,
            buttons={
                _(SWITCHES[each]): self._draft(each) for each in self._kinds_left if each != kind
            },
            held=held,
        )

    def _looking(self, kind: int, head: int) -> Scene:
        scene, (group, liberties) = self._holding[kind], self._groups[head]
        away = dict.fromkeys(map(self.layout.name, group), self._draft(kind))
        marks = [svg.stroke(self._halo(cell), dashes="3 10") for cell in group]
        marks += [svg.dot(*self.layout.centre(cell), self.layout.pitch * 0.1) for cell in liberties]
        sentence = ngettext(
            "This group has one liberty left: {spots}.",
            "This group has {count} liberties: {spots}.",
            len(liberties),
        )
        say = sentence.format(count=len(liberties), spots=", ".join(map(spot_name, liberties)))
        return replace(
            scene,
            marks=[*scene.marks, *marks],
            say=say,
            touches={**scene.touches, **away},
            cancel=(self._draft(kind),),
        )
