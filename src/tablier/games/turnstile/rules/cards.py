"""Texas Turnstile's numbers. A card is `4 * rank + suit`, and a set of cards has a bit for each.

    2  3  4  ..  k  a
c   0  4  8     44 48
d   1  5  9     45 49
h   2  6 10     46 50
s   3  7 11     47 51
"""

RANK_LETTERS = "23456789tjqka"
SUIT_LETTERS = "cdhs"
SUITS = len(SUIT_LETTERS)
NAMES = [rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS]
CARD_NAMED = {name: card for card, name in enumerate(NAMES)}
CARDS = len(NAMES)


def _of_suits(letters: str) -> int:
    return sum(1 << card for card, name in enumerate(NAMES) if name[1] in letters)


DECK = _of_suits(SUIT_LETTERS)
CLUBS = _of_suits("c")
RED = _of_suits("dh")

# How many cards each seat is dealt, draws up to, loads and melds; and how many are turned up.
DEALT = CARDS // 2
FULL_HAND = 8
FULL_LOAD = 3
FULL_MELD = 2
SLOTS = 5
TURNS = FULL_HAND - FULL_LOAD - FULL_MELD  # for each seat, in the phase of play
MOST_BURIED = 2 * TURNS

# Action ids. A load, like each of chance's outcomes, is its card.
FIRST_MELD = CARDS
FIRST_DISCARD = FIRST_MELD + CARDS
FIRST_SWAP = FIRST_DISCARD + CARDS  # then 2 * card, plus 1 if the higher meld card leaves
FIRST_COVER = FIRST_SWAP + FULL_MELD * CARDS  # then 5 * card + slot
FOLD = FIRST_COVER + SLOTS * CARDS
ACTIONS = FOLD + 1

PLANES = 25

DEAL, DRAW, LOAD, MELD, FLIP, PLAY, ENDED = range(7)
OUT_OF_CARDS, ROUND_LIMIT = range(2)
# How the last round ended. A fold is FOLDED plus the seat that folded.
NO_ROUND, SHOWDOWN, FOLDED = range(3)

(
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH,
) = range(9)
