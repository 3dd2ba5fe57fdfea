"""A file's moves as tokens, and tokens as action ids."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf, lcm
from numbers import Real
from typing import Any
from zlib import crc32

from tablier.core.errors import quoted
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.filegames.source import Breach

MOST_MOVES = 1024  # `MAX_MOVES` in core/board.pxd
MOST_WEIGHT = 2**30
TOKEN = re.compile(r"[a-z0-9+_:=/-][a-z0-9+._:=/-]{0,99}(?<!\.)")


@lru_cache(maxsize=2**16)
def spelt(move: str) -> str:
    """Return a move in lower case, with a hyphen for each gap: "Take 3" is `take-3`."""
    return "-".join(lower(move).split())


def listed(method: str, moves: Any) -> dict[str, str]:
    """Return the moves that a method gave, by token, or raise Breach."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        sentence = _("{method}() must return a list of moves, not {value}.")
        raise Breach(method, sentence.format(method=method, value=quoted(moves)))
    found: dict[str, str] = {}
    for move in moves:
        if type(move) is not str:
            sentence = _('{method}() gave the move {move}. A move is text, such as "3" or "a1-b2".')
            raise Breach(method, sentence.format(method=method, move=quoted(move)))
        if found.setdefault(token := spelt(move), move) != move:
            sentence = _("The moves {one} and {other} would be typed alike. Rename one.")
            raise Breach(method, sentence.format(one=quoted(found[token]), other=quoted(move)))
    return found


def weighed(outcomes: Any) -> dict[Any, int]:
    """Return whole weights for what `chances` gave: a list, or a dict of weights."""
    if not isinstance(outcomes, Mapping):
        if isinstance(outcomes, Iterable) and not isinstance(outcomes, str):
            outcomes = list(outcomes)
        listed("chances", outcomes)
        return Counter(outcomes)
    for weight in outcomes.values():
        if not (isinstance(weight, Real) and 0 <= float(weight) < inf):
            sentence = _("chances() gave the weight {weight}. A weight is a number, 0 or more.")
            raise Breach("chances", sentence.format(weight=quoted(weight)))
    weights = {move: weight for move, weight in outcomes.items() if weight}
    if all(type(weight) is int for weight in weights.values()):
        scale = 1
    else:  # 1/6 is meant as a sixth
        weights = {m: Fraction(w).limit_denominator(10**9) or w for m, w in weights.items()}
        scale = lcm(*(Fraction(weight).denominator for weight in weights.values()))
    total = sum(weights.values())
    factor = scale if total * scale <= MOST_WEIGHT else MOST_WEIGHT / total
    return {move: max(round(weight * factor), 1) for move, weight in weights.items()}


def natural(token: str) -> tuple[list[str], str]:
    """Return a key that sorts 2 before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", token)], token


class Vocabulary:
    """Numbers tokens alike in every process.

    Unless it is `complete`, a token that is not among the known ones gets a spare id by its hash.
    """

    def __init__(self, known: Iterable[str] = (), *, complete: bool = False) -> None:
        self._ids = {token: action for action, token in enumerate(sorted(known, key=natural))}
        self._complete = complete
        self.size = len(self._ids) + (0 if complete else MOST_MOVES)

    def numbered(self, method: str, moves: Mapping[str, str]) -> dict[int, str]:
        """Return one position's moves by action id, in rising order, or raise Breach."""
        if not 0 < len(moves) <= MOST_MOVES:
            sentence = _("{method}() gave {count} moves, of {most} at most. Split a move in steps.")
            if not moves:
                sentence = _(
                    "{method}() gave no move, but the game is not over. "
                    'Call self.finish() in play(), or offer a move such as "pass".'
                )
            raise Breach(method, sentence.format(method=method, count=len(moves), most=MOST_MOVES))
        ids = self._ids
        found = {ids[token]: move for token, move in moves.items() if token in ids}
        for token in sorted(moves.keys() - ids.keys()) if len(found) < len(moves) else ():
            self._vet(method, token, moves[token])
            spare = crc32(token.encode())
            while len(ids) + spare % MOST_MOVES in found:
                spare += 1
            found[len(ids) + spare % MOST_MOVES] = moves[token]
        return dict(sorted(found.items()))

    def _vet(self, method: str, token: str, move: str) -> None:
        vet(method, token, move)
        if self._complete:
            sentence = _("{method}() gave the move {move}, which all_moves() does not list.")
            raise Breach(method, sentence.format(method=method, move=quoted(move)))


def vet(method: str, token: str, move: str) -> None:
    if not TOKEN.fullmatch(token):
        sentence = _(
            "The move {move} could not stand in a record. Use a to z, digits, spaces and + - : = /."
        )
        raise Breach(method, sentence.format(move=quoted(move)))
