"""What a variant's games take, worked out from counts in a few trial games and never timed.

So a command plays the same games everywhere. The rates are rounded from `benchmarks/playtest.py`.
"""

from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any

from tablier.bots.levels import LevelBot
from tablier.bots.specs import bot
from tablier.core.state import State
from tablier.lab.playtest.play.leads import MOMENTS, PLAYOUTS, is_evaluated
from tablier.lab.playtest.play.plan import Plan, Series
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.strengths import is_trained, nodes_of
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.records import Record

PILOT_GAMES, PILOT_CHOICES, PILOT_SEARCHES = 16, 600, 12
PILOT_BOTS = "expert:nodes=500,evaluation=heuristic", "expert:nodes=8"  # for quick rules, and slow

# In seconds: a move, outside any search; a search's set-up; a move of a compiled playout.
MOVE, SEARCH, PLAYOUT_MOVE = 4e-5, 1.5e-4, 1e-7
# A compiled node, by the heuristic and by trained weights.
NODE = {
    "alphabeta": (6e-7, 2.4e-6),
    "best-reply": (1e-6, 3e-6),
    "maxn": (3e-6, 1e-5),
    "worlds": (6e-6, 1.6e-5),
}


class Costs:
    """Games, ladders and stories cost about so many seconds."""

    def __init__(self, variant: PlayedVariant) -> None:
        self.variant, self.game = variant, variant.game
        self._searched: dict[str, list[int]] = {}

    @cached_property
    def _pilot(self) -> list[Outcome]:
        """A few games, always the same. Sensible games may be far shorter than random ones."""
        game, enough = self.game, PILOT_CHOICES
        plan = Plan((self.variant,), PILOT_BOTS[bool(game.pace or not game.strategy())], 1)
        if pace := game.pace:  # about half a second's worth
            enough = min(enough, (pace.nodes // 50 if game.strategy() else pace.playouts) // 16)
        outcomes: list[Outcome] = []
        while len(outcomes) < PILOT_GAMES and sum(each.choices for each in outcomes) <= enough:
            outcomes.append(plan.play(Series(0, "pilot", PILOT_GAMES), len(outcomes)))
        return outcomes

    @cached_property
    def plies(self) -> float:
        return fmean(len(each.moves) for each in self._pilot)

    @cached_property
    def choices(self) -> float:
        return fmean(each.choices for each in self._pilot)

    @cached_property
    def branching(self) -> float:
        return fmean(each.branches for each in self._pilot) / (self.choices or 1)

    def searched(self, spec: str) -> list[int]:
        """Return the nodes that a level uses at some choices: its depth may end a search first."""
        if spec.startswith("master") or not self.game.strategy():
            return [nodes_of(spec)]
        if spec not in self._searched:
            player = bot(spec, seed=0)
            assert isinstance(player, LevelBot)
            used = [player.rank(self.game, state.board()).nodes for state in self._some_choices()]
            self._searched[spec] = sorted(min(each, nodes_of(spec)) for each in used or [0])
        return self._searched[spec]

    def _some_choices(self) -> list[State[Any]]:
        games = (Record(self.variant.start, each.moves).states() for each in self._pilot[:3])
        found = [s for game in games for s in game if s.player >= 0 and len(s.legal_moves()) > 1]
        return found[:: len(found) // PILOT_SEARCHES + 1]

    def game_by(self, spec: str) -> float:
        return self.game_of(fmean(self.searched(spec)))

    def game_of(self, nodes: float, *, trained: bool = True) -> float:
        """`trained` is for a bot that takes trained weights where the game has them."""
        return self.plies * MOVE + (self.choices * self._choice(nodes, trained) if nodes else 0)

    def _choice(self, nodes: float, trained: bool) -> float:
        game, strategy = self.game, self.game.strategy()
        if strategy is None:
            playout = 1 / game.pace.playouts if game.pace else self.plies * PLAYOUT_MOVE
            return SEARCH + nodes * playout * 0.7  # half of the game is left, on a cold cache
        node = NODE[strategy.search][trained and is_trained(game)]
        # Every move is looked at once, and checked for a win, whatever the budget.
        work = nodes + 4 * self.branching
        return SEARCH + work * (node + (1 / game.pace.nodes if game.pace else 0))

    def ladder(self, budgets: tuple[int, ...]) -> float:
        """One game at each step."""
        if len(self.game.sides) == 1:
            return 0
        each, seats = [self.game_of(nodes, trained=False) for nodes in budgets], self.game.seats
        return sum((more + (seats - 1) * less) / seats for less, more in pairwise(each))

    def story(self) -> float:
        move = 1 / self.game.pace.nodes if self.game.pace else MOVE / 10
        free = is_evaluated(self.game) or len(self.game.sides) == 1
        return 0 if free else MOMENTS * PLAYOUTS * self.plies * move / 2
