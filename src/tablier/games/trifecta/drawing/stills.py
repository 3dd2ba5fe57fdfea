"""A Trifecta position at rest: its pieces, keeps, trays, last moves, dangers and result."""

from functools import cache, cached_property, lru_cache
from itertools import islice

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.scenes import Piece, Scene
from tablier.core.language import _, worded
from tablier.core.players import OVER
from tablier.games.trifecta.drawing import art, captions, layout, marks, piece_art, touches
from tablier.games.trifecta.drawing.layout import Tiles, TrifectaLayout
from tablier.games.trifecta.drawing.marks import tiles_of
from tablier.games.trifecta.rules import armies, movement
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import (
    BEAR,
    BEAR_PLACE,
    BEAST,
    BEAST_PLACE,
    NO_PIECE,
    PIECES_APART,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.geometry import KEEPS, SEATS


class TrifectaStage:
    """One moment of a game as it is laid out, before anything is offered to the player."""

    def __init__(self, known: Known[Chamber], layout: TrifectaLayout) -> None:
        self.known, self.board, self.layout = known, known.board, layout

    @cached_property
    def still(self) -> Scene:
        return self.known.common(("still", has_trays(self.known)), self._still)

    def _still(self) -> Scene:
        known, board = self.known, self.board
        captured = _tray(board) if has_trays(known) else []
        return Scene(
            pieces=[*captured, *(figure(board, piece) for piece in standing(board))],
            marks=_dangers(board) + _result(board),
            shades=furniture(known) + _last_moves(known),
            labels=captions.labels(board, standing(board)),
            standings=[captions.standing(board, seat) for seat in range(SEATS)],
            notes={_("The chamber"): captions.chamber(board)},
        )


def has_trays(known: Known[Chamber]) -> bool:
    """A diagram has none: it would show as captured every piece that its position leaves out."""
    return not known.screen.all_seeing


def standing(board: Chamber) -> list[int]:
    """Return the pieces in the chamber, from the bottom up."""
    return [*bits.members(sum(board.factions) | 1 << THE_GIGAS)]


def _piece(piece: int, drawn: str, at: svg.Point, scale: float) -> Piece:
    scaled = svg.element("g", drawn, transform=f"scale({svg.number(scale)})")
    return Piece(f"piece{piece}", scaled, *at)


def conquered_keep(board: Chamber) -> int:
    return KEEPS[board.size][movement.keep_in_reach(board, board.conqueror, board.turn)]


def figure(board: Chamber, piece: int) -> Piece:
    """Return a piece where it stands; a conqueror, made small, in the keep that it took."""
    seat, kind = board.owner(piece), board.kinds[piece]
    if piece == board.conqueror:
        chamber = TrifectaLayout(board.size)
        tiles, drawn = (conquered_keep(board),), piece_art.medallion(seat, kind)
        return _piece(piece, drawn, chamber.centre(tiles), chamber.scale)
    committed = bool(board.committed >> piece & 1)
    return _creature(board.size, piece, seat, kind, tiles_of(board, piece), committed)


@lru_cache(svg.REMEMBERED)
def _creature(size: int, piece: int, seat: int, kind: int, tiles: Tiles, committed: bool) -> Piece:
    chamber, drawn = TrifectaLayout(size), piece_art.creature(seat, kind, tiles, committed)
    return _piece(piece, drawn, chamber.centre(tiles), chamber.scale)


@cache
def _captured(piece: int, number: int) -> Piece:
    seat, place = divmod(piece, PIECES_APART)
    kind = {BEAST_PLACE: BEAST, BEAR_PLACE: BEAR}.get(place, piece_art.FALLEN_FOWL)
    drawn = piece_art.medallion(seat, kind)
    return _piece(
        piece, drawn, layout.in_groove(seat, number), (layout.GROOVE_RADIUS - 1) / piece_art.RADIUS
    )


def _tray(board: Chamber) -> list[Piece]:
    """Return the captured pieces, each army's largest first."""
    pieces = []
    for seat in range(SEATS):
        army = [PIECES_APART * seat + place for place in range(BEAR_PLACE, 0, -1)]
        lost = [piece for piece in army if not board.factions[seat] >> piece & 1]
        pieces += [_captured(piece, number) for number, piece in enumerate(lost)]
    return pieces


def _plaque(board: Chamber) -> list[str]:
    """Return whose turn it is, or who has won, and the quiet count."""
    over = board.player == OVER
    lit = board.winners if over else 1 << board.player
    return [*_lamps(over, lit, board.living), *_gauge(board.quiet, board.quiet_limit)]


@worded
def _lamps(over: bool, lit: int, living: int) -> tuple[str, ...]:
    heading = (_("Winner") if lit else _("Drawn")) if over else _("To move")
    parts = [art.lettering(layout.PLAQUE_MIDDLE, 42, heading)]
    for seat in range(SEATS):
        crest = piece_art.crest(seat)
        if lit >> seat & 1:
            crest = svg.stroke(piece_art.base(seat, 36), width=5) + svg.placed(
                0, -1, crest, scale=1.12
            )
        else:
            crest = svg.element("g", crest, opacity=0.45)
        if not living >> seat & 1:
            crest += svg.cross(0, 0, 18)
        parts.append(svg.placed(*layout.lamp(seat), crest))
    return tuple(parts)


@worded
def _gauge(count: int, limit: int) -> tuple[str, ...]:
    x, y, width, height = layout.GAUGE
    quiet = _("Quiet: {count} of {limit}").format(count=count, limit=limit)
    parts = [art.lettering(layout.PLAQUE_MIDDLE, y - 28, quiet)]
    if count:
        filled = height + (width - height) * count / limit
        bar = svg.rectangle(x + 2, y + 2, filled - 4, height - 4, 5)
        parts.append(svg.element("path", d=bar, fill=piece_art.BRASS))
    return tuple(parts)


def trail(before: Chamber, action: int) -> list[str]:
    """Return the marks of a move: where its piece came from, and where it went."""
    if action == before.passing:
        return []
    start = end = tiles_of(before, before.actor(action))
    if touches.is_conquest(action):
        end = (conquered_keep(before.after(action)),)
    elif touches.new_aspect(action) is None:
        end = tiles_of(touches.acted(before, action), before.actor(action))
    return marks.trail(TrifectaLayout(before.size), start, end)


def _last_moves(known: Known[Chamber]) -> list[str]:
    """Mark the last move and, more faintly, the other rival's: both are news to the next seat."""
    shades: list[str] = []
    count = max(bits.count(known.board.living) - 1, 1) if known.board.player != OVER else 1
    for age, moment in enumerate(islice(known.recent(), count if has_trays(known) else 1)):
        if moment.previous is None or moment.last_action is None:
            break
        before = moment.previous.board
        drawn = trail(before, moment.last_action) + [
            marks.grave(TrifectaLayout(before.size), tiles_of(before, piece))
            for piece in sorted({*standing(before)} - {*standing(moment.board)})
        ]
        shades[:0] = [svg.element("g", *drawn, opacity=0.55)] if age else drawn
    return shades


def _dangers(board: Chamber) -> list[str]:
    return [
        marks.danger(TrifectaLayout(board.size), tiles_of(board, piece), ruler)
        for piece, ruler in (armies.threats(board) if board.player != OVER else ())
    ]


def _result(board: Chamber) -> list[str]:
    if board.player != OVER or not board.winners:
        return []
    keep = KEEPS[board.size][board.turn] if board.conqueror == NO_PIECE else conquered_keep(board)
    return [marks.crown(TrifectaLayout(board.size), keep)]


def furniture(known: Known[Chamber]) -> list[str]:
    """Return the shades that owe nothing to the last moves: keeps, gates and the plaque."""
    board, chamber = known.board, TrifectaLayout(known.board.size)
    keeps = [art.keep(chamber, seat, bool(board.living >> seat & 1)) for seat in range(SEATS)]
    return keeps + (_plaque(board) if has_trays(known) else [])


def with_figure(scene: Scene, moved: Piece) -> list[Piece]:
    """Return a scene's pieces with one of them moved or changed."""
    return [moved if each.kind == moved.kind else each for each in scene.pieces]
