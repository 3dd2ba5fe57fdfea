"""Who can be to act, beside the seats, which count from 0."""

CHANCE = -1
OVER = -2
