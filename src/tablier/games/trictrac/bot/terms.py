"""The terms of Trictrac's evaluation, for one seat.

The *roller* is about to throw, and the other side *waits*. A side's *pips in hand* are those that
it can play before a jan must break. The *worth* of a position is the sum of its lasting terms.
"""

from tablier.games.trictrac.rules.geometry import COIN, GRAND_JAN, HOLE, OFF, OPPOSING_COIN

# How far a side has come in this setting.
STAGES = ["opening", "coinless", "building", "filling", "full", "broken", "leaving", "returned"]
OPENING, COINLESS, BUILDING, FILLING, FULL, BROKEN, LEAVING, RETURNED = range(len(STAGES))
STAGE_COUNT = len(STAGES)
DEPTHS = ["held", "made", "spare", "heap"]  # a point's first, second, third and later checkers
DEPTH_COUNT = len(DEPTHS)
ROLES = ["waiting", "rolling"]
MOST_LACKING = 8
HAND_STEPS, HAND_PIPS = 9, 7  # pips in hand are graded in this many steps of this size
NEEDS = 3  # points are weighed apart when one hole is needed, two, or more
MOST_NEEDING = 2  # beyond this many holes, a smooth curve will do

NAMES: list[str] = []


def _terms(*names: str) -> int:
    """Name some more terms, and return the number of the first."""
    NAMES.extend(names)
    return len(NAMES) - len(names)


def _by_role(name: str) -> int:
    return _terms(*(f"{role}_{name}" for role in ROLES))


def _by_stage(name: str) -> int:
    return _terms(*(f"{stage}_{name}" for stage in STAGES))


def _hand(jan: str, *states: str) -> int:
    steps = range(HAND_STEPS)
    return _terms(*(f"{jan}_{state}_pips_{HAND_PIPS * n}" for state in states for n in steps))


def _lacking(jan: str) -> int:
    return _terms(*(f"{jan}_lacking_{count}" for count in range(MOST_LACKING + 1)))


# The score, as it is expected to stand after the coming roll.
LEAD = _terms("lead_in_holes")
NEEDING = _terms(*(f"needing_{holes}_holes" for holes in range(MOST_NEEDING + 1)))
SURE_WIN = _by_role("sureness_of_winning_at_once")
SCORE = _terms(
    *(
        f"{points}_points{flag}_needing_{need}"
        for need in ("one", "two", "more")
        for flag in ("", "_bredouille")
        for points in range(2, HOLE, 2)
    )
)

# Each side's next roll.
TEMPO = _terms("tempo")
GAIN = _by_role("gain")
GIFT = _by_role("gift")
HOLE_CHANCE = _by_role("chance_of_a_hole")
DOUBLE_CHANCE = _by_role("chance_of_a_double_hole")
LAST_GAIN = _by_role("gain_needing_one")

# What lasts until someone goes.
FULL_CHANCE = _by_role("chance_of_a_full_jan")
STUCK = _by_role("helpless_dice")
COIN_CHANCE = _by_role("chance_of_the_coin")
COIN_REPLY = _by_role("chance_of_the_second_coin")
COIN_ALONE = _by_role("coin_alone")
OWN_POINTS = _terms(
    *(
        f"{when}_{depth}_{point}"
        for when in ("early", "middle", "late")
        for point in range(1, COIN + 1)
        for depth in DEPTHS
    )
)
FAR_POINTS = _terms(
    *(f"{depth}_{point}" for point in range(OPPOSING_COIN + 1, OFF) for depth in DEPTHS[:3])
)
PETIT_LACKING, PETIT_HAND = _lacking("petit_jan"), _hand("petit_jan", "near")
GRAND_LACKING, GRAND_HAND = _lacking("grand_jan"), _hand("grand_jan", "full", "near", "far")
RETURN_LACKING, RETURN_HAND = _lacking("retour"), _hand("retour", "near")
# For each point of the grand jan that is not made: the checkers that could still come to it beyond
# those that must, and the points a die away with a checker to spare.
GAP_MARGIN = _terms(
    *(f"gap_{at}_margin_{n}" for at in range(GRAND_JAN, COIN + 1) for n in range(3))
)
GAP_BUILDERS = _terms(*(f"{gap}_gap_builders_{n}" for gap in ("empty", "half") for n in range(4)))
MEETING = _terms(*(f"rolling_{one}_against_{other}" for one in STAGES for other in STAGES))
PIPS = _by_stage("pips_played")
AHEAD = _by_stage("pips_ahead")
PASSAGES = _by_stage("passages")
PETIT_BLOTS = _by_stage("rival_and_blots_in_petit_jan")
GRAND_BLOTS = _by_stage("rival_and_blots_in_grand_jan")
SHELTERED = _terms("blots_behind_walls")
OUTLASTING = _by_role("outlasting_a_full_jan")
BORNE_OFF = _terms("borne_off")
FIRST_OFF = _by_role("lead_in_bearing_off")

# A side that wins a hole may go, so a bad position costs it less the nearer it is to one.
ESCAPE = _by_role("escape_at_once")
LATER_ESCAPE = _terms(*(f"escape_from_{points}_points" for points in range(2, HOLE, 2)))
LAST_WORTH = _terms(*(f"worth_needing_{need}" for need in ("one", "two")))
