"""The scale of a search's scores: log-odds, in whole units, with proved results far outside."""

UNIT = 400
SUREST = 15 * UNIT  # no judgement goes further
FEARED = 20 * UNIT  # a rival would win, were it that rival's turn
PROVED = 20_000  # beyond this a result is certain
WIN = 30_000  # less the moves until it

EXTENSION = 8  # the most forcing moves followed past the horizon
GLANCE = -EXTENSION  # a depth at which none is

UNKNOWN = 1000  # what endgame tables say of a position that they do not hold
TABLED = 19_000  # a win that they promise, less its layer and its turns

# The prover's verdicts, after the numbers of turns in which a win is forced.
BY_TABLES, NOT_YET, NEVER = range(200, 203)

GRACE = 150  # max-n: nodes past the budget for a first look at a move, so that its turn is finished
GLANCED_WORLDS = 4  # at depth 0; each further depth doubles them
