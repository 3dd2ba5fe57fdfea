"""What players add to a record's moves: marks such as `?!`, `±` and `$2`, and variations."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from tablier.core.language import N_, _

T = TypeVar("T")

DEEPEST = 20  # variations, one inside another
SYMBOLS = "±∓⩲⩱∞□"
JUDGEMENT = r"[!?]{1,3}"  # it is written against its move
GLYPH = r"\$(?:25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})"  # PGN's numbers for marks
MARK = re.compile(rf"{JUDGEMENT}|{GLYPH}|[{SYMBOLS}=]|\+/?[-=]|[-=]/?\+|\+--|--\+")
MEANINGS = {
    "! $1": N_("a good move"),
    "? $2": N_("a mistake"),
    "!! !!! $3": N_("a brilliant move"),
    "?? ??? $4": N_("a blunder"),
    "!? $5": N_("an interesting move"),
    "?! $6": N_("a doubtful move"),
    "□ $7": N_("the only move"),
    "= $10": N_("an even position"),
    "∞ $13": N_("an unclear position"),
    "⩲ += +/= $14": N_("the first player stands a little better"),
    "⩱ =+ =/+ $15": N_("the second player stands a little better"),
    "± +/- $16": N_("the first player stands better"),
    "∓ -/+ $17": N_("the second player stands better"),
    "+- +-- $18": N_("the first player is winning"),
    "-+ --+ $19": N_("the second player is winning"),
}


@dataclass(frozen=True)
class Variation:
    """Moves that might have been played in place of one that was, and after it.

    As in a record, each comment, mark and variation has the number of these moves before it.
    """

    moves: tuple[str, ...]
    comments: tuple[tuple[int, str], ...] = ()
    marks: tuple[tuple[int, str], ...] = ()
    variations: "tuple[tuple[int, Variation], ...]" = ()


def until(ply: int, placed: Iterable[tuple[int, T]]) -> tuple[tuple[int, T], ...]:
    """Return the comments, marks or variations that stand within the first so many moves."""
    return tuple(each for each in placed if each[0] <= ply)


def explained(mark: str) -> str:
    """Return a mark by its usual sign, with its meaning if it has a known one."""
    for spellings, meaning in MEANINGS.items():
        if mark in spellings.split():
            return f"{spellings.split()[0]} ({_(meaning)})"
    return mark
