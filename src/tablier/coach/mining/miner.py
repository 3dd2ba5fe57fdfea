"""Mines puzzles from games between the levels. Every search counts nodes, so a seed repeats."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from tablier.bots.levels import LEVELS, LevelBot
from tablier.coach.exercises.puzzles import GRADES, Moves, Puzzle
from tablier.coach.mining.clear_best import clear_best, confirmed, seen_by_solver
from tablier.coach.mining.forced_wins import forced_win
from tablier.core.game import Game
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move, derived
from tablier.core.state import State
from tablier.search.parts.peek import is_settled

PLAYERS = ("casual", "club", "expert")
GRADERS, TRIES = ("novice", "casual", "club", "expert"), 5
LEVEL_NODES = 20_000
LAST_TURNS = 24  # of a game, where forced wins are looked for
MOST_TURNS = 4
FEWEST_CHOICES = 6  # of first moves in a forced win, or guessing would do
MOST_AT_ONCE, OVERLOOKED = 6, 0.3  # for wins in one turn
RECALLED = 6  # the fewest moves in an intro with hidden cards, where they are evidence
# Games for each puzzle asked for. After the first number, a grade's share grows by one
# every PATIENCE games, so that a rare grade does not hold up the rest.
CHOOSY_GAMES, MOST_GAMES, PATIENCE = 4, 20, 15


@dataclass(frozen=True)
class MinedGame:
    states: list[State[Any]]  # before each move, and at the end
    moves: list[str]

    def lead_in(self, at: int) -> tuple[State[Any], Moves]:
        """Return a start and the moves from it: since the mover's turn before this one."""
        solver, first = self.states[at].player, at
        while first and self.states[first - 1].player == solver:
            first -= 1
        while first and self.states[first - 1].player != solver:
            first -= 1
        if self.states[at].game.hidden:
            first = max(min(first, at - RECALLED), 0)
        return self.states[first], tuple(self.moves[first:at])


def mine(game: Game[Any], count: int, seed: int) -> Iterator[Puzzle]:
    """Yield `count` puzzles, at most one from a game, or fewer if this game has too few."""
    found: list[Puzzle] = []
    for number in range(MOST_GAMES * count):
        rng = random.Random(derived(seed, number))
        played = _self_play(game, rng)
        share = math.ceil(count / len(GRADES)) + max(number - CHOOSY_GAMES * count, 0) // PATIENCE
        lucky = game.hidden or game.chance_actions
        for puzzle in _best_moves(played, rng) if lucky else _forced_wins(played):
            graded = replace(puzzle, missed=_missed(puzzle, rng))
            if not _is_wanted(graded, found, share):
                continue
            if sure := confirmed(graded, rng.getrandbits(32)) if lucky else graded:
                found.append(sure)
                yield sure
                break
        if len(found) == count:
            return


def _self_play(game: Game[Any], rng: random.Random) -> MinedGame:
    bots = [_level(rng.choice(PLAYERS), rng) for _seat in range(game.seats)]
    played = MinedGame([state := game.start()], [])
    while state.player != OVER:
        if state.player == CHANCE:
            played.moves.append(chance_move(state, rng.getrandbits(32)))
        else:
            played.moves.append(bots[state.player].choose(state))
        played.states.append(state := state.play(played.moves[-1]))
    return played


def _level(name: str, rng: random.Random) -> LevelBot:
    return LevelBot(LEVELS[name], rng.getrandbits(32), nodes=LEVEL_NODES)


def _forced_wins(played: MinedGame) -> Iterator[Puzzle]:
    """Yield the longest first. Only the winner's last turns are worth a deep search."""
    seats = [state.player for state in played.states[:-1]]
    starts = [at for at in range(1, len(seats)) if seats[at] != seats[at - 1]][-LAST_TURNS:]
    found = []
    for at in starts:
        if len(played.states[at].legal_moves()) < FEWEST_CHOICES:
            continue
        left = sum(seats[later] == seats[at] for later in starts if later >= at)
        deep = played.states[-1].winners == (seats[at],) and left <= MOST_TURNS
        puzzle = forced_win(*played.lead_in(at), max(left, 2) if deep else 2)
        if puzzle and not _skips_a_turn(puzzle):
            found.append(puzzle)
    yield from sorted(found, key=lambda puzzle: -puzzle.turns)


def _skips_a_turn(puzzle: Puzzle) -> bool:
    """Return whether a seat plays twice running, which would make the count of turns a riddle."""
    strategy = puzzle.state.game.strategy()
    if strategy is None:
        return False
    judge = strategy.evaluation(strategy.weights())
    states = accumulate(puzzle.line, State.play, initial=puzzle.state)
    return any(
        one.player == other.player and is_settled(judge, other.board())
        for one, other in pairwise(states)
    )


def _best_moves(played: MinedGame, rng: random.Random) -> Iterator[Puzzle]:
    choices = [at for at, state in enumerate(played.states) if at and state.player >= 0]
    for at in rng.sample(choices, len(choices)):
        if puzzle := clear_best(*played.lead_in(at), rng.getrandbits(32)):
            yield puzzle


def _missed(puzzle: Puzzle, rng: random.Random) -> float:
    """Return the share of the lower levels' tries at the first turn that go wrong."""
    history = seen_by_solver(puzzle.start, puzzle.intro)
    bots = [_level(name, rng) for name in GRADERS for _try in range(TRIES)]
    return sum(not _finds(bot, puzzle, history) for bot in bots) / len(bots)


def _finds(bot: LevelBot, puzzle: Puzzle, history: Sequence[str]) -> bool:
    state, played = puzzle.state, list[str]()
    while state.player == puzzle.state.player and not puzzle.solved(played):
        played.append(bot.choose(state, [*history, *played]))
        if puzzle.answer(played) is None:
            return False
        state = state.play(played[-1])
    return True


def _is_wanted(puzzle: Puzzle, found: Sequence[Puzzle], share: int) -> bool:
    """Refuse what is known, what no level misses, and more than a grade's share of one sort."""
    if not puzzle.missed or any(other.id == puzzle.id for other in found):
        return False
    sorts = Counter(_sort(other) for other in found if other.grade == puzzle.grade)
    sort, most = _sort(puzzle), float(share)
    if sort == 1:  # worth solving only if the lowest levels often overlook it
        most = MOST_AT_ONCE if puzzle.missed >= OVERLOOKED else 0
    elif sort == 2 and puzzle.grade != "easy":
        most = 2 * share / 3
    elif sort and puzzle.goal == "best":
        most = share / 3
    return sorts.total() < share and sorts[sort] < most


def _sort(puzzle: Puzzle) -> int | str:
    """Return a win's length, or a best move's verb, such as `fold`, if it has one."""
    if puzzle.goal == "win":
        return puzzle.turns
    verb = re.match(r"[a-z]{2,}\b", puzzle.line[0])
    return verb[0] if verb else ""
