"""Tricala's board in text: each row of pits, with their names below."""

from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.games.tricala.rules.board import Triangle, stones_of
from tablier.games.tricala.rules.geometry import CORNER_PITS, NAMES, PLACES, ROWS, TARGET
from tablier.games.tricala.text import words
from tablier.games.tricala.text.notation import COLOURS

INKS: tuple[Colour, ...] = ("red", "white", "cyan")
WIDTH = 10
MOST_SPELT = 2  # more stones of a colour are written as a number


def draw(board: Triangle, paint: Paint) -> str:
    lines = []
    for row in range(ROWS):
        pits = [pit for pit, place in enumerate(PLACES) if place[0] == row]
        indent = " " * (WIDTH // 2 * (ROWS - 1 - row))
        lines.append(indent + "".join(_pit(board, pit, paint) for pit in pits))
        lines.append(indent + paint("".join(NAMES[pit].center(WIDTH) for pit in pits), "dim"))
    lines.append("")
    for seat in range(board.seats):
        name = paint(f"{_(words.SEATS[seat])} ({COLOURS[seat]})".ljust(11), INKS[seat])
        lines.append(f"{name} {words.standing(board, seat)}")
    if board.hand:
        sentence = _("In hand at {pit}: {stones}")
        stones = "".join(paint(*part) for part in _heap(board.hand))
        lines.append(sentence.format(pit=NAMES[TARGET[board.step]], stones=stones))
    if 2 * board.quiet > board.quiet_limit:
        sentence = _("Turns without a capture: {count} of {limit}")
        lines.append(sentence.format(count=board.quiet, limit=board.quiet_limit))
    return "\n".join(line.rstrip() for line in lines)


def _heap(heap: int) -> list[tuple[str, Colour]]:
    counts = [stones_of(heap, colour) for colour in range(len(COLOURS))]
    return [
        (letter * count if count <= MOST_SPELT else f"{count}{letter}", ink)
        for letter, count, ink in zip(COLOURS, counts, INKS, strict=True)
        if count
    ]


def _pit(board: Triangle, pit: int, paint: Paint) -> str:
    left, right = "[]" if pit in CORNER_PITS else "()"
    stones = _heap(board.pits[pit]) or [("  ", "dim")]
    parts: list[tuple[str, Colour]] = [(left, "dim"), *stones, (right, "dim")]
    spare = WIDTH - sum(len(text) for text, _ink in parts)
    painted = "".join(paint(text, ink) for text, ink in parts)
    return " " * (spare // 2) + painted + " " * (spare - spare // 2)
