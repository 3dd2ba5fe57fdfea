"""The terms of Tricala's evaluation, for one seat, and the tables of where a sowing can end.

Every term has a weight for each phase and each *wait*: how many seats sow before this one does.
"""

from functools import cache

from tablier.games.tricala.rules.geometry import (
    DIRECTIONS,
    NOWHERE,
    ONWARD,
    STEPS,
    TARGET,
    steps_from,
)

LONGEST = 12  # a larger hand can end nearly anywhere, and is judged as one of this size
MOST = 9

BLOCK = [
    *(f"needs_{count}_captures" for count in range(1, MOST + 1)),
    *(f"has_{count}_stones" for count in range(MOST + 1)),
    *(f"can_take_{count}" for count in range(2, 7)),
    *(f"lacks_{count}_corners" for count in range(1, 4)),
    "winning_capture",
    "winning_corner",
    "targets",
    "reach",
    "corners_in_reach",
    "corners_held",
    "pits",
    "middle_pits",
    "mixed_pits",
    "re_sows",
    "exposed",
]
NEEDS, HAS, CAN_TAKE, LACKS = (
    BLOCK.index(name)
    for name in ("needs_1_captures", "has_0_stones", "can_take_2", "lacks_1_corners")
)
(
    WINNING_CAPTURE,
    WINNING_CORNER,
    TARGETS,
    REACH,
    CORNERS_IN_REACH,
    CORNERS_HELD,
    PITS_HELD,
    MIDDLE_PITS,
    MIXED_PITS,
    RE_SOWS,
    EXPOSED,
    BLOCK_SIZE,
) = range(BLOCK.index("winning_capture"), len(BLOCK) + 1)
NAMES = [
    f"{phase}_wait_{wait}_{name}"
    for wait in range(3)
    for phase in ("play", "setup")
    for name in BLOCK
]


def _next_steps(step: int) -> list[int]:
    if ONWARD[step] != NOWHERE:
        return [ONWARD[step]]
    return [way for way in steps_from(TARGET[step]) if TARGET[way] != step // DIRECTIONS]


@cache
def _last_steps(step: int, stones: int) -> frozenset[int]:
    """Return the steps by which the last stone may fall, if the first falls by this one."""
    if TARGET[step] == NOWHERE or not stones:
        return frozenset()
    if stones == 1:
        return frozenset([step])
    return frozenset().union(*(_last_steps(way, stones - 1) for way in _next_steps(step)))


_LAST = [_last_steps(step, stones) for step in range(STEPS) for stones in range(LONGEST + 1)]
# By `step * (LONGEST + 1) + stones`: the set of pits, and the last step if there is only one.
ENDS = [sum({1 << TARGET[last] for last in lasts}) for lasts in _LAST]
SOLE_LAST = [min(lasts) if len(lasts) == 1 else NOWHERE for lasts in _LAST]
