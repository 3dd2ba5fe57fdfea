"""Finds the clearly best move in a position with dice or cards, if there is one.

Moves that are as good as the best, such as equal cards of two suits, are all right. Every other
must trail them by a wide margin, so that no move is a matter of opinion.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tablier.bots.levels import LEVELS, LevelBot
from tablier.coach.exercises.puzzles import Moves, Puzzle, after
from tablier.core.guessing import Guesser
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State
from tablier.search.parts.peek import is_settled

# In winning chances. What a rival holds is a guess, so hidden cards call for more.
MARGIN, HIDDEN_MARGIN = 0.04, 0.10
AS_GOOD = 0.01
GLANCE_NODES, SEARCH_NODES, CONFIRMING_NODES = 300, 4000, 100_000
EVEN_DEALS = 1500
MOST_RIGHT = 1 / 3  # of the moves, if several are right


def clear_best(start: State[Any], intro: Moves, seed: int) -> Puzzle | None:
    """Return the puzzle after the intro, if a short search finds one. It is yet to be confirmed."""
    state, history = after(start, intro), seen_by_solver(start, intro)
    strategy, moves = state.game.strategy(), state.board().actions()
    if strategy:  # this leaves a count, such as a declaration of points, with one move
        moves = strategy.evaluation(strategy.weights()).worthwhile(state.board())
    if len(moves) < 2:
        return None
    glanced = list(_chances(state, history, GLANCE_NODES, derived(seed, 0)).values())
    if glanced[0] - glanced[max(int(MOST_RIGHT * len(glanced)), 1)] < _margin(state) / 2:
        return None
    return _standing_out(start, intro, _chances(state, history, SEARCH_NODES, derived(seed, 1)))


def confirmed(puzzle: Puzzle, seed: int) -> Puzzle | None:
    """Return the puzzle with the chances from a new and much longer search, if that agrees.

    With hidden cards, the answer must also stand out if nothing is read into the rivals' play.
    """
    start, intro, state = puzzle.start, puzzle.intro, puzzle.state
    right = _right_moves(puzzle)
    if state.game.hidden and (chances := by_even_deals(state, derived(seed, 0))):
        worst = min(chance for token, chance in chances.items() if token in right)
        others = max(chance for token, chance in chances.items() if token not in right)
        if worst - others < HIDDEN_MARGIN / 2:
            return None
    chances = _chances(state, seen_by_solver(start, intro), CONFIRMING_NODES, derived(seed, 1))
    found = _standing_out(start, intro, chances)
    return replace(found, missed=puzzle.missed) if found and _right_moves(found) == right else None


def by_even_deals(state: State[Any], seed: int) -> dict[str, float]:
    """Return each move's chance by rollouts, with all deals that fit the view as likely.

    A game with no `Guesser` gets none: its search already deals so.
    """
    strategy, rng, board = state.game.strategy(), Rng(seed), state.board()
    guesser = strategy and strategy.evaluation(strategy.weights())
    if not isinstance(guesser, Guesser):
        return {}
    totals = dict.fromkeys(board.actions(), 0.0)
    for _deal in range(EVEN_DEALS):
        world = board.redealt(state.player, rng)
        for move in totals:
            end = world.after(move)
            while end.player != OVER and not is_settled(guesser, end):
                by_chance = end.player == CHANCE
                end = end.after(
                    end.random_action(rng) if by_chance else guesser.guided_action(end, rng)
                )
            totals[move] += guesser.chances(end)[state.player]
    return {state.move(move): total / EVEN_DEALS for move, total in totals.items()}


def seen_by_solver(start: State[Any], intro: Moves) -> list[str]:
    solver, seen = after(start, intro).player, []
    for token in intro:
        seen.append(start.seen(token, solver))
        start = start.play(token)
    return seen


def _margin(state: State[Any]) -> float:
    return HIDDEN_MARGIN if state.game.hidden else MARGIN


def _chances(state: State[Any], history: Sequence[str], nodes: int, seed: int) -> dict[str, float]:
    return LevelBot(LEVELS["master"], seed, nodes=nodes).chances(state, history)


def _right_moves(puzzle: Puzzle) -> set[str]:
    return {puzzle.line[0], *(way[0] for _turn, way in puzzle.also)}


def _standing_out(start: State[Any], intro: Moves, chances: dict[str, float]) -> Puzzle | None:
    values = list(chances.values())
    right = [token for token, chance in chances.items() if chance >= values[0] - AS_GOOD]
    if len(right) > max(MOST_RIGHT * len(values), 1):
        return None
    second = values[len(right)]
    if values[len(right) - 1] - second < _margin(start):
        return None
    also = tuple((0, (token,)) for token in sorted(right[1:]))
    return Puzzle(start, intro, (right[0],), "best", 0, also, round(values[0], 3), round(second, 3))
