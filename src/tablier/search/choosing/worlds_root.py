"""The root of the search over sampled worlds: moves race, and those far behind drop out."""

import math
from threading import Lock

from tablier.core.guessing import Guesser
from tablier.core.rng import Rng
from tablier.search.choosing.question import Question, Ranking, odds_of, ranked
from tablier.search.choosing.worlds import Worlds
from tablier.search.parts.scores import GLANCED_WORLDS
from tablier.search.parts.threads import run_threads

SMALLEST_BATCH, LARGEST_BATCH = 6, 512
NODES_A_SECOND = 150_000  # about what one thread searches
# A move drops out when it trails by this many standard errors for each tenfold of the nodes that
# the budget allows: a long search can afford to be surer.
PATIENCE = 0.6
# How many worlds the guesser's own opinion of the moves is worth, unless it says. Set by judgement:
# one world's gap between two moves is taken to be about five times as far out as that opinion.
TRUST = 24
LEAST_SPREAD = 0.02  # so that a few worlds which happen to agree prove nothing


class Race:
    """The moves' results so far. All that still run have been tried in the same worlds."""

    def __init__(self, regrets: dict[int, float], trust: int, errors: float) -> None:
        """Each move starts behind by its expected regret, as if found in `trust` worlds."""
        self.running = sorted(regrets, key=regrets.__getitem__)  # the best first
        self.worlds = 0
        self._trust, self._errors = trust, errors
        self._starts = {move: -trust * regret for move, regret in regrets.items()}
        self._totals, self._spreads = dict(self._starts), dict.fromkeys(regrets, LEAST_SPREAD)
        self._dropped: list[tuple[int, int, float]] = []  # a move, the leader then, and the gap

    def add(self, worlds: int, sums: dict[int, tuple[float, float]]) -> None:
        self.worlds += worlds
        for move in self.running:
            self._totals[move] += sums[move][0]
            self._spreads[move] += sums[move][1]
        leader, *rest = sorted(self.running, key=lambda move: -self._totals[move])
        self.running = [leader]
        for move in rest:
            behind = self._totals[leader] - self._totals[move]
            if behind > self._errors * math.sqrt(self._spreads[move]):
                self._dropped.append((move, leader, behind / (self.worlds + self._trust)))
            else:
                self.running.append(move)

    def chances(self) -> dict[int, float]:
        """Return each move's chance. One that dropped out keeps its gap to the leader then."""
        first, weight = self.running[0], self.worlds + self._trust
        best = (self._totals[first] - self._starts[first]) / self.worlds
        found = {
            move: best - (self._totals[first] - self._totals[move]) / weight
            for move in self.running
        }
        for move, leader, gap in reversed(self._dropped):
            found[move] = found[leader] - gap
        return found


def _guesser(question: Question) -> Guesser:
    guesser = question.evaluation()
    if not isinstance(guesser, Guesser):
        raise TypeError("the search over worlds needs an evaluation that is a Guesser")
    guesser.recall(question.board, question.history)
    return guesser


def by_worlds(question: Question) -> Ranking:
    """Threads sample worlds of their own, a batch at a time, and share one race."""
    budget, clocks, lock = question.budget, question.clocks(), Lock()
    most = GLANCED_WORLDS << question.depth
    nodes = min(budget.steps or math.inf, budget.seconds * NODES_A_SECOND * question.threads)
    errors = math.inf if question.exact else PATIENCE * math.log10(max(nodes, 100))
    rng, begun = Rng(question.seed), 0
    guessers = [_guesser(question) for _clock in clocks]
    searches = [
        Worlds(question.board, guesser, question.depth > 0, rng.new_seed(), clock)
        for guesser, clock in zip(guessers, clocks, strict=True)
    ]
    regrets = dict(zip(question.moves, searches[0].regrets(question.moves), strict=True))
    race = Race(regrets, 0 if question.exact else guessers[0].trust or TRUST, errors)

    def work(number: int) -> None:
        nonlocal begun
        search, clock = searches[number], clocks[number]
        while True:
            with lock:
                moves = race.running
                count = min(max(begun // 4, SMALLEST_BATCH), LARGEST_BATCH, most - begun)
                decided = len(moves) == 1 and not question.exact
                if not count or (race.worlds and (clock.stopped or decided)):
                    return
                begun += count
            done, sums = search.sample(moves, count)
            with lock:
                race.add(done, dict(zip(moves, sums, strict=True)))

    searched = run_threads(work, clocks, wait=True)
    odds = ranked({move: odds_of(chance) for move, chance in race.chances().items()})
    return Ranking(odds, searched, max((race.worlds // GLANCED_WORLDS).bit_length() - 1, 0))
