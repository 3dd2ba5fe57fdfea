"""Runs a network inside a search. Each viewpoint's first layer follows the inputs that change."""

from array import array
from typing import Any

import cython
from cython.cimports.tablier.search.network import layers

from tablier.core.board import Board, Features
from tablier.core.evaluation import Evaluation, Refiner
from tablier.search.network.weights import HIDDEN_UNIT, WEIGHT_UNIT, Network

OUTPUT_SCALE = 1.0 / (HIDDEN_UNIT * WEIGHT_UNIT * WEIGHT_UNIT)


def address(numbers: "array[Any]") -> Any:
    return cython.cast(cython.p_void, cython.cast(cython.size_t, numbers.buffer_info()[0]))


class Inference(Refiner):
    """For one thread. `wide` uses the processor's wider vectors, if it has any."""

    net: Any  # the struct in layers.pxd
    units: list[int]  # the second layer, before it is rectified
    viewer: int  # of the last judgement

    def __init__(self, network: Network, wide: bool = True) -> None:
        heading, count = network.heading, network.heading.inputs
        self.seats, self.described, self.terms = heading.seats, heading.described, len(heading.base)
        self.features, self.wide = Features(count), wide and layers.has_wide()
        self.observation = Features(heading.observed)
        sums = array("I", bytes(4 * heading.seats * heading.hidden))
        seen = array("f", bytes(4 * heading.seats * count))
        changed = array("i", bytes(8 * (count + 1)))
        self.memory = network, sums, seen, changed  # what the pointers point into
        self.net.count, self.net.hidden = count, heading.hidden
        self.net.scales = cython.cast(cython.p_float, address(network.scales))
        self.net.first = cython.cast(cython.p_short, address(network.first))
        self.net.second = cython.cast(cython.p_short, address(network.second))
        self.net.biases = cython.cast(cython.p_int, address(network.biases))
        self.net.changed = cython.cast(cython.p_int, address(changed))
        self.last = cython.cast(cython.p_short, address(network.last))
        self.sums = cython.cast(cython.p_uint, address(sums))
        self.seen = cython.cast(cython.p_float, address(seen))

    def refine(self, evaluation: Evaluation, board: Board) -> None:
        self.gather(evaluation, board)
        sums = self.sums + self.viewer * self.net.hidden
        seen = self.seen + self.viewer * self.net.count
        if self.wide:
            layers.wide(cython.address(self.net), sums, seen, self.features.values, self.units)
        else:
            layers.portable(cython.address(self.net), sums, seen, self.features.values, self.units)
        for place in range(self.seats):
            output = layers.output(self.last + place * layers.SECOND, self.units, self.wide)
            evaluation.strengths[self.seat_at(place)] += OUTPUT_SCALE * output

    def seat_at(self, place: int) -> int:
        """Return the seat that is so many places after the viewer."""
        return self.viewer + place - (self.seats if self.viewer + place >= self.seats else 0)

    def gather(self, evaluation: Evaluation, board: Board) -> None:
        """Judge the board, and write the inputs in the order that `Heading.inputs` gives."""
        self.viewer = evaluation.viewpoint(board)
        for place in range(self.seats):
            first = self.described + self.seats * self.observation.size + place * self.terms
            evaluation.noting[self.seat_at(place)] = cython.address(self.features.values[first])
        evaluation.judge(board)
        for seat in range(self.seats):
            evaluation.noting[seat] = cython.NULL
        if self.described:
            evaluation.describe(board, self.viewer, self.features)
        else:
            self.observe(board)
        self.features.flag(self.net.count - 1)

    def observe(self, board: Board) -> None:
        for place in range(self.seats):
            board.observe(self.seat_at(place), self.observation)
            for i in range(self.observation.size):
                self.features.values[place * self.observation.size + i] = self.observation.values[i]
                self.observation.values[i] = 0
        self.features.put(self.net.count - 2, board.player < 0, 1)

    def inputs(self) -> bytes:
        """Return the last judgement's inputs but for zeros: a number and a value, 16 bits each."""
        found, count = array("h", bytes(4 * self.net.count)), cython.declare(cython.int, 0)
        into = cython.cast(cython.p_short, address(found))
        for i in range(self.net.count):
            value = layers.whole(self.seen[self.viewer * self.net.count + i] * self.net.scales[i])
            if value:
                into[count], into[count + 1] = i, value
                count += 2
        return found[:count].tobytes()
