"""The policy's weights: a line that says what they are, then 16-bit numbers, little-endian.

There is a row of hidden units for each term, and then one of the weights from those to the output.
"""

import sys
from array import array
from functools import cache
from pathlib import Path

from tablier.games.turnstile.bot.policy_terms import COUNT

PATH = Path(__file__).with_name("round.policy")
HIDDEN = 64  # also in policy.pxd
UNIT, LARGEST = 256, 2  # the whole number that stands for 1, and a bound that keeps sums in range
HEADING = f"tablier-turnstile-policy 1 {COUNT} {HIDDEN}\n".encode()


@cache
def shipped() -> "array[int]":
    data = PATH.read_bytes()
    if not data.startswith(HEADING) or len(data) != len(HEADING) + 2 * HIDDEN * (COUNT + 1):
        raise ValueError(f"{PATH} does not suit the policy's terms")
    weights = array("h", data[len(HEADING) :])
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
