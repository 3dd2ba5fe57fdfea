"""The scale of a search's scores: log-odds, in whole units, with proved results far outside."""

UNIT = 400
SUREST = 15 * UNIT  # no judgement goes further
FEARED = 20 * UNIT  # a rival would win, were it that rival's turn
PROVED = 20_000  # beyond this a result is certain
WIN = 30_000  # less the moves until it

EXTENSION = 8  # the most forcing moves followed past the horizon
GLANCE = -EXTENSION  # a depth at which none is
