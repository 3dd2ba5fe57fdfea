"""A course on disk, so that it goes on exactly as if it had never stopped.

A checkpoint is a line of JSON, the model's and the samples' arrays, little-endian, and a CRC-32.
"""

import math
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.lab.training.model import (
    AVERAGE,
    LARGEST_WEIGHT,
    MEAN,
    PARTS,
    SPREAD,
    WEIGHTS,
    Layers,
    Model,
)
from tablier.lab.training.run import Course, Round, TrainingPlan
from tablier.lab.training.samples import Samples
from tablier.records import files
from tablier.search.network.weights import Heading

FORMAT = "tablier-checkpoint 1"

Count = Annotated[int, msgspec.Meta(ge=0, le=2**40)]


class _Notes(msgspec.Struct):
    format: str
    plan: TrainingPlan
    heading: Heading
    steps: Count
    curve: list[Round]
    positions: Count
    inputs: Count

    def layout(self) -> list[tuple[str, tuple[int, ...]]]:
        """Return each array's type and shape."""
        size = sum(map(math.prod, Layers.shapes(self.heading)))
        model = [("<f4", (self.heading.inputs,)), ("<f4", (len(PARTS), size))]
        by_seat = "<f4", (self.positions, self.heading.seats)
        return [*model, ("<i4", (self.positions,)), ("<i2", (self.inputs, 2)), by_seat, by_seat]


def save(path: Path, course: Course) -> None:
    model, kept = course.model, course.samples
    notes = _Notes(
        FORMAT, course.plan, model.heading, model.steps, course.curve, len(kept), len(kept.inputs)
    )
    arrays = model.scales, model.state, kept.sizes, kept.inputs, kept.base, kept.targets
    data = bytearray(msgspec.json.encode(notes) + b"\n")
    for each, (kind, _shape) in zip(arrays, notes.layout(), strict=True):
        data += np.ascontiguousarray(each, kind).data
    data += zlib.crc32(data).to_bytes(4, "little")
    files.save_bytes(path, data)


def load(path: Path, game: Game[Any]) -> Course:
    """Raises TablierError if the file is no checkpoint of this game."""
    try:
        notes, (scales, state, *arrays) = _decoded(path.read_bytes())
        samples = Samples(*arrays)
        numbers = samples.inputs[:, 0].view(np.uint16)
        if (samples.sizes < 0).any() or samples.sizes.sum() != len(numbers):
            raise ValueError("the sizes do not add up")
        if (numbers >= notes.heading.inputs).any():
            raise ValueError("there is no such input")
        weights, scores = state[[WEIGHTS, AVERAGE]], [each.score or 0 for each in notes.curve]
        others = scales, state[MEAN], samples.base, samples.targets, [*notes.heading.base.values()]
        if not (
            _within(-LARGEST_WEIGHT - 1, LARGEST_WEIGHT + 1, weights)
            and _within(0, 1e12, state[SPREAD])
            and _within(-1, 2, scores)
            and _within(-1e6, 1e6, *others)
            and 0 <= notes.plan.seed < 2**64
        ):
            raise ValueError("no training gives such numbers")
    except (OSError, ValueError, RecursionError) as error:
        sentence = _(
            "{path} is no checkpoint that this Tablier can read. To start again, add --fresh."
        )
        raise TablierError(sentence.format(path=path)) from error
    if reason := notes.heading.misfit(game):
        sentence = _("{path} holds other weights. {reason} Choose another --out, or add --fresh.")
        raise TablierError(sentence.format(path=path, reason=reason))
    model = Model(notes.heading, scales, state, notes.steps)
    return Course(game, notes.plan, model, samples, notes.curve)


def _within(low: float, high: float, *parts: ArrayLike) -> bool:
    return all(np.greater(high, each).all() and np.less_equal(low, each).all() for each in parts)


def _decoded(data: bytes) -> tuple[_Notes, list[NDArray[Any]]]:
    start, arrays = data.index(b"\n") + 1, []
    notes = msgspec.json.decode(data[:start], type=_Notes)
    if notes.format != FORMAT or zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
        raise ValueError(notes.format)
    for kind, shape in notes.layout():
        stored = np.frombuffer(data, kind, math.prod(shape), start).reshape(shape)
        arrays.append(stored.astype(kind[1:]))
        start += stored.nbytes
    return notes, arrays
