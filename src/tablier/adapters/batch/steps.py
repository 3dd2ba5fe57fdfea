"""What a batch returns, and the numbers by which its parts speak to each other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# The kinds of errand. A reply is an opponent's move, which Python has chosen.
START, PLAY, REPLY, GO_ON, SHOW, COPY = range(6)
# When a finished game starts again. In the last case an illegal action loses it, too.
NEVER, AT_ONCE, NEXT_STEP = range(3)
# The columns of a step's *asides*: the caller's seat, the opponent that Python must ask, and the
# ending of a game that has just ended.
LEARNER, AWAITED, ENDING = range(3)
NOBODY, FORFEITED = -1, -2

Rows = NDArray[np.int64]


class Step(NamedTuple):
    """A row for each game. The arrays are the caller's: no later step changes them."""

    observations: NDArray[np.float32]  # of the seat to move
    masks: NDArray[np.bool_]  # its legal actions
    players: NDArray[np.int32]  # which seat that is
    rewards: NDArray[np.float32]  # a column for each seat; 0 unless the game has just ended
    done: NDArray[np.bool_]  # where games restart, the first three then show the next one
