"""The terms of Ticgotac's evaluation, for one seat.

A straight line *needs* a placing for each spot that the seat does not yet hold in the line's kind,
and it is *blocked* by each enemy piece on it. Lines that the hand cannot finish do not count.
"""

MOST_NEEDED = 6
MOST_BLOCKERS = 3
NEAR = 4

NAMES = [
    "tempo",
    "captures",
    "captures_late",
    "lead_late",
    "hand",
    "scarcer_kind",
    "pieces",
    "liberties",
    "in_atari",
    "in_atari_exposed",
    "two_liberties",
    "eyes",
    "edge",
    *(
        f"{when}line_needing_{needed}_blocked_{blockers}"
        for when in ("", "moving_")
        for needed in range(1, MOST_NEEDED + 1)
        for blockers in range(MOST_BLOCKERS + 1)
    ),
    *(
        f"{when}weak_blocker_needing_{needed}"
        for when in ("", "moving_")
        for needed in range(1, NEAR + 1)
    ),
    *(
        f"{when}path_needing_{needed}"
        for when in ("", "moving_")
        for needed in range(1, MOST_NEEDED + 1)
    ),
]
(
    TEMPO,
    CAPTURES,
    CAPTURES_LATE,
    LEAD_LATE,
    HAND,
    SCARCER_KIND,
    PIECES,
    LIBERTIES,
    IN_ATARI,
    IN_ATARI_EXPOSED,
    TWO_LIBERTIES,
    EYES,
    EDGE,
    LINES,
) = range(14)
WEAK_BLOCKERS = LINES + 2 * MOST_NEEDED * (MOST_BLOCKERS + 1)
PATHS = WEAK_BLOCKERS + 2 * NEAR
