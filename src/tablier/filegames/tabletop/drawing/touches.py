"""A move is made by touching what it names. One that names nothing gets a button.

A draft is the spots touched so far. Things of one zone may be touched in any order.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from tablier.filegames.tabletop.drawing.stills import Target
from tablier.filegames.tabletop.model.shapes import COORDINATE

Chosen = tuple[str, ...]
Step = tuple[Target, ...]  # any one of these will do
MOST_DRAFTS = 3000


@lru_cache(maxsize=64)
def _finder(spots: frozenset[str], others: frozenset[str]) -> re.Pattern[str]:
    """Names are whole words of a move; but a board's `a1` is also found in `a1xb2`."""
    patterns = [
        rf"{word}(?![0-9])"
        if word in spots and COORDINATE.fullmatch(word)
        else rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])"
        for word in sorted(spots | others, key=lambda word: (-len(word), word))
    ]
    return re.compile("|".join(patterns) or "(?!)")


class Routes:
    """The touches that make each of a seat's moves."""

    def __init__(self, targets: Sequence[Target], seat: int, tokens: Iterable[str]) -> None:
        self.targets = {target.spot: target for target in targets}
        named: dict[str, list[Target]] = {}
        for target in targets:
            named.setdefault(target.word, []).append(target)
        self._named = {word: _nearest(some, seat) for word, some in named.items()}
        on_board = frozenset(target.word for target in targets if target.zone is None)
        self._finder = _finder(on_board, frozenset(named))
        self.steps = {token: self._steps(token) for token in tokens}
        drafts = sum(
            math.prod(2 ** len(step) for step in {*steps} if step[0].zone)
            for steps in self.steps.values()
            if len(steps) > 1
        )
        self._free = drafts <= MOST_DRAFTS  # or else things are touched as the move lists them

    def _steps(self, token: str) -> list[Step]:
        steps: list[Step] = []
        for word in self._finder.findall(token):
            step = self._named[word]
            if step[0].zone is None or steps.count(step) < len(step):
                steps.append(step)
        if not steps and len(token) == 1:  # a column's letter: any of its spots will do
            board = [each for each in self.targets.values() if each.zone is None]
            column = [each for each in board if each.word[0] == token]
            step = tuple(each for each in column if COORDINATE.fullmatch(each.word))
            return [step] if step else []
        # In `take 7h discard`, the card has said which zone.
        zones = {target.zone for step in steps for target in step}
        return [step for step in steps if step[0].spot not in zones]

    def is_for_a_zone(self, token: str) -> bool:
        """Return whether a move names only a whole zone. That is not obvious: it needs a button."""
        return [step[0].within is not None for step in self.steps[token]] == [True]

    def left(self, token: str, chosen: Chosen) -> list[Step] | None:
        """Return the steps that a move still needs, or None if those touches lead elsewhere."""
        steps = self.steps[token][:]
        for spot in chosen:
            found = (step for step in self._open(steps) if self.targets[spot] in step)
            if (step := next(found, None)) is None:
                return None
            steps.remove(step)
        return steps

    def following(self, steps: Sequence[Step], chosen: Chosen) -> list[str]:
        """Return the spots that may be touched next."""
        found = []
        for step in self._open(steps):
            spots = [each.spot for each in step if each.zone is None or each.spot not in chosen]
            found += spots if self._free or len(steps) + len(chosen) == 1 else spots[:1]
        return [*dict.fromkeys(found)]

    def _open(self, steps: Sequence[Step]) -> Sequence[Step]:
        if not (steps and steps[0][0].zone and self._free):
            return steps[:1]
        return [*next(groupby(steps, key=lambda step: step[0].zone))[1]]

    def after(self, chosen: Chosen, spot: str) -> Chosen:
        """Return the draft after a touch: the same one in whatever order a zone was touched."""
        runs = groupby([*chosen, spot], key=lambda each: self.targets[each].zone)
        return tuple(e for zone, run in runs for e in (sorted(run) if zone and self._free else run))

    def without(self, chosen: Chosen) -> dict[str, Chosen | None]:
        """Return the spots that a second touch lets go, and the draft that each leaves."""
        if not chosen:
            return {}
        zone, first = self.targets[chosen[-1]].zone, len(chosen) - 1
        while zone and self._free and first and self.targets[chosen[first - 1]].zone == zone:
            first -= 1
        return {
            chosen[at]: chosen[:at] + chosen[at + 1 :] or None for at in range(first, len(chosen))
        }


def _nearest(targets: Sequence[Target], seat: int) -> Step:
    """Of things with one name, a move means the mover's own, then nobody's, then a rival's."""
    for owner in (seat, None):
        if found := [target for target in targets if target.seat == owner]:
            return tuple(found)
    return tuple(targets)
