"""The object that a file's `tabletop` is given. docs/tabletop.md describes its methods."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from itertools import islice
from typing import Any, NoReturn, TypeVar, cast

from tablier.core.errors import quoted
from tablier.core.language import _
from tablier.filegames.tabletop.model import boards, cards, values
from tablier.filegames.tabletop.model.boards import counted, in_order, is_list, word_of
from tablier.filegames.tabletop.model.parts import (
    HIDDEN,
    LaidBoard,
    Pawn,
    Spread,
    Thing,
    Zone,
    ZoneKind,
    mistake,
)
from tablier.filegames.tabletop.model.pawns import NEUTRAL, Seating

F = TypeVar("F", bound=Callable[..., None])

MOST_ZONES, MOST_THINGS = 64, 208
PARTS: list[str] = []


def part(method: F) -> F:
    """List a method as a part, and show its parameters to whoever gives it the wrong ones."""
    PARTS.append(method.__name__)
    signature = inspect.signature(method)

    @wraps(method)
    def checked(*args: object, **kwargs: object) -> None:
        try:
            signature.bind(*args, **kwargs)
        except TypeError:
            names = [
                each.name + "=" * (each.default is not each.empty)
                for each in list(signature.parameters.values())[1:]
            ]
            call = f"table.{method.__name__}({', '.join(names)})"
            raise mistake(_("The arguments do not fit {call}."), call=call) from None
        method(*args, **kwargs)

    return cast(F, checked)


class Tabletop:
    """Methods raise Breach."""

    def __init__(self, spread: Spread, seating: Seating, open_hands: Collection[int] | None):
        """It fills `spread`. `open_hands` is None in a game with no secrets."""
        self._spread, self._seating, self._open = spread, seating, open_hands

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        sentence = _("There is no table.{name}(). Choose from: {names}.")
        raise mistake(sentence, name=name, names=", ".join(PARTS))

    @part
    def squares(self, rows: Any, pieces: Any = None, edges: Any = None, tints: Any = None) -> None:
        self._board(boards.grid("squares", self._seating, rows, pieces), edges, tints)

    @part
    def hexes(
        self,
        rows: Any,
        pieces: Any = None,
        edges: Any = None,
        tints: Any = None,
        lean: Any = "right",
    ) -> None:
        self._board(boards.grid("hexes", self._seating, rows, pieces, lean), edges, tints)

    @part
    def triangles(
        self, rows: Any, pieces: Any = None, edges: Any = None, tints: Any = None
    ) -> None:
        self._board(boards.grid("triangles", self._seating, rows, pieces), edges, tints)

    @part
    def graph(self, spots: Any, lines: Any, pieces: Any = None, tints: Any = None) -> None:
        self._board(boards.graph(self._seating, spots, lines, pieces), None, tints)

    @part
    def pits(self, rows: Any, stores: Any = (), names: Any = None) -> None:
        self._board(boards.pits(self._seating, rows, stores, names), None, None)

    @part
    def hand(self, seat: Any, cards: Any, touch: Any = True) -> None:
        if self._open is None:
            sentence = _(
                "A hand is secret, so the class needs hide(), guess() and seen(). "
                "For cards that all may see, use table.cards()."
            )
            raise mistake(sentence)
        seat = self._seating.seat(seat)
        if seat not in self._open:  # whatever hide() has left, only their number is kept
            cards = (
                [HIDDEN for _card in cards]
                if is_list(cards)
                else HIDDEN * (cards not in (None, ""))
            )
        self._row("hand", _("Hand"), cards, seat, touch)

    @part
    def cards(self, name: Any, cards: Any, seat: Any = None, touch: Any = True) -> None:
        self._row("cards", name, cards, seat, touch)

    @part
    def pile(self, name: Any, cards: Any, seat: Any = None, touch: Any = True) -> None:
        faces = [*filter(None, _faces(cards))]
        things = _things(faces[-1:], touch)
        self._zone("pile", name, seat, touch, things=things, total=len(faces), narrow=True)

    @part
    def deck(self, name: Any, count: Any, seat: Any = None, touch: Any = True) -> None:
        size = len(list(count)) if is_list(count) else counted(count)
        things = _things([HIDDEN][:size], touch)
        self._zone("deck", name, seat, touch, things=things, total=size, narrow=True)

    @part
    def dice(self, name: Any, faces: Any, seat: Any = None, touch: Any = False) -> None:
        self._row("dice", name, faces, seat, touch)

    @part
    def tokens(
        self, name: Any, tokens: Any, seat: Any = None, touch: Any = True, colour: Any = NEUTRAL
    ) -> None:
        hue = self._seating.paint(colour).colour
        if is_list(tokens):
            given = _few(tokens)
            pawns = [*map(self._seating.piece, given)]
            faces = [
                (pawn.name or str(e)) if pawn else "" for pawn, e in zip(pawns, given, strict=True)
            ]
            things = tuple(
                thing._replace(pawns=(pawn,) if pawn else ())
                for thing, pawn in zip(_things(faces, touch), pawns, strict=True)
            )
            return self._zone("tokens", name, seat, touch, things=things)
        count = None if tokens in (HIDDEN, None) else counted(tokens)
        return self._zone("tokens", name, seat, touch, total=count, colour=hue, narrow=True)

    @part
    def track(
        self, name: Any, spaces: Any, markers: Any, seat: Any = None, touch: Any = False
    ) -> None:
        labels = _few(range(spaces + 1) if type(spaces) is int else spaces) if spaces else []
        if not (is_list(spaces) or type(spaces) is int) or not labels:
            sentence = _("A track's spaces are its last number, or a list; not {value}.")
            raise mistake(sentence, value=quoted(spaces))
        standing: list[list[Pawn]] = [[] for _label in labels]
        scores = []
        for pawn, place in self._markers(markers, seat):
            if place not in (None, HIDDEN):
                standing[_space(labels, place)].append(pawn)
            scores.append((pawn, values.phrase(place)))
        things = tuple(
            thing._replace(pawns=tuple(pawns))
            for thing, pawns in zip(_things(_faces(labels), touch), standing, strict=True)
        )
        self._zone("track", name, seat, touch, things=things, scores=tuple(scores))

    @part
    def value(self, name: Any, value: Any, seat: Any = None) -> None:
        lines = values.lines_of(list(value) if is_list(value) and iter(value) is value else value)
        self._zone("value", name, seat, False, lines=lines, narrow=values.is_short(value))

    def _markers(self, markers: Any, seat: Any) -> list[tuple[Pawn, Any]]:
        seating = self._seating
        if isinstance(markers, Mapping):
            return [(seating.piece(key) or Pawn(NEUTRAL), markers[key]) for key in markers]
        if not is_list(markers):
            return [(Pawn(NEUTRAL) if seat is None else seating.pawn(seating.seat(seat)), markers)]
        if seat is not None:
            return [(seating.pawn(seating.seat(seat)), place) for place in markers]
        if len(places := list(markers)) > seating.count:
            sentence = _("A list of markers has one for each seat. For others, give a dict.")
            raise mistake(sentence)
        return [(seating.pawn(at), place) for at, place in enumerate(places)]

    def _board(self, board: LaidBoard, edges: object, tints: object) -> None:
        if self._spread.board:
            raise mistake(_("A table has one board. Put both parts in it, with a gap between."))
        self._spread.board = boards.coloured(board, self._seating, edges, tints)

    def _row(self, kind: ZoneKind, name: Any, given: Any, seat: Any, touch: Any) -> None:
        things = _things(_faces(given), touch)
        self._zone(kind, name, seat, touch, things=things, narrow=not is_list(given))

    def _zone(self, kind: ZoneKind, name: Any, seat: Any, touch: Any, **contents: Any) -> None:
        if not isinstance(name, str) or not name.strip():
            sentence = _("table.{part}() takes the zone's name first, not {value}.")
            raise mistake(sentence, part=kind, value=quoted(name))
        seat = None if seat is None else self._seating.seat(seat)
        own_word = "" if touch is False or kind == "hand" else word_of(name)
        word = word_of(touch) if isinstance(touch, str) else own_word
        zone, zones = Zone(kind, " ".join(name.split()), seat, word, **contents), self._spread.zones
        if any(other.key == zone.key for other in zones):
            sentence = _("The zone {name} is laid twice. Give each its own name, or its seat.")
            raise mistake(sentence, name=quoted(name))
        if len(zones) == MOST_ZONES:
            raise mistake(_("A table has at most {most} zones."), most=MOST_ZONES)
        zones.append(zone)


def _few(given: Any) -> list[Any]:
    ordered = in_order(given) if isinstance(given, set | frozenset) else given
    found = [*islice(ordered, MOST_THINGS + 1)] if is_list(given) else []
    if len(found) > MOST_THINGS:
        raise mistake(_("A zone holds at most {most} things."), most=MOST_THINGS)
    return found


def _faces(given: Any) -> list[str]:
    faces = []
    for each in _few(given) if is_list(given) else [given]:
        if not (each is None or type(each) in (str, int)):
            sentence = _(
                '{value} cannot be shown on a card or a die. Give text such as "7h", or a number.'
            )
            raise mistake(sentence, value=quoted(each))
        face = "" if each is None else " ".join(str(each).split())
        faces.append(HIDDEN if face and not face.strip(HIDDEN) else face)
    return faces


def _things(faces: list[str], touch: Any) -> tuple[Thing, ...]:
    if is_list(touch) and len(words := list(touch)) == len(faces):
        names = ["" if word is None else word_of(word) for word in words]
    elif isinstance(touch, bool | str):
        named = [face if touch is True and face != HIDDEN else "" for face in faces]
        names = [word_of(face.translate(cards.LETTERS)) for face in named]
    else:
        sentence = _("touch is True, False, a word of a move, or a list of {count} such words.")
        raise mistake(sentence, count=len(faces))
    return tuple(map(Thing, faces, names))


def _space(labels: list[Any], place: Any) -> int:
    """A number past an end of the track stands at that end, as a winning score often does."""
    if place in labels:
        return labels.index(place)
    if type(place) in (int, float) and all(type(label) is int for label in labels):
        return min(range(len(labels)), key=lambda at: abs(labels[at] - place))
    if type(place) is int and 0 <= place < len(labels):
        return place
    raise mistake(_("The track has no space {value}."), value=quoted(place))
