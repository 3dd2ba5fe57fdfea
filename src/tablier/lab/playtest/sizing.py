"""Chooses the bot and the numbers of games, so that a playtest takes about 80 s on two cores.

Costs are worked out from counts and never timed, so a command plays the same games everywhere.
The rates are rounded from `benchmarks/playtest.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from tablier.bots.levels import HEURISTIC
from tablier.lab.playtest.leads import MOMENTS, PLAYOUTS
from tablier.lab.playtest.plan import LEAST_TOLD, TOLD_BY_PLAYOUTS, Plan, Series, first_moves
from tablier.lab.playtest.playing import Outcome
from tablier.lab.playtest.variants import Variant

SECONDS = 145  # of one core, for all the games
# The default bot's nodes, and the ladder that goes with them. The first that is affordable is used.
LADDERS = {
    2000: (0, 30, 300, 3000),
    500: (0, 10, 100, 1000),
    120: (0, 10, 50, 250),
    30: (0, 8, 24, 72),
    8: (0, 8, 32),
}
BOT = "expert:nodes={}"  # its small errors of judgement keep games apart
FEWEST, AFFORDABLE, MOST, MOST_RANDOM = 30, 300, 4000, 10_000  # games for each variant
OPENING_SHARE, LADDER_SHARE, LEAST_LADDER = 1.0, 0.1, 12
PILOT_GAMES, PILOT_CHOICES = 16, 1500

# In seconds: a move, outside any search; a search's set-up; a move of a compiled playout.
MOVE, SEARCH, PLAYOUT_MOVE = 4e-5, 1.5e-4, 1e-7
NODE = {"alphabeta": 6e-7, "best-reply": 1e-6, "maxn": 1.8e-6, "worlds": 2e-6}  # compiled


@dataclass(frozen=True)
class Costs:
    """About what one variant's games take, in seconds."""

    variant: Variant
    plies: float
    choices: float
    branching: float

    def game(self, nodes: int, *, capped: bool = False) -> float:
        """`capped` is for the default bot, whose depth often ends its search before its nodes."""
        return self.plies * MOVE + (self.choices * self._choice(nodes, capped) if nodes else 0)

    def _choice(self, nodes: int, capped: bool) -> float:
        game, strategy = self.variant.game, self.variant.game.strategy()
        if strategy is None:
            playout = 1 / game.pace.playouts if game.pace else self.plies * PLAYOUT_MOVE
            return SEARCH + nodes * playout / 2  # on average, half of the game is left
        if capped and strategy.search != "worlds":
            nodes = min(nodes, round(6 * self.branching ** (strategy.handicaps[-1].depth + 1)))
        # Every move is looked at once, and checked for a win, whatever the budget.
        work = nodes + 4 * self.branching
        return SEARCH + work * (NODE[strategy.search] + (1 / game.pace.nodes if game.pace else 0))

    def story(self) -> float:
        game = self.variant.game
        move = 1 / game.pace.nodes if game.pace else MOVE / 10
        return 0 if game.strategy() else MOMENTS * PLAYOUTS * self.plies * move / 2


def planned(
    variants: tuple[Variant, ...],
    spec: str | None = None,
    games: int | None = None,
    opening_games: int | None = None,
    ladder_games: int | None = None,
) -> Plan:
    """Return a plan, choosing whatever is None. Raises TablierError for a bad bot."""
    random = spec is not None and Plan(variants, spec, 1).random
    nodes = max(LADDERS)
    if games is None or not (random or all(map(_is_quick, variants))):
        costs = [_piloted(variant, random) for variant in variants]
        fitting = {each: _fitting(costs, 0 if random else each) for each in LADDERS}
        if not all(map(_is_quick, variants)):
            nodes = next((each for each in LADDERS if fitting[each] >= AFFORDABLE), min(LADDERS))
        games = games or _rounded(min(max(fitting[nodes], FEWEST), MOST_RANDOM if random else MOST))
    if opening_games is None:  # random play already tries every opening alike
        opening_games = 0 if random else round(games * OPENING_SHARE)
    if ladder_games is None:
        ladder_games = 0 if random else max(round(games * LADDER_SHARE), min(games, LEAST_LADDER))
    spec = _usual_bot(variants, nodes) if spec is None else spec
    return Plan(variants, spec, games, opening_games, LADDERS[nodes], ladder_games)


def _usual_bot(variants: Sequence[Variant], nodes: int) -> str:
    """Trained weights cover only some options, and would make one variant's bot the stronger."""
    trained = any(each and each.network for each in (each.game.strategy() for each in variants))
    return BOT.format(nodes) + f",evaluation={HEURISTIC}" * trained


def _is_quick(variant: Variant) -> bool:
    return not variant.game.pace and variant.game.strategy() is not None


def _piloted(variant: Variant, random: bool) -> Costs:
    """Play a few games, always the same, as sensible games may be far shorter than random ones."""
    spec = _usual_bot([variant], max(LADDERS) if _is_quick(variant) else min(LADDERS))
    plan = Plan((variant,), "random" if random else spec, PILOT_GAMES)
    enough = PILOT_CHOICES
    if pace := variant.game.pace:  # about two seconds' worth
        enough = min(enough, (pace.nodes // 50 if variant.game.strategy() else pace.playouts) // 4)
    outcomes: list[Outcome] = []
    while len(outcomes) < PILOT_GAMES and sum(each.choices for each in outcomes) <= enough:
        outcomes.append(plan.play(Series(0, "pilot", PILOT_GAMES), len(outcomes)))
    choices = fmean(each.choices for each in outcomes)
    branching = fmean(each.branches for each in outcomes) / (choices or 1)
    return Costs(variant, fmean(len(each.moves) for each in outcomes), choices, branching)


def _fitting(costs: Sequence[Costs], nodes: int) -> float:
    """Return how many games of each variant fit the time, with their openings and ladders."""
    each_game = once = 0.0
    for cost in costs:
        forced = OPENING_SHARE if nodes and first_moves(cost.variant) else 0
        each_game += cost.game(nodes, capped=True) * (1 + forced)
        each_game += cost.story() / TOLD_BY_PLAYOUTS
        once += cost.story() * LEAST_TOLD
        seats = cost.variant.game.seats
        for less, more in pairwise(LADDERS.get(nodes, ())):
            each_game += LADDER_SHARE * (cost.game(more) + (seats - 1) * cost.game(less)) / seats
    return (SECONDS - min(once, SECONDS / 2)) / each_game


def _rounded(games: float) -> int:
    unit = 100 if games >= 1000 else 10
    return int(games // unit * unit)
