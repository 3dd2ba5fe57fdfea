"""The words of a guesser's notes on a round.

PLAYS has a byte for each of the round's turns of play, the latest lowest: 64 times its kind, plus
the card that it laid or threw out, or UNSEEN. After a fold, COLLECTED has cards that were on the
table, and the next two words have how many cards each seat KEPT in hand.
"""

PLAYS, COLLECTED, KEPT = range(3)
COVERED, SWAPPED, DISCARDED = range(1, 4)
UNSEEN = 63
