"""The terms by which `policy` weighs a move. Each is a row of a small table, and counts once.

A card's *risk* grows with the cards of its rank that the rival may hold. The *rest* is what stays
in hand. A *stage* is the first turn of play, the second, the last but one, or the last word.
"""

from itertools import product
from math import prod

RANKS, RISKS, STAGES, ROLES = 13, 7, 4, 4
# Each table's sides. A name gives them in order.
_SHAPES = {
    # A load. A card's role is to be spare, to match the planned meld, or to be in it: odd or pair.
    "load_role_rank": (ROLES, RANKS),
    "load_role_held_loaded": (ROLES, 3, 3),
    "load_role_risk": (ROLES, RISKS),
    "load_place_role": (3, ROLES),
    "load_place_held_loaded": (3, 3, 3),
    "load_flushing_melded_suited": (2, 2, 6),
    "load_flushing_loaded": (2, 3),
    "load_colour": (6,),
    # A meld. What is shown is the seat's load, or the board if that is face up.
    "meld_pair_rank": (RANKS,),
    "meld_pair_shown_rest": (3, 3),
    "meld_card_helped_rank": (2, RANKS),
    "meld_card_shown_rest": (3, 3),
    "meld_card_risk": (RISKS,),
    "meld_suited_shown_rest": (4, 4),
    "meld_run": (6,),
    "meld_rest_paired_matching": (2, 3),
    "meld_rest_red": (4,),
    # What a turn of play leaves.
    "play_stage_board_own": (STAGES, 4, 7),
    "play_stage_pair_matching": (STAGES, 2, 3),
    "play_deciding_rank": (RANKS,),
    "play_meld_rank": (RANKS,),
    "play_last_suited_melded": (2, 3, 3),
    "play_rest_pair_matching": (2, 2, 3),
    "play_rest_matching_board": (2, 3),
    "play_rest_paired_mixed": (2, 2),
    "play_rest_rank": (RANKS,),
    "play_rest_suited_shown": (3, 3),
    "play_rest_run": (2, 6),
    "play_half_losses": (STAGES,),
    # How it gets there. A covered card is the seat's own, the rival's load, or the rival's cover.
    "swap_stage": (STAGES,),
    "cover_stage_whose": (STAGES, 3),
    "cover_whose_risk": (3, RISKS),
    "cover_whose_height": (3, 4),
    "cover_with_risk": (RISKS,),
}
NAMES = [
    "_".join([table, *map(str, row)])
    for table, sides in _SHAPES.items()
    for row in product(*map(range, sides))
]
_SIZES = [prod(sides) for sides in _SHAPES.values()]
(
    LOAD_RANK,
    LOAD_ALIKE,
    LOAD_RISK,
    LOAD_ROLE,
    LOAD_PLACE,
    LOAD_SUITED,
    LOAD_FLUSHING,
    LOAD_COLOUR,
    PAIR_RANK,
    PAIR_ALIKE,
    CARD_RANK,
    CARD_ALIKE,
    CARD_RISK,
    MELD_SUITED,
    MELD_RUN,
    MELD_REST,
    MELD_COLOURS,
    CATEGORIES,
    MATCHING,
    DECIDING,
    MELD_RANK,
    SUITED,
    REST_MATCHING,
    REST_ON_BOARD,
    REST_PAIRED,
    REST_RANK,
    REST_SUITED,
    REST_RUN,
    HALF_LOSSES,
    SWAP,
    COVER,
    COVERED_RISK,
    COVERED_HEIGHT,
    COVER_RISK,
) = (sum(_SIZES[:table]) for table in range(len(_SIZES)))
