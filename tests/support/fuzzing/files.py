"""Targets that are files with a checksum: weights, checkpoints, endgame tables and journals.

Damage that leaves the checksum wrong must be noticed. Most cases mend it, to reach what lies
behind. No reader can then know the right numbers, but none may crash on the wrong ones.
"""

import io
import json
import shlex
import warnings
import zlib
from array import array
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import tablier
from tablier.bots.levels import LEVELS, LevelBot
from tablier.cli.main import tablier as commands
from tablier.search.endgames import files
from tablier.search.network import weights
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.fuzzing import mutating
from support.fuzzing.texts import played_on, some_choice

UNMENDED = 0.2
SMALL = "ticgotac -o size=3 --jobs 1"
RUNS = [
    f"match {SMALL} random random random --games 2 --seed 1",
    f"playtest {SMALL} --bot random --games 6 --openings 0 --proof 0 --seed 1",
    f"solve {SMALL} --position 'P.p/B../.bb d 3,3 3,2' --nodes 200",
]
_numbers = count()  # a level remembers a file by its name and date


def _sealed(data):
    return data + zlib.crc32(data).to_bytes(4, "little")


def _command(line):
    """Return what a command prints. A warning from NumPy means that it computes nonsense."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(out), redirect_stderr(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        commands.main(shlex.split(line), standalone_mode=False)
    return out.buffer.getvalue()


def _arrays(heading, rng):
    shapes = weights._shapes(heading)
    found = [
        array(kind, [1] * size if kind == "f" else rng.randbytes(size * array(kind).itemsize))
        for kind, size in shapes
    ]
    return weights.Network(heading, *found)


def network(case):
    rng, state = case.rng, some_choice(case.rng)
    sound = weights.encoded(_arrays(weights.Heading.of(state.game, rng.choice([32, 96])), rng))
    mark, heading, arrays = sound[:-4].split(b"\n", 2)
    mended = rng.random() > UNMENDED
    if not mended:
        data = mutating.data(sound, rng)
    elif rng.random() < 0.5:
        data = _sealed(b"\n".join([mark, heading, mutating.numbers(arrays, rng)]))
    else:
        data = _sealed(b"\n".join([mark, mutating.document(heading, rng), arrays]))
    path = case.folder / f"{next(_numbers)}.network"
    path.write_bytes(data)
    case.note(state, data[:1200])
    bot = LevelBot(LEVELS["expert"], 1, nodes=60, memory=1, weights=path)
    if chances := case.attempt(bot.chances, state):
        assert mended or data == sound
        assert all(0 <= each <= 1 for each in chances.values())
        assert bot.choose(state) in chances
    path.unlink()


@cache
def _checkpoint(folder):
    _command(f"train {SMALL} --out {folder}/a --rounds 1 --games 2 --nodes 4 --hidden 32 --seed 1")
    return (folder / "a.checkpoint").read_bytes()


def checkpoint(case):
    rng, sound = case.rng, _checkpoint(case.folder)
    notes, arrays = sound[:-4].split(b"\n", 1)
    mended = rng.random() > UNMENDED
    if mended and rng.random() < 0.4:
        arrays = mutating.numbers(arrays, rng)
    elif mended:
        notes = mutating.document(notes, rng)
    data = _sealed(notes + b"\n" + arrays) if mended else mutating.data(sound, rng)
    (case.folder / "a.checkpoint").write_bytes(data)
    case.note(notes, arrays[:20], arrays[-20:])
    # Another plan may be sound, and yet take hours.
    rounds = 2 if notes.partition(b'"heading"')[0] in sound else 1
    if case.attempt(_command, f"train {SMALL} --out {case.folder}/a --rounds {rounds}"):
        assert mended or data == sound
        weights.read(case.folder / "a")


@cache
def _endings():
    """Return a numbering, the bytes of its tables, and some positions in and near them."""
    game = tablier.load("tricala", stones=3)
    numbering = game.strategy().endings()
    values = files.built(numbering, game.opening(), 1).data
    lines = [played_on(game.start(), 60, Random(seed)) for seed in range(6)]
    states = [state for line in lines for state in line.states[6:] if state.player >= 0]
    return numbering, files._heading(numbering, values) + values, states


def tables(case):
    rng, path = case.rng, case.folder / "tables"
    numbering, sound, states = _endings()
    with patch.multiple(files, _loaded={}, path_of=lambda numbering: path):
        mended, data = rng.random() > 0.5, mutating.data(sound, rng)
        if mended:
            heading, values = sound.split(b"\n", 1)
            values = mutating.numbers(values, rng)
            data = b"%s%08x\n%s" % (heading[:-8], zlib.crc32(values), values)
        path.write_bytes(data)
        case.note(state := rng.choice(states), data[:200])
        found = files.cached(numbering)
        assert (found is not None) == (mended or data == sound)
        if found is None:
            return case.refused("They are built again.")
        case.accepted()
        assert solve(state, Budget(2000), 10**6, found).move in [None, *state.legal_moves()]
        assert tablier.bot("master:nodes=500", seed=1).choose(state) in state.legal_moves()


@cache
def _journal(folder, run):
    (folder / "journal").unlink(missing_ok=True)
    printed = _command(f"{run} --json --journal {folder}/journal")
    return printed, (folder / "journal").read_bytes()


def journal(case):
    rng, run = case.rng, case.rng.choice(RUNS)
    printed, sound = _journal(case.folder, run)
    lines, forged = sound.splitlines(), False
    del lines[rng.randint(2, len(lines)) :]
    at = rng.choice([0, *rng.choices(range(1, len(lines)), k=3)])
    if rng.random() < UNMENDED:
        lines[at] = mutating.data(lines[at], rng)
    elif at == 0:  # which has no checksum
        lines[0] = mutating.document(lines[0], rng)
    else:
        body, forged = mutating.document(lines[at].partition(b" ")[2], rng), True
        lines[at] = b"%08x %s" % (zlib.crc32(body), body)
    (case.folder / "journal").write_bytes(b"\n".join(lines) + rng.choice([b"", b"\n"]))
    case.note(run, lines[at])
    if again := case.attempt(_command, f"{run} --json --journal {case.folder}/journal"):
        assert json.loads(again) and (forged or again == printed)
