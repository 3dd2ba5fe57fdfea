"""Iterative deepening at the root, for alpha-beta and for max-n."""

import random
from collections.abc import Iterator
from threading import Lock

from tablier.search.choosing.alphabeta import AlphaBeta
from tablier.search.choosing.question import (
    Question,
    Ranking,
    maxn_for,
    odds_of,
    positions_in,
    ranked,
)
from tablier.search.parts.clock import Clock
from tablier.search.parts.scores import GLANCE, PROVED, SUREST, UNIT, WIN
from tablier.search.parts.threads import run_threads
from tablier.search.parts.transpositions import Transpositions


def by_alphabeta(question: Question) -> Ranking:
    """Threads search the same moves in different orders, and share one table (lazy SMP)."""
    clocks = question.clocks()
    wanted = positions_in(question.budget, question.threads, question.depth)
    table = Transpositions(wanted, question.memory)
    best_reply = question.strategy.search == "best-reply"
    found: list[tuple[int, dict[int, float]]] = [(0, {})] * len(clocks)

    def work(number: int) -> None:
        game, payoff = question.game, question.game.payoff(sided=True)
        search = AlphaBeta(
            game.sided(question.board) if payoff else question.board,
            game.actions,
            payoff or question.evaluation(),
            best_reply,
            table,
            question.tables,
            clocks[number],
        )
        search.graded = game.goal != "win"
        search.margin = round(UNIT * question.strategy.trusted.margin * question.mastering)
        found[number] = _deepen(search, question, clocks[number], number)

    nodes = run_threads(work, clocks, wait=False)
    depth, scores = max(found, key=lambda each: each[0])
    return Ranking({move: score / UNIT for move, score in scores.items()}, nodes, depth)


def _bonuses(question: Question) -> dict[int, int]:
    """Return what is added to each move's score, so that near-equal moves vary with the seed."""
    if not (spread := UNIT * question.strategy.jitter * question.mastering):
        return dict.fromkeys(question.moves, 0)
    drawn = random.Random(question.seed)
    return {move: round(drawn.gauss(0, spread)) for move in question.moves}


def _shifted(score: float, bonus: int) -> int:
    return int(score if abs(score) > 2 * SUREST else score + bonus)


def _deepen(
    search: AlphaBeta, question: Question, clock: Clock, number: int
) -> tuple[int, dict[int, float]]:
    """Return the depth that was completed, and each move's score, the best first."""
    scores: dict[int, float] = dict.fromkeys(question.moves, 0)
    if not question.depth:
        return 0, ranked({move: search.value(move, GLANCE, -WIN, WIN) for move in scores})
    bonuses = _bonuses(question)
    for depth in range(1, question.depth + 1):
        first, *rest = scores
        new: dict[int, float] = {}
        best = -WIN
        for move in [first, *(reversed(rest) if number % 2 else rest)]:
            bar = _shifted(best, -bonuses[move])
            if question.exact or not new or depth == 1:
                score = search.value(move, depth, -WIN, WIN)
            elif (score := search.value(move, depth, bar, bar + 1)) > bar:
                score = search.value(move, depth, bar, WIN)
            if clock.stopped and depth > 1:
                return depth - 1, _cut_short(scores, new, best, question.exact)
            new[move] = _shifted(score, bonuses[move])
            best = max(best, int(new[move]))
        scores = ranked(new)
        settled = [abs(score) > PROVED for score in scores.values()]
        if clock.stopped or all(settled) or (settled[0] and not question.exact):
            break
    return depth, scores


def _cut_short(
    scores: dict[int, float], new: dict[int, float], best: int, exact: bool
) -> dict[int, float]:
    """Return the last depth's scores, with what an unfinished one has shown."""
    if not new or exact:
        return scores
    if best < -PROVED:  # all that it reached are lost, so any other is better
        return ranked(scores | new)
    # A move that has beaten the last depth's best at this one is still worth having.
    return ranked({each: min(old, best - 1) for each, old in scores.items()} | new)


def by_maxn(question: Question) -> Ranking:
    """Threads take one move at one depth at a time. Deeper down, only the best moves go on."""
    clocks, lock = question.clocks(), Lock()
    by_depth: list[dict[int, float]] = []

    def tasks() -> Iterator[tuple[int, int]]:
        moves = list(question.moves)
        for depth in range(1, max(question.depth, 1) + 1):
            by_depth.append({})
            yield from ((move, depth) for move in moves)
            odds = _combined(question, by_depth)
            moves = list(odds)[: max(32 >> depth, 2 + question.strategy.width)]

    waiting = tasks()

    def work(number: int) -> None:
        clock = clocks[number]
        search = maxn_for(question.strategy, question.board, question.evaluation(), clock)
        while True:
            with lock:
                move, depth = next(waiting, (0, 0))
            if not depth or (clock.stopped and depth > 1):
                return
            chance = search.value(move, depth)[question.board.player]
            if depth == 1 or not clock.stopped:
                with lock:
                    by_depth[depth - 1][move] = odds_of(chance)

    nodes = run_threads(work, clocks, wait=True)
    odds, bonuses = _combined(question, by_depth), _bonuses(question)
    odds = ranked({move: each + bonuses[move] / UNIT for move, each in odds.items()})
    return Ranking(odds, nodes, sum(map(bool, by_depth)))


def _combined(question: Question, by_depth: list[dict[int, float]]) -> dict[int, float]:
    """Return each move's deepest odds. One left behind keeps its distance from the old leader."""
    odds = ranked({move: by_depth[0].get(move, 0) for move in question.moves})
    for deeper in by_depth[1:]:
        leader = next(iter(odds))
        if leader not in deeper:
            break
        shift = deeper[leader] - odds[leader]
        odds = ranked({move: deeper.get(move, old + shift) for move, old in odds.items()})
    return odds
