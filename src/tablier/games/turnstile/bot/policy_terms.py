"""The terms that the policy's network sees of a move. Each is a row of a small table.

The *rest* is what stays in hand. A *stage* is the first turn of play, the second, the last but one,
or the last word. A rank's *risk* grows with the cards of it that the rival may hold, and its
*sign* is what the rival has done with it this round: nothing, loaded one, loaded more, covered
with it, loaded and covered with it, or buried it.
"""

from math import prod

RANKS, RISKS, STAGES, ROLES, SIGNS, HEIGHTS = 13, 7, 4, 4, 6, 5
# Each table's sides. A name gives them in order.
_SHAPES = {
    # What all of a decision's moves share. A moment is a load, the meld, or a turn of play.
    "moment_flipping_first": (10, 2),
    "moment_leading": (10, 2),
    "rival_hidden": (9,),
    "rival_covers_stage": (4, STAGES),
    "rival_risk_of_rank": (RANKS, 3),
    # What a load or a meld leaves: for each rank and suit, the cards melded, in hand and shown.
    "kept_phase_melded_held_shown_height": (3, 3, 4, 3, HEIGHTS),
    "kept_phase_melded_held_shown_risk": (3, 2, 3, 2, RISKS),
    "kept_suit_phase_melded_held_shown": (3, 3, 6, 4),
    # For each rank and suit on top after a turn of play. The rival wins by it with no more cards of
    # it, by one, or by two.
    "top_stage_count_melded_rest_sign": (STAGES, 3, 3, 2, SIGNS),
    "top_late_beaten_sign_risk": (2, 3, SIGNS, RISKS),
    "top_count_melded_signed_rank": (2, 2, 2, RANKS),
    "top_suit_late_count_melded_rest_laid": (2, 4, 3, 3, 4),
    "top_late_run": (2, 6),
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
    # How it gets there. A covered card is the seat's own, the rival's load, or the rival's cover.
    "swap_stage": (STAGES,),
    "cover_stage_whose": (STAGES, 3),
    "cover_whose_risk": (3, RISKS),
    "cover_whose_height": (3, 4),
    "cover_with_risk": (RISKS,),
}
_SIZES = [prod(sides) for sides in _SHAPES.values()]
COUNT = sum(_SIZES)
(
    MOMENT,
    LEADING,
    RIVAL_HIDDEN,
    RIVAL_COVERS,
    RIVAL_RISK,
    KEPT_HEIGHT,
    KEPT_RISK,
    KEPT_SUIT,
    TOP_SIGN,
    TOP_BEATEN,
    TOP_RANK,
    TOP_SUIT,
    TOP_RUN,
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
    SWAP,
    COVER,
    COVERED_RISK,
    COVERED_HEIGHT,
    COVER_RISK,
) = (sum(_SIZES[:table]) for table in range(len(_SIZES)))
