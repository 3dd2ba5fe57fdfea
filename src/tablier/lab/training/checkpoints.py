"""A course on disk, so that it goes on exactly as if it had never stopped.

A checkpoint is a line of JSON, the model's numbers as little-endian floats, and a CRC-32.
"""

import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.lab.training.course import Course, Plan, Round
from tablier.lab.training.model import Model
from tablier.records import files
from tablier.search.networks import Heading, rows

FORMAT = "tablier-checkpoint 1"


class _Notes(msgspec.Struct):
    format: str
    plan: Plan
    heading: Heading
    steps: int
    curve: list[Round]


def save(path: Path, course: Course) -> None:
    model = course.model
    notes = msgspec.json.encode(
        _Notes(FORMAT, course.plan, model.heading, model.steps, course.curve)
    )
    data = notes + b"\n" + np.append(model.scales, model.state).astype("<f4").tobytes()
    files.save_bytes(path, data + zlib.crc32(data).to_bytes(4, "little"))


def load(path: Path, game: Game[Any]) -> Course:
    """Raises TablierError if the file is no checkpoint of this game."""
    try:
        data = path.read_bytes()
        text, _newline, rest = data[:-4].partition(b"\n")
        notes = msgspec.json.decode(text, type=_Notes)
        if notes.format != FORMAT or zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
            raise ValueError(notes.format)
        scales, state = np.split(
            np.frombuffer(rest, "<f4").astype(np.float32), [len(notes.heading.base)]
        )
        state = state.reshape(3, rows(notes.heading) + 2, notes.heading.hidden)
    except (OSError, ValueError, RecursionError) as error:
        sentence = _(
            "{path} is no checkpoint that this Tablier can read. To start again, add --fresh."
        )
        raise TablierError(sentence.format(path=path)) from error
    model = Model(notes.heading, scales, state, notes.steps)
    if reason := model.network().misfit(game):
        sentence = _("{path} holds other weights. {reason} Choose another --out, or add --fresh.")
        raise TablierError(sentence.format(path=path, reason=reason))
    return Course(game, notes.plan, model, notes.curve)
