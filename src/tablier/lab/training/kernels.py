"""The loops of training that NumPy has no quick way to do. Their arithmetic is in kernels.pxd.

All arrays are unbroken. Weights and sums are `float32`, and the rest as `Samples` has them.
"""

from typing import Any

import cython
from cython.cimports.tablier.lab.training.kernels import adam, gather, scatter

from tablier.search.network.weights import INPUT_UNIT


def address(array: Any) -> Any:
    if not array.flags.c_contiguous:
        raise ValueError("the array is broken up")
    return cython.cast(cython.p_void, cython.cast(cython.size_t, array.ctypes.data))


def through(
    sums: Any, rows: Any, inputs: Any, starts: Any, part: Any, images: Any, backward: bool
) -> None:
    """Write the first layer's `sums` for `part` of the samples, each input moved to its image.

    If `backward`, add to `rows` the slopes that follow from those of the sums.
    """
    width, count, unit = rows.shape[1], len(part), 1.0 / INPUT_UNIT
    each, weights = cython.cast("float*", address(sums)), cython.cast("float*", address(rows))
    pairs, moved = cython.cast("short*", address(inputs)), cython.cast("int*", address(images))
    firsts = cython.cast("Py_ssize_t*", address(starts))
    chosen = cython.cast("Py_ssize_t*", address(part))
    for place in range(count):
        first = firsts[chosen[place]]
        size = cython.cast(cython.int, firsts[chosen[place] + 1] - first)
        if backward:
            scatter(each + place * width, weights, pairs + 2 * first, size, moved, width, unit)
        else:
            gather(each + place * width, weights, pairs + 2 * first, size, moved, width, unit)


def step(slopes: Any, state: Any, pace: dict[str, float]) -> None:
    """Take one step of Adam, bring the average along, and clear the slopes."""
    size, by, weights = len(slopes), pace, cython.cast("float*", address(state))
    mean, spread, average = weights + size, weights + 2 * size, weights + 3 * size
    adam(cython.cast("float*", address(slopes)), weights, mean, spread, average, size, by)
