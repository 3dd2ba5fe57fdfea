"""A board in wood or in black lines, and what stands on it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Box, Piece, Spot
from tablier.core.drawing.svg import Point
from tablier.filegames.tabletop.drawing import art, layout, slabs
from tablier.filegames.tabletop.drawing.art import path
from tablier.filegames.tabletop.drawing.stills import Still, Target
from tablier.filegames.tabletop.model import shapes, words
from tablier.filegames.tabletop.model.parts import BoardShape, Cell, LaidBoard, Pawn
from tablier.filegames.tabletop.model.pawns import HUES, Seating

BURNT = "#2e1706"  # letters and lines on the wood
RADII = {"squares": 0.39, "hexes": 0.4, "triangles": 0.37, "graph": 0.4, "pits": 0.45}
Edges = tuple[tuple[str, Pawn], ...]


class BoardArtist:
    def __init__(self, pack: str, shape: BoardShape, box: Box) -> None:
        self._pack, self.shape, self._box, self._bounds = pack, shape, box, slabs.bounds(shape)
        self.unit = box.width / self._bounds.width
        self.radius = RADII[shape.kind] * self.unit
        self.centres = [self._at(cell.x, cell.y) for cell in shape.cells]
        self.names: list[str] = []  # of the spots
        for cell in shape.cells:
            name = cell.name or "store"
            while name in self.names:
                name += "'"
            self.names.append(name)
        self.spots = {
            name: Spot(self._outline(cell), *centre)
            for name, cell, centre in zip(self.names, shape.cells, self.centres, strict=True)
        }

    def _at(self, x: float, y: float) -> Point:
        box, origin = self._box, self._bounds
        return box.x + (x - origin.x) * self.unit, box.y + (y - origin.y) * self.unit

    def _outline(self, cell: Cell) -> str:
        if cell.corners:
            return svg.polygon([self._at(*corner) for corner in cell.corners])
        x, y = self._at(cell.x, cell.y)
        radius = self.radius * (1.25 if self.shape.kind == "graph" else 1)
        if cell.reach == (0, 0):
            return svg.circle(x, y, radius)
        across, down = (each * self.unit for each in cell.reach)
        arc = f"A{svg.number(radius)} {svg.number(radius)} 0 0 1 "
        ends = [(-across, -radius), (across, -radius), (across, radius), (-across, radius)]
        if down:
            ends = [(radius, -down), (radius, down), (-radius, down), (-radius, -down)]
        a, b, c, d = (f"{svg.number(x + dx)} {svg.number(y + dy)}" for dx, dy in ends)
        return f"M{a}L{b}{arc}{c}L{d}{arc}{a}z"

    @cached_property
    def _slab(self) -> str:
        kind, box = self.shape.kind, self._box
        if kind in ("graph", "pits", "squares"):
            return svg.rectangle(*box, self.unit * (0.75 if kind == "pits" else 0.3))
        return svg.polygon([self._at(*point) for point in slabs.outline(self.shape)])

    def wooden(self, edges: Edges) -> str:
        pack, slab, unit = self._pack, self._slab, self.unit
        every = "".join(spot.outline for spot in self.spots.values())
        parts = [
            path(slab, "#40220e", transform=f"translate(0 {layout.THICKNESS - 1})"),
            path(slab, f"url(#{pack}-cherry)"),
            path(slab, f"url(#{pack}-light)", stroke=f"url(#{pack}-raised)", stroke_width=3),
        ]
        if self.shape.kind == "pits":
            rim = f"url(#{pack}-hollow)"
            parts += [
                path(spot.outline, f"url(#{pack}-pit)", stroke=rim, stroke_width=unit * 0.04)
                for spot in self.spots.values()
            ]
        elif self.shape.kind == "graph":
            hubs = "".join(svg.circle(*centre, unit * 0.29) for centre in self.centres)
            parts += [
                path(
                    self._lines,
                    stroke="#ffe9c477",
                    stroke_width=unit * 0.06,
                    transform="translate(1.5 2)",
                ),
                path(self._lines, stroke=BURNT, stroke_width=unit * 0.06),
                path(hubs, "#efd9a9", stroke=BURNT, stroke_width=unit * 0.045),
            ]
        else:
            bands = [(self._border(side), HUES[pawn.colour].body) for side, pawn in edges]
            parts += [
                path(d, stroke=BURNT, stroke_width=unit * 0.48, stroke_linejoin="round")
                for d, _c in bands
            ]
            parts += [
                path(d, stroke=c, stroke_width=unit * 0.43, stroke_linejoin="round")
                for d, c in bands
            ]
            parts += [path(every, f"url(#{pack}-cherry)"), path(every, "#f6e0ae", opacity=0.8)]
            parts += [path(self._darker, "#8a4f1a", opacity=0.2)] if self._darker else []
            parts += [
                path(every, stroke=svg.WALNUT, stroke_width=unit * 0.03, stroke_linejoin="round")
            ]
        return "".join([*parts, *self._lettering(BURNT)])

    def printed(self, edges: Edges, tints: Sequence[tuple[int, Pawn]]) -> str:
        """Edges and tints keep their colours, since the rules speak of them."""
        parts, unit = [], self.unit
        for side, pawn in edges:
            band = self._border(side)
            parts += [
                path(band, stroke="#000", stroke_width=unit * 0.3 + 4, stroke_linejoin="round")
            ]
            colour = "#fff" if pawn.colour == "white" else HUES[pawn.colour].body
            parts += [path(band, stroke=colour, stroke_width=unit * 0.3, stroke_linejoin="round")]
        if self.shape.kind in ("pits", "graph"):
            parts += [path(self._slab, stroke="#000", stroke_width=2)]
        every = "".join(spot.outline for spot in self.spots.values())
        if self.shape.kind == "graph":
            every = "".join(svg.circle(*centre, unit * 0.29) for centre in self.centres)
            parts += [path(self._lines, stroke="#000", stroke_width=3)] if self._lines else []
        parts += [path(every, "#fff", stroke="#000", stroke_width=2)]
        return "".join([*parts, *self._tints(tints), *self._lettering("#555")])

    @cached_property
    def _lines(self) -> str:
        return "".join(svg.line(self.centres[a], self.centres[b]) for a, b in self.shape.lines)

    @cached_property
    def _darker(self) -> str:
        """Return every other square, or the triangles that point down."""
        found, corner = [], min(self.shape.cells, key=lambda cell: (-cell.y, cell.x))
        for cell, spot in zip(self.shape.cells, self.spots.values(), strict=True):
            if self.shape.kind == "squares":
                dark = round(cell.x - corner.x + cell.y - corner.y) % 2 == 0
            else:
                dark = len(cell.corners) == 3 and sum(y > cell.y for _x, y in cell.corners) == 1
            found += [spot.outline] * dark
        return "".join(found)

    def _border(self, side: str) -> str:
        """Join a side's stretches end to end, so that only its two ends are cut square."""
        links: dict[Point, list[Point]] = {}
        for stretch in shapes.borders(self.shape, side):
            one, other = ((round(x, 3), round(y, 3)) for x, y in stretch)
            links.setdefault(one, []).append(other)
            links.setdefault(other, []).append(one)
        runs = []
        for start in sorted(links, key=lambda point: len(links[point])):
            run = [start]
            while links[run[-1]]:
                run.append(links[run[-1]].pop())
                links[run[-1]].remove(run[-2])
            runs += [svg.line(*(self._at(*point) for point in run))] * (len(run) > 1)
        return "".join(runs)

    def _lettering(self, ink: str) -> list[str]:
        unit, shape = self.unit, self.shape
        if shape.rulers:
            size = min(unit * 0.42, 38)
            return [
                svg.text(*self._at(x, y), text, size=size, fill=ink, font_weight=700)
                for x, y, text in shape.rulers
            ]
        found = []
        for cell, (x, y) in zip(shape.cells, self.centres, strict=True):
            if shape.kind == "pits":
                dx, dy = self._outwards(cell)
                far = 0.76 + cell.reach[0]
                aside = 0.38 * (ink == BURNT)  # on a screen, the count has the middle
                at = x + (dx * far or aside) * unit, y + (dy * far or aside * 0.87) * unit
                if cell.name:
                    found.append(art.words(*at, cell.title, unit * 0.18, unit * 0.32, fill=ink))
            elif shape.wordy:
                halo = {"stroke": "#fff" if ink != BURNT else "#efd9a9", "paint_order": "stroke"}
                found += [
                    art.words(
                        x,
                        y + unit * 0.6,
                        cell.title,
                        unit * 0.27,
                        unit * 1.6,
                        fill=ink,
                        stroke_width=unit * 0.07,
                        stroke_linejoin="round",
                        font_weight=700,
                        **halo,
                    )
                ]
            else:
                room = unit * (0.44 if shape.kind == "graph" else 0.7)
                found += [
                    art.words(x, y, cell.title, min(unit * 0.24, 34), room, fill=ink, opacity=0.62)
                ]
        return found

    def _outwards(self, cell: Cell) -> Point:
        """Return the way from a pit to the nearer long side of the board."""
        box, (x, y) = self._box, self._at(cell.x, cell.y)
        if self.shape.upright:
            return (-1 if x < box.x + box.width / 2 - 1 else 1), 0
        return 0, (-1 if y < box.y + box.height / 2 - 1 else 1)

    def _tints(self, tints: Sequence[tuple[int, Pawn]]) -> list[str]:
        return [
            path(
                self.spots[self.names[at]].outline,
                HUES[pawn.colour].body,
                fill_opacity=0.5,
                stroke=HUES[pawn.colour].dark,
                stroke_width=2,
            )
            for at, pawn in tints
        ]

    def fill(self, still: Still, board: LaidBoard, seating: Seating, called: words.Called) -> None:
        still.spots |= self.spots
        still.labels |= zip(self.names, words.of_cells(board, called), strict=True)
        still.shades += self._tints(board.tints)
        if board.seeds:
            pieces, marks = self.sown(board.seeds, called)
            still.pieces += pieces
            still.marks += marks
        for at, (cell, (x, y)) in enumerate(zip(self.shape.cells, self.centres, strict=True)):
            top, stack = None, board.stacks[at] if board.stacks else ()
            shown = stack[-4:]
            for level, pawn in enumerate(shown):
                lift = (level - (len(shown) - 1) / 2) * self.radius * 0.2
                stone = art.stone(self._pack, pawn, self.radius * (0.88 if stack[1:] else 1))
                top = still.put(Piece(f"{pawn.colour} {pawn.text}", stone, x, y - lift))
            if len(stack) > 1:
                corner = x + self.radius * 0.75, y + self.radius * 0.75
                still.marks.append(svg.tag(*corner, str(len(stack)), size=self.radius * 0.55))
            if cell.name:
                still.targets.append(Target(cell.name, self.names[at], cell.seat, piece=top))

    def sown(self, seeds: Sequence[int], called: words.Called) -> tuple[list[Piece], list[str]]:
        """Return the seeds, and their counts. A seed keeps its place as others join it."""
        pieces, marks, unit = [], [], self.unit
        seed = svg.use(f"{self._pack}-seed", slabs.SEED * unit / art.RADIUS)
        for cell, (x, y), count in zip(self.shape.cells, self.centres, seeds, strict=True):
            places = slabs.heap(cell.reach, round(97 * (abs(cell.x) + abs(cell.y))))[:count]
            pieces += [Piece("seed", seed, x + a * unit, y + b * unit) for a, b in places]
            dx, dy = self._outwards(cell)
            if not cell.name:  # its count is on its owner's side, and the owner's name opposite
                own = next((each for each in self.shape.cells if each.seat == cell.seat), cell)
                dx, dy = self._outwards(own)
            far = unit * (0.76 + sum(cell.reach))
            size = unit * (0.26 if cell.name else 0.3)
            colour = "#8a6a3f" if cell.name else svg.GOLD
            marks.append(svg.tag(x + dx * far, y + dy * far, str(count), size=size, colour=colour))
            if not cell.name and cell.seat is not None:
                name = art.words(
                    0, 0, called(cell.seat), unit * 0.21, unit * 1.05, fill=BURNT, font_weight=700
                )
                turned = svg.element("g", name, transform=f"rotate({90 * dx})") if dx else name
                marks.append(
                    svg.placed(x - dx * (far - unit * 0.1), y - dy * (far - unit * 0.1), turned)
                )
        return pieces, marks


@lru_cache(maxsize=32)
def artist(pack: str, shape: BoardShape, box: Box) -> BoardArtist:
    return BoardArtist(pack, shape, box)
