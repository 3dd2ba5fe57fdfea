"""Runs a network inside a search. A seat's first layer follows only the inputs that change."""

from array import array
from typing import Any

import cython
from cython.cimports.tablier.search import layers

from tablier.core.board import Board, Features
from tablier.core.evaluation import Refiner
from tablier.search.networks import INPUT_UNIT, WEIGHT_UNIT, Network

OUTPUT_SCALE = 1.0 / (INPUT_UNIT * WEIGHT_UNIT * WEIGHT_UNIT)


def address(numbers: "array[Any]") -> int:
    return numbers.buffer_info()[0]


class Inference(Refiner):
    """For one thread. `wide` uses the processor's wider vectors, if it has any."""

    def __init__(self, network: Network, seats: int, wide: bool = True) -> None:
        self.seats, self.observed, self.terms = seats, network.observed, len(network.scales)
        self.count, self.hidden = network.rows, len(network.last)
        self.features, self.wide = Features(self.count), wide and layers.has_wide()
        sums, seen = network.biases * seats, array("f", bytes(4 * seats * self.count))
        self.memory = network, sums, seen  # what the pointers point into
        self.first = cython.cast(cython.p_short, cython.cast(cython.size_t, address(network.first)))
        self.last = cython.cast(cython.p_short, cython.cast(cython.size_t, address(network.last)))
        self.scales = cython.cast(
            cython.p_float, cython.cast(cython.size_t, address(network.scales))
        )
        self.sums = cython.cast(cython.p_uint, cython.cast(cython.size_t, address(sums)))
        self.seen = cython.cast(cython.p_float, cython.cast(cython.size_t, address(seen)))

    def refine(self, board: Board, amounts: list[float], strengths: list[float]) -> None:
        for seat in range(self.seats):
            self.gather(board, seat, amounts)
            sums, seen = self.sums + seat * self.hidden, self.seen + seat * self.count
            inputs = cython.address(self.features.values[0])
            if self.wide:
                output = layers.wide(
                    sums, seen, inputs, self.count, self.first, self.last, self.hidden
                )
            else:
                output = layers.portable(
                    sums, seen, inputs, self.count, self.first, self.last, self.hidden
                )
            strengths[seat] += OUTPUT_SCALE * output

    def gather(self, board: Board, seat: int, amounts: list[float]) -> None:
        """Write a seat's inputs: its observation, its own terms, and its rivals' together."""
        board.observe(seat, self.features)
        for each in range(self.seats):
            into = cython.address(self.features.values[0]) + self.observed
            into += 0 if each == seat else self.terms
            for term in range(self.terms):
                into[term] += amounts[each * self.terms + term] * self.scales[term]

    def inputs(self, seat: int) -> bytes:
        """Return the inputs of the last judgement, as whole numbers of 16 bits."""
        found = array("h", bytes(2 * self.count))
        into = cython.cast(cython.p_short, cython.cast(cython.size_t, address(found)))
        start = cython.declare(cython.int, range(self.seats)[seat] * self.count)
        for i in range(self.count):
            into[i] = layers.whole(self.seen[start + i])
        return found.tobytes()
