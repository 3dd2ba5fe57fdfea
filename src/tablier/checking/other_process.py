"""Plays lines again in other processes, as workers and tomorrow's replay will.

Each process orders a set of text in its own way, and has its own random numbers. No test within
one process can see what hangs on those.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.state import State

HASH_SEEDS = "1", "2"  # as well as this process's own, which may happen to agree with one
Moves = tuple[str, ...]


def first_difference(game: Game[Any], lines: Sequence[Moves]) -> Moves | None:
    """Return the fewest moves of any line after which another process sees another game."""
    here, found = _traces(game, lines), []
    for hash_seed in HASH_SEEDS:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((game, lines)),
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            check=False,
        )
        if done.returncode:  # it could not even load the game
            return ()
        for moves, ours, theirs in zip(lines, here, pickle.loads(done.stdout), strict=True):
            pairs = enumerate(zip_longest(ours, theirs))
            found += [moves[:ply] for ply, (one, other) in pairs if one != other][:1]
    return min(found, key=len, default=None)


def _traces(game: Game[Any], lines: Sequence[Moves]) -> list[list[object]]:
    return [list(_trace(game.start(), moves)) for moves in lines]


def _trace(state: State[Any], moves: Moves) -> Iterator[object]:
    with suppress(TablierError):  # the trace is then short, and differs
        yield _facts(state)
        for token in moves:
            yield _facts(state := state.play(token))


def _facts(state: State[Any]) -> object:
    game, seat = state.game, max(state.player, 0)
    guess = game.hidden and game.sample(state.view(seat), seat, seed=1).position
    return state.position, state.legal_moves(), state.chances(), guess


if __name__ == "__main__":
    answer, sys.stdout = sys.stdout.buffer, sys.stderr  # the file may write to standard output
    pickle.dump(_traces(*pickle.load(sys.stdin.buffer)), answer)
