"""An observation's layout, fitted to the views that a survey's games have shown."""

import math
from collections.abc import Iterable
from typing import Any

from tablier.filegames.rules.values import Values, leaves

MOST_FEATURES = 16384  # `MAX_FEATURES` in core/board.pxd
MOST_KINDS = 12  # a place that holds more different numbers than this gets one, scaled


class ObservationLayout:
    """Turns a seat's view into numbers: a flag for the seat, then each place in the attributes.

    A place gets a flag for each value that it held in the views shown, and for "another".
    """

    def __init__(self, seats: int, views: Iterable[Values]) -> None:
        seen: dict[tuple[object, ...], dict[Any, None]] = {}
        for view in views:
            for path, value in leaves(view):
                seen.setdefault(path, {})[value] = None
        self.size = seats
        self._flags: dict[tuple[object, ...], tuple[dict[Any, int], int]] = {}
        self._scales: dict[tuple[object, ...], tuple[int, float, float]] = {}
        for path, found in seen.items():
            numbers = [each for each in found if _is_amount(each)]
            scaled = len(numbers) > MOST_KINDS
            kinds = [each for each in found if not (scaled and _is_amount(each))]
            if self.size + len(kinds) + 1 > MOST_FEATURES:
                break
            last = self.size + len(kinds)
            self._flags[path] = {each: self.size + at for at, each in enumerate(kinds)}, last
            if scaled:
                self._scales[path] = last, min(numbers), max(numbers)
            self.size = last + 1

    def numbers(self, view: Values, seat: int) -> tuple[float, ...]:
        found = [0.0] * self.size
        found[seat] = 1
        for path, value in leaves(view):
            if path in self._scales and _is_amount(value):
                at, least, most = self._scales[path]
                # The values that were seen take the middle half, which leaves room for others.
                found[at] = min(max(0.25 + (value - least) / (most - least) / 2, 0), 1)
            elif path in self._flags:
                kinds, other = self._flags[path]
                found[kinds.get(value, other)] = 1
        return tuple(found)


def _is_amount(value: object) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))
