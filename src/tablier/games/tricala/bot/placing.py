"""Red's placing in the proof that Red wins. `tools/tricala/prove_placing.py` writes its file."""

import json
from functools import cache
from pathlib import Path
from typing import cast

from tablier.core.board import Board
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.board import Triangle, stones_of
from tablier.games.tricala.rules.geometry import LIFT, NAMES, PLACE, PLACED_IN_A_ROW, SYMMETRIES

FILE = Path(__file__).with_name("placing.json")

Pits = tuple[tuple[int, int], ...]  # each pit's red stones, and its silver ones


def _pits(line: list[int]) -> Pits:
    pits = [[0, 0] for _pit in range(geometry.PITS)]
    for ply, pit in enumerate(line):
        pits[pit][ply // PLACED_IN_A_ROW % 2] += 1
    return tuple((red, silver) for red, silver in pits)


@cache
def _book() -> tuple[list[int], dict[Pits, int]]:
    """Return the plan, and each move of the lines that leave it, in all their mirror images."""
    stored, detours = json.loads(FILE.read_text(encoding="utf-8")), dict[Pits, int]()
    for text in stored["detours"]:
        for images in SYMMETRIES:
            line = [images[NAMES.index(name)] for name in text.split()]
            turn = (len(line) - 1) // PLACED_IN_A_ROW * PLACED_IN_A_ROW
            for ply in range(turn, len(line)):
                detours.setdefault(_pits(line[:ply]), line[ply])
    return [NAMES.index(name) for name in stored["plan"].split()], detours


def moves(board: Board) -> list[int]:
    """Return Red's next placing, unless the placing is over or Red has left the proof."""
    triangle, (plan, detours) = cast(Triangle, board), _book()
    if triangle.stage != PLACE:
        return []
    pits = tuple((stones_of(heap, 0), stones_of(heap, 1)) for heap in triangle.pits)
    if pits in detours:
        return [detours[pits]]
    reds = [pit for pit, (red, _silver) in enumerate(pits) for _stone in range(red)]
    return [plan[len(reds)]] if reds == sorted(plan[: len(reds)]) else []


def has_just_ended(board: Board) -> bool:
    triangle = cast(Triangle, board)
    return triangle.stage == LIFT and not triangle.quiet and not any(triangle.piles)
