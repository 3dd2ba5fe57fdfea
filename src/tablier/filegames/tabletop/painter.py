"""The painter of a file's game that lays out a table, or that declares no picture at all."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any, Protocol, Self, cast

from tablier.core.drawing import svg
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Leads, Scene, Send, Sound, Table, replace
from tablier.core.language import _
from tablier.filegames.tabletop.drawing import art, boards, layout, stories, zones
from tablier.filegames.tabletop.drawing.stills import Still, Target
from tablier.filegames.tabletop.drawing.touches import Chosen, Routes
from tablier.filegames.tabletop.model import shapes, words
from tablier.filegames.tabletop.model.parts import CARD_KINDS, Spread
from tablier.filegames.tabletop.model.pawns import Seating

ROOMY_SPOT = 88  # where a board's spots are nearer than this on a table 1,000 wide, it zooms
RAISED = 22  # a chosen card


class LaysTable(Protocol):
    @property
    def seating(self) -> Seating: ...
    def spread(self, board: Any, viewers: Collection[int]) -> Spread: ...
    def caption(self, board: Any, viewers: Collection[int]) -> str: ...
    def wording(self, board: Any, action: int) -> str: ...


class TabletopPainter(Painter[Any]):
    @cached_property
    def _file(self) -> LaysTable:
        return cast(LaysTable, self.game)

    @cached_property
    def spread(self) -> Spread:
        """A board of pits is turned, so that one's own row and store are the nearest."""
        spread = self._file.spread(self.board, self.viewers())
        if (board := spread.board) and board.shape.kind == "pits":
            about = self.screen.facing == 1 and any(cell.seat for cell in board.shape.cells)
            upright = self.screen.tall and not spread.zones
            spread.board = board._replace(shape=shapes.turned(board.shape, 2 * about + upright))
        return spread

    @cached_property
    def _arrangement(self) -> layout.Arrangement:
        board, needs = self.spread.board, tuple(map(layout.need_of, self.spread.zones))
        # On a shared screen, the hand that shows is the near one.
        seat = self.screen.seat if self.game.hidden else None
        near = self.screen.facing if seat is None else seat
        shape = board.shape if board else None
        return layout.arranged(shape, needs, near, self.game.seats, self.screen.tall)

    @cached_property
    def _artist(self) -> boards.BoardArtist | None:
        board, box = self.spread.board, self._arrangement.board
        return boards.artist(self.game.name, board.shape, box) if board and box else None

    @cached_property
    def still(self) -> Still:
        still, spread, seating = Still(), self.spread, self._file.seating
        if spread.board and self._artist:
            self._artist.fill(still, spread.board, seating, self.game.called)
        artist = zones.ZoneArtist(self.game.name, still, seating, self.game.called)
        for at, zone in enumerate(spread.zones):
            artist.add(at, zone, self._arrangement.berths[at])
        return still

    @cached_property
    def _size(self) -> tuple[int, int]:
        return round(self._arrangement.size[0]), round(self._arrangement.size[1])

    def table(self) -> Table:
        pack, spread, artist = self.game.name, self.spread, self._artist
        drawn = (
            zones.cloth(pack, self._arrangement, spread.zones) if spread.zones or not artist else ""
        )
        if spread.board and artist:
            drawn += _wooden(artist, spread.board.edges)
        with_cards = any(zone.kind in CARD_KINDS for zone in spread.zones)
        defs = art.defs(pack, self._size, wood=bool(artist), with_cards=with_cards)
        zooms = bool(artist and artist.unit * 1000 / max(self._size) < ROOMY_SPOT)
        return Table(self._size, defs, drawn, self.still.spots, zooms)

    def printable(self) -> Table:
        drawn, board = (
            zones.printed(self._arrangement, self.spread.zones, self.game.seat_title),
            self.spread.board,
        )
        if board and self._artist:
            drawn += self._artist.printed(board.edges, board.tints)
        return Table((self._size[0] + 8, self._size[1] + 8), "", svg.placed(4, 4, drawn), {})

    def badge(self, seat: int) -> str:
        return art.stone(self.game.name, self._file.seating.pawn(seat), 40)

    @cached_property
    def _last(self) -> list[Target]:
        """The board's spots that the last move named."""
        token, before = self.known.last_move, self.known.previous
        if not (token and before and self._artist and before.board.player >= 0):
            return []
        on_board = [each for each in self.still.targets if each.spot in self._artist.spots]
        steps = Routes(on_board, before.board.player, [token]).steps[token]
        return [step[0] for step in steps if len(step) == 1]

    @cached_property
    def _resting(self) -> Scene:
        still, seats = self.still, range(self.game.seats)
        shades, marks = still.shades[:], still.marks[:]
        if panel := self._arrangement.panels.get(self.board.player):
            shades.insert(0, art.path(svg.rectangle(*panel, 18), stroke=svg.GOLD, stroke_width=3))
        for target in self._last:
            spot = still.spots[target.spot]
            if target.piece is None or not self._artist:
                shades.append(art.path(spot.outline, svg.GOLD, opacity=0.3))
            else:
                marks.append(svg.ring(spot.x, spot.y, self._artist.radius, colour=svg.ALARM))
        caption = self._file.caption(self.board, self.viewers())
        return Scene(
            still.pieces,
            marks,
            shades,
            say=self.waiting(),
            labels=still.labels,
            standings=[words.standing(self.spread, seat) for seat in seats],
            notes={self.game.title: caption.splitlines()} if caption else {},
        )

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.still.targets, self.board.player, self.known.legal)

    def scene(self, draft: Draft) -> Scene:
        if not self.known.legal:
            return self._resting
        chosen, routes = cast(Chosen, draft or ()), self.routes
        ahead: dict[str, list[tuple[str, bool]]] = {}  # each move, and whether that touch ends it
        buttons: Leads = {}
        for token, action in self.known.legal.items():
            steps = routes.left(token, chosen)
            if steps == [] or (not chosen and routes.is_for_a_zone(token)):
                buttons[self._file.wording(self.board, action)] = Send(token)
            for spot in routes.following(steps or [], chosen):
                ahead.setdefault(spot, []).append((token, len(steps or []) == 1))
        touches: Leads = {**routes.without(chosen)}
        for spot, ((token, ends), *others) in ahead.items():
            touches[spot] = Send(token) if ends and not others else routes.after(chosen, spot)
        for spot in ahead:
            touches = dict.fromkeys(routes.targets[spot].within or (), touches[spot]) | touches
        if len(chosen) == 1:  # another first touch changes one's mind, but never plays
            for spot, lead in self._opening.touches.items():
                touches.setdefault(spot, None if isinstance(lead, Send) else lead)
        return replace(
            self._lit(chosen, ahead),
            say=self._asking(ahead, bool(buttons)),
            touches=touches,
            buttons=buttons,
            cancel=(None,) if chosen else None,
        )

    @cached_property
    def _opening(self) -> Scene:
        return self.scene(None)

    def _lit(self, chosen: Chosen, ahead: Collection[str]) -> Scene:
        """Return the picture with what is chosen, and what may be, picked out."""
        still, targets, artist = self.still, self.routes.targets, self._artist
        pieces, marks, labels = still.pieces[:], [*self._resting.marks], still.labels
        vacant = {
            t.spot for t in still.targets if t.piece is None and artist and t.spot in artist.spots
        }
        sowing = bool(self.spread.board and self.spread.board.seeds)
        anywhere = not chosen and not sowing and vacant <= {*ahead}  # then dots would say nothing
        for name in dict.fromkeys([*ahead, *chosen]):
            target, spot, width = targets[name], still.spots[name], 7 if name in chosen else 3.5
            if target.frame and target.piece is not None:
                piece = pieces[target.piece]
                lit = piece.art + svg.stroke(target.frame, width=width + 1)
                pieces[target.piece] = piece._replace(
                    art=lit, y=piece.y - RAISED * (name in chosen)
                )
            elif not artist or name not in artist.spots or sowing or name in chosen:
                marks.append(svg.stroke(spot.outline, width=width))
            elif target.piece is not None:
                marks.append(svg.ring(spot.x, spot.y, artist.radius))
            elif not anywhere:
                marks.append(svg.dot(spot.x, spot.y, artist.radius * 0.3))
        live = {targets[name].zone for name in ahead}
        for target in still.targets:  # a card that cannot be played, among some that can
            idle = target.spot not in (*ahead, *chosen) and target.zone in live
            if idle and target.frame and target.piece is not None:
                shaded = pieces[target.piece].art + art.path(target.frame, "#0b2a1d", opacity=0.24)
                pieces[target.piece] = pieces[target.piece]._replace(art=shaded)
        held = targets[chosen[0]].piece if len(chosen) == 1 and ahead else None
        if chosen:
            labels = labels | {s: _("{spot}, chosen").format(spot=labels[s]) for s in chosen}
        carried = None if held is None else pieces[held]
        return replace(self._resting, pieces=pieces, marks=marks, labels=labels, held=carried)

    def _asking(self, ahead: Collection[str], buttons: bool) -> str:
        artist, board = self._artist, self.spread.board
        if not ahead or buttons:
            return _("Choose a move.")
        if artist and board and all(spot in artist.spots for spot in ahead):
            return _("Choose a pit.") if board.seeds else _("Choose a spot.")
        if all(("card", self.routes.targets[spot].zone) in self.still.loose for spot in ahead):
            return _("Choose a card.")
        return _("Touch what is outlined.")

    def attempt(self, draft: Draft, spot: str) -> str | None:
        """Offer what no move can be, so that the refusal lists those that are legal."""
        return "?" if spot in self.routes.targets else None

    def story(self, before: Self) -> list[Scene]:
        told = " ".join(self.known.told)
        end = replace(self._resting, say=told, sound=self._sound(before), ms=500 if told else 240)
        if before._size != self._size:
            return [end]
        if drops := self._drops(before):
            return [*(replace(drop, say=told) for drop in drops), replace(end, sound=None)]
        if crossing := stories.flights(before.still, self.still):
            start = replace(before._resting, pieces=crossing[0], say="", ms=0)
            return [start, replace(end, pieces=crossing[1]), replace(end, sound=None, ms=0)]
        return [end]

    def _drops(self, before: Self) -> list[Scene]:
        old, new, artist = before.spread.board, self.spread.board, self._artist
        if not (old and new and artist and new.seeds and old.shape is new.shape and self._last):
            return []
        beats, still = [], before.still
        others = [piece for piece in still.pieces if piece.kind != "seed"]
        counts = {*artist.sown(old.seeds, self.game.called)[1]}
        kept = [mark for mark in still.marks if mark not in counts]
        pit = artist.names.index(self._last[0].spot)
        for seeds in stories.sowing(new.shape, old.seeds, new.seeds, pit):
            pieces, marks = artist.sown(seeds, self.game.called)
            beats.append(
                replace(
                    before._resting,
                    pieces=pieces + others,
                    marks=marks + kept,
                    shades=still.shades,
                    sound="drop",
                    ms=240,
                )
            )
        return beats

    def _sound(self, before: Self) -> Sound:
        pairs = zip(before.spread.zones, self.spread.zones, strict=False)
        changed = {new.kind for old, new in pairs if old != new}
        return "dice" if "dice" in changed else "card" if changed & {*CARD_KINDS} else "place"


@lru_cache(maxsize=32)
def _wooden(artist: boards.BoardArtist, edges: boards.Edges) -> str:
    return artist.wooden(edges)
