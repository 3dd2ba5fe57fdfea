"""The terms of Texas Turnstile's evaluation, for one seat, between rounds.

A seat's *lives* are the showdowns that it could lose and still play on. Its *spare* cards are those
beyond what its lives need, and pay for folds.
"""

MOST_LIVES = 4

NAMES = [
    "leads",
    "leads_on_last_life",
    "spare",
    "spare_on_last_life",
    "cards_near_limit",
    "ahead_near_limit",
    "safe_at_limit",
    "high_cards",
    "high_cards_on_last_life",
    "pairs",
    "suits",
    "known_to_rival",
    "kept_in_hand",
    *(f"lives_{lives}" for lives in range(MOST_LIVES + 1)),
]
(
    LEADS,
    LEADS_ON_LAST_LIFE,
    SPARE,
    SPARE_ON_LAST_LIFE,
    CARDS_NEAR_LIMIT,
    AHEAD_NEAR_LIMIT,
    SAFE_AT_LIMIT,
    HIGH_CARDS,
    HIGH_CARDS_ON_LAST_LIFE,
    PAIRS,
    SUITED,
    KNOWN_TO_RIVAL,
    KEPT_IN_HAND,
    LIVES,
) = range(14)
