"""Colours, and what a file means by a piece."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tablier.core.errors import quoted
from tablier.core.game import Colour
from tablier.core.language import N_, _
from tablier.filegames.tabletop.model.parts import Pawn, mistake


class Hue(NamedTuple):
    title: str
    light: str
    body: str
    dark: str
    ink: str  # shows on the body
    terminal: Colour


CREAM, SOOT = "#fff8e6", "#1b130c"
HUES = {  # in the order in which seats take them
    "black": Hue(N_("black"), "#6c6e7c", "#26262e", "#0b0b0f", CREAM, "bold"),
    "white": Hue(N_("white"), "#ffffff", "#f6efdf", "#bdb298", SOOT, "white"),
    "red": Hue(N_("red"), "#f0806c", "#bd2a20", "#640d0a", CREAM, "red"),
    "blue": Hue(N_("blue"), "#7fb0ee", "#235aa6", "#0f2a55", CREAM, "blue"),
    "yellow": Hue(N_("yellow"), "#fff0ad", "#f0c23c", "#a2760f", SOOT, "yellow"),
    "green": Hue(N_("green"), "#7fd09a", "#267a46", "#0e3a20", CREAM, "green"),
    "purple": Hue(N_("purple"), "#c09ae0", "#6f3f9a", "#341a4d", CREAM, "magenta"),
    "orange": Hue(N_("orange"), "#ffc58c", "#ee8428", "#93460b", SOOT, "yellow"),
    "pink": Hue(N_("pink"), "#ffd9e6", "#f08fb4", "#a2496b", SOOT, "magenta"),
    "brown": Hue(N_("brown"), "#b98a62", "#74482a", "#38200f", CREAM, "yellow"),
    "grey": Hue(N_("grey"), "#e3e6ea", "#a3aab3", "#59606a", SOOT, "dim"),
    "gold": Hue(N_("gold"), "#fbe9a8", "#d4ab4c", "#7d5d19", SOOT, "yellow"),
}
NEUTRAL = "gold"
EMPTY = ("", ".")


def colour_in(text: str) -> str | None:
    """Return the colour that a text starts with, as `red 7` does."""
    word = re.split("[^a-z]", text.lower(), maxsplit=1)[0].replace("gray", "grey")
    return word if word in HUES else None


def spoken(pawn: Pawn, called: Callable[[int], str]) -> str:
    """Return a piece in words. `called` names a seat."""
    if pawn.seat is None:
        return pawn.name or _(HUES[pawn.colour].title)
    return f"{called(pawn.seat)} {pawn.name}".strip()


class Seating:
    """The seats' colours. One that is named for a colour has it, and the others take the rest."""

    def __init__(self, seats: int, names: Sequence[str]) -> None:
        self.count, self._names = seats, names
        wished = [*map(colour_in, names)] or [None] * seats
        own = [each if each not in wished[:at] else None for at, each in enumerate(wished)]
        spare = (colour for colour in HUES if colour not in own)
        self.colours = [colour or next(spare) for colour in own]

    def seat(self, given: object) -> int:
        """Return the seat with this number or name."""
        if isinstance(given, str) and given in self._names:
            return self._names.index(given)
        if type(given) is not int or not 0 <= given < self.count:
            sentence = _("{value} is not a seat. Give a number from 0 to {last}, or a seat's name.")
            raise mistake(sentence, value=quoted(given), last=self.count - 1)
        return given

    def pawn(self, seat: int) -> Pawn:
        """Return a seat's plain piece. It has a letter too where colour alone might not do."""
        name = self._names[seat] if self._names else ""
        if 0 < len(name) <= 2:
            return Pawn(self.colours[seat], name, seat)
        clear = self.count <= 2 and not {"green", "brown"} & {*self.colours}
        return Pawn(self.colours[seat], "" if clear else self.initial(seat), seat)

    def initial(self, seat: int) -> str:
        initials = [name if len(name) <= 2 else name[0] for name in self._names]
        return initials[seat] if len({*initials}) == self.count else str(seat + 1)

    def paint(self, given: object) -> Pawn:
        """Read the colour of an edge, a tint or a heap."""
        if type(given) is int or given in self._names:
            return self.pawn(self.seat(given))
        if isinstance(given, str) and given.isalpha() and (colour := colour_in(given)):
            return Pawn(colour)
        sentence = _("{value} is not a colour. Give a seat, or one of: {names}.")
        raise mistake(sentence, value=quoted(given), names=", ".join(HUES))

    def stack(self, given: object) -> tuple[Pawn, ...]:
        """Read what stands on a spot: nothing, a piece, or a list of pieces from the bottom up."""
        pieces = given if isinstance(given, list) else [given]
        return tuple(filter(None, map(self.piece, pieces)))

    def piece(self, given: object) -> Pawn | None:
        match given:
            case None:
                return None
            case str():
                return None if given.strip() in EMPTY else self._named(" ".join(given.split()))
            case int() if type(given) is int and 0 <= given < self.count:
                return self.pawn(given)
            case tuple([owner, str() | int() as text]):
                base = self.paint(owner)
                said = str(text) if base.seat is not None else f"{owner} {text}"
                return base._replace(text=str(text), name=said)
        sentence = _(
            '{value} is not a piece. Give a seat from 0 to {last}, text, (seat, "text"), '
            "or None for no piece."
        )
        raise mistake(sentence, value=quoted(given), last=self.count - 1)

    def _named(self, text: str) -> Pawn:
        low = text.lower()
        names = [name.lower() for name in self._names]
        for seat, name in enumerate(names):
            if low == name:
                return self.pawn(seat)
            if low.startswith(name + " "):
                rest = text[len(name) + 1 :]
                return Pawn(self.colours[seat], rest, seat, rest)
        if colour := colour_in(text):
            return Pawn(colour, text[len(colour) :].strip(" -_"), None, text)
        owners = [seat for seat, name in enumerate(names) if name[0] == low[0]]
        if len(owners) != 1 or len(text) > 2:
            return Pawn(NEUTRAL, text, None, text)
        if text == self._names[owners[0]][0]:
            return self.pawn(owners[0])
        return Pawn(self.colours[owners[0]], text[1:] or text, owners[0], text[1:] or text)
