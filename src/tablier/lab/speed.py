"""Measures how fast `mcts` plays a game, in CPU time and with its set-up included."""

from dataclasses import dataclass
from time import process_time
from typing import Any

from tablier.bots.specs import bot
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.state import State

SIMULATIONS = 1000
SAMPLED_GAMES = 400


@dataclass(frozen=True)
class Speed:
    simulations: float  # a second
    mean_length: float  # of a random game from the first choice, chance's moves included

    @property
    def moves(self) -> float:
        return self.simulations * self.mean_length


def first_choice(game: Game[Any]) -> State[Any]:
    """Return the first state of a seeded game in which a seat has more than one move."""
    board, rng = game.opening(), Rng(1)
    while board.player == CHANCE or len(board.actions()) == 1:
        board = board.after(board.random_action(rng))
    return State(game, board)


def mean_length(state: State[Any]) -> float:
    rng, moves = Rng(2), 0
    for _ in range(SAMPLED_GAMES):
        board = state.board()
        while board.player != OVER:
            board, moves = board.after(board.random_action(rng)), moves + 1
    return moves / SAMPLED_GAMES


def simulations_a_second(state: State[Any], seconds: float) -> float:
    """Time `choose`, at 1,000 simulations a call, for about this long."""
    player, calls, start = bot(f"mcts:simulations={SIMULATIONS}", seed=3), 0, process_time()
    while (spent := process_time() - start) < seconds:
        player.choose(state)
        calls += 1
    return calls * SIMULATIONS / spent


def measure(game: Game[Any], seconds: float) -> Speed:
    state = first_choice(game)
    return Speed(simulations_a_second(state, seconds), mean_length(state))
