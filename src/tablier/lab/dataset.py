"""A bot's games against itself, as arrays to learn from. docs/research.md describes the file."""

import json
import math
import zipfile
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import msgspec
import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike, NDArray

from tablier.bots.bot import Bot
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State
from tablier.lab.openings import opening

FORMAT = 1
OPENING, LUCK, THOUGHT = range(3)  # what a seed is derived for


class WeighedGame(msgspec.Struct):
    """The arrays are in this machine's byte order."""

    actions: bytes  # 32 bits each, with chance's and the random opening's
    first: int  # the ply at which the bot took over
    choices: int  # how many moves it made
    chances: (
        bytes  # floats: for each of those, one for each legal action; NaN if it was not weighed
    )


@dataclass(frozen=True)
class Weighing:
    """A game's number and the seed decide all of it, whichever process plays it."""

    game: Game[Any]
    spec: str
    make: Callable[..., Bot]
    random_plies: int
    seed: int

    def __call__(self, number: int) -> WeighedGame:
        game, seed = self.game, derived(self.seed, number)
        tokens, luck = (
            opening(game, self.random_plies, derived(seed, OPENING)),
            Rng(derived(seed, LUCK)),
        )
        bots = [
            self.make(self.spec, seed=derived(seed, THOUGHT, seat)) for seat in range(game.seats)
        ]
        seen: list[list[str]] = [[] for _bot in bots]
        state, actions, chances, choices = game.start(), array("i"), array("f"), 0
        while state.player != OVER:
            board = state.board()
            if len(actions) < len(tokens):
                action = state.action(tokens[len(actions)])
            elif state.player == CHANCE:
                action = board.random_action(luck)
            else:
                action, weighed = bots[state.player].weighed(state, seen[state.player])
                chances.extend(weighed.get(each, math.nan) for each in board.actions())
                choices += 1
            for seat, moves in enumerate(seen):
                moves.append(game.mask_token(board, game.token(board, action), seat))
            actions.append(action)
            state = State(game, board.after(action))
        return WeighedGame(actions.tobytes(), len(tokens), choices, chances.tobytes())


@dataclass(frozen=True)
class Replayed:
    number: int
    states: list[State[Any]]  # before each of the bot's moves
    actions: list[int]
    end: State[Any]
    chances: bytes

    @classmethod
    def of(cls, game: Game[Any], number: int, played: WeighedGame) -> "Replayed":
        board, states, actions = game.opening(), [], []
        for ply, action in enumerate(array("i", played.actions)):
            if ply >= played.first and board.player != CHANCE:
                states.append(State(game, board))
                actions.append(action)
            board = board.after(action)
        if len(states) != played.choices or board.player != OVER:
            raise ValueError("a game is not whole")
        return cls(number, states, actions, State(game, board), played.chances)

    def masks(self) -> ArrayLike:
        return [state.mask() for state in self.states]

    def spread_chances(self) -> ArrayLike:
        masks = np.array(self.masks(), np.bool_)
        found = np.zeros(masks.shape, np.float32)
        found[masks] = np.frombuffer(self.chances, np.float32)
        return found


def write(
    file: BinaryIO,
    task: Weighing,
    games: Sequence[WeighedGame],
    observation: Callable[[State[Any], int], NDArray[np.float32]],
    rewards: Callable[[State[Any]], list[float]],
) -> None:
    """Write an `.npz`, a game at a time, so that memory holds only the moves and their chances."""
    game, rows = task.game, sum(each.choices for each in games)
    columns: dict[str, tuple[str, tuple[int, ...], Callable[[Replayed], ArrayLike]]] = {
        "observations": (
            "<f4",
            game.observation_shape,
            lambda each: [observation(state, state.player) for state in each.states],
        ),
        "masks": ("|b1", (game.actions,), Replayed.masks),
        "chances": ("<f4", (game.actions,), Replayed.spread_chances),
        "actions": ("<i4", (), lambda each: each.actions),
        "players": ("<i4", (), lambda each: [state.player for state in each.states]),
        "results": ("<f4", (game.seats,), lambda each: [rewards(each.end)] * len(each.states)),
        "games": ("<i4", (), lambda each: [each.number] * len(each.states)),
    }
    about = {"format": FORMAT, "game": game.name, "options": game.options, "seed": task.seed}
    about |= {"rules_version": game.rules_version, "random_plies": task.random_plies}

    def replayed() -> Iterator[Replayed]:
        return (Replayed.of(game, *each) for each in enumerate(games))

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, (kind, shape, values) in columns.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                heading = {"descr": kind, "fortran_order": False, "shape": (rows, *shape)}
                npy.write_array_header_1_0(member, heading)
                for each in replayed():
                    member.write(np.array(values(each), kind).tobytes())
        with archive.open("about.npy", "w") as member:
            npy.write_array(member, np.array(json.dumps(about | {"bot": task.spec})))
