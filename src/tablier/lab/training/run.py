"""A run of training: rounds of self-play and learning, with a test of strength now and then."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

import msgspec
import numpy as np

from tablier.bots.baselines import RandomBot
from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import chance_move, derived
from tablier.lab.jobs.runner import Runner
from tablier.lab.training.model import Model, error, softmax
from tablier.lab.training.samples import Floats, Images, Samples
from tablier.lab.training.selfplay import Experience, SelfPlay
from tablier.search.choosing.maxn import MaxN
from tablier.search.network.weights import MOST_INPUTS, Heading, Network
from tablier.search.parts.clock import Clock

RATE, HALVING_STEPS = 0.0015, 10_000  # the rate falls as the root of the steps, to half after these
KEPT_ROUNDS = 8  # or the later half of all: their positions are learned from, within the window
WINDOW = 150_000
FEWEST_LEARNED = 20_000  # positions in a round, so that a small game is learned in few rounds
TESTING_ROUNDS, TESTING_GAMES, TESTING_NODES = 10, 60, 200
SCALING_GAMES = 100
WEIGHTS, PLAYING, SHUFFLING, TESTING = range(4)  # what a seed is derived for


Positive = Annotated[int, msgspec.Meta(ge=1, le=10**9)]


class TrainingPlan(msgspec.Struct, frozen=True):
    """All that decides what is learned, but for the game and the number of rounds."""

    seed: int
    games: Positive  # in each round
    nodes: Positive  # for each move
    hidden: Positive
    passes: Positive  # about how often each position is learned from
    window: Positive = WINDOW  # the most positions that are kept


class Round(msgspec.Struct, frozen=True):
    """A point of the learning curve. Its errors are on the round's games, before learning them."""

    positions: int
    error: float
    base_error: float  # of the game's own evaluation, or of even chances
    score: float | None = None  # against the same search without the network, or `random`


@dataclass(frozen=True)
class Trial:
    """The network alone against the others, from each seat in turn. It returns its score."""

    game: Game[Any]
    network: Network
    seed: int

    def __call__(self, number: int) -> float:
        game, seed, state = self.game, derived(self.seed, number), self.game.start()
        own, master = number % game.seats, LEVELS["master"]
        learned = LevelBot(master, seed, nodes=TESTING_NODES, weights=self.network, tables=False)
        base = LevelBot(master, seed, nodes=TESTING_NODES, evaluation=HEURISTIC, tables=False)
        rival, stray = base if game.strategy() else RandomBot(seed), RandomBot(seed)
        for ply in range(game.max_length):
            if state.player == CHANCE:
                state = state.play(chance_move(state, derived(seed, ply)))
            elif state.player != OVER:
                # Without chance, games would repeat but for a random first move each.
                opening = ply < game.seats and not game.chance_actions
                bot = stray if opening else learned if state.player == own else rival
                state = state.play(bot.choose(state))
            if state.scores:
                break
        return state.scores[own] if state.scores else 1 / game.seats


@dataclass
class Course:
    game: Game[Any]
    plan: TrainingPlan
    model: Model
    samples: Samples
    curve: list[Round] = field(default_factory=list)

    @classmethod
    def begun(cls, game: Game[Any], plan: TrainingPlan) -> Self:
        heading = Heading.of(game, plan.hidden)
        if heading.inputs > MOST_INPUTS:
            sentence = _("This game shows a network more than {count} numbers, which is the limit.")
            raise TablierError(sentence.format(count=MOST_INPUTS))
        scales, terms = np.ones(heading.inputs, np.float32), _term_scales(game, plan.seed)
        scales[heading.first_term :][: game.seats * len(terms)] = np.tile(terms, game.seats)
        model = Model.untrained(heading, scales, derived(plan.seed, WEIGHTS))
        return cls(game, plan, model, Samples.of([], game.seats))

    def go_on(self, runner: Runner, played: Callable[[], None]) -> Round:
        """Play and learn one more round. It depends on the plan and its number alone."""
        plan, number, games = self.plan, len(self.curve), []
        task = SelfPlay(
            self.game, self.model.network(), plan.nodes, derived(plan.seed, PLAYING, number)
        )
        for experience in runner.run(task, plan.games, Experience):
            games.append(experience)
            played()
        new = Samples.of(games, self.game.seats)
        strengths = self.model.strengths(new), new.base
        errors = [error(softmax(each), new.targets) for each in strengths]
        kept = max(KEPT_ROUNDS, number // 2) * len(new)
        self.samples = self.samples.joined(new, min(kept, plan.window))
        rate = RATE / math.sqrt(1 + 3 * self.model.steps / HALVING_STEPS)
        count = max(plan.passes * len(new), min(FEWEST_LEARNED, 10 * len(self.samples)))
        seed = derived(plan.seed, SHUFFLING, number)
        self.model.learn(self.samples, count, self._images(), rate, seed)
        score = None
        if (number + 1) % TESTING_ROUNDS == 0:
            trial = Trial(self.game, self.model.network(), derived(plan.seed, TESTING, number))
            score = sum(runner.run(trial, TESTING_GAMES, float)) / TESTING_GAMES
        self.curve.append(Round(len(new), errors[0], errors[1], score))
        return self.curve[-1]

    def _images(self) -> Images:
        """Return, for each symmetry, where every input goes. The terms stay where they are."""
        strategy, unmoved = self.game.strategy(), range(self.model.heading.inputs)
        symmetries = (strategy and strategy.symmetries()) or [()]
        return np.array([[*each, *unmoved[len(each) :]] for each in symmetries], np.int32)


def _term_scales(game: Game[Any], seed: int) -> Floats:
    """Return for each term the factor that makes it about 1, where quick games have it at all."""
    strategy, rng, found = game.strategy(), Rng(seed), []
    if strategy is None:
        return np.zeros(0, np.float32)
    evaluation = strategy.evaluation(strategy.weights())
    search = MaxN(game.opening(), evaluation, 1, Clock(None, math.inf, None))
    for _game in range(SCALING_GAMES):
        board, boards = game.opening(), []
        while board.player != OVER:
            boards += [board] * evaluation.rests(board)
            sensible = board.player != CHANCE and not game.hidden and rng.new_seed() % 8
            board = board.after(search.best(board) if sensible else board.random_action(rng))
        found += [
            row for each in boards[:: len(boards) // 30 + 1] for row in evaluation.terms(each)
        ]
    amounts = np.array(found).reshape(-1, len(strategy.terms))
    squares = ((amounts**2).sum(axis=0) + 1) / (np.count_nonzero(amounts, axis=0) + 1)
    scales: Floats = (squares**-0.5).astype(np.float32)
    return scales
