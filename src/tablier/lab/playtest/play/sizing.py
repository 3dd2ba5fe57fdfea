"""Chooses the bots and the numbers of games. Strength comes first, and the games fit the time."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from tablier.lab.playtest.play import strengths
from tablier.lab.playtest.play.costs import Costs
from tablier.lab.playtest.play.plan import LEAST_TOLD, TOLD_BY_PLAYOUTS, Plan, first_moves
from tablier.lab.playtest.play.strengths import STEP, Strength, nodes_of, rounded_up
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.search.proving.solver import can_solve

# Of one core, for the games that are played whatever comes of them. A seat that seems ahead takes
# up to 60 more to check, and the solver and the challenge take more where they apply.
SECONDS, SOLVING_SECONDS = 125, 50
FEWEST, AFFORDABLE, MOST, MOST_RANDOM = 30, 300, 4000, 10_000  # games for each variant
OPENING_SHARE, LADDER_SHARE, LEAST_LADDER = 1.0, 0.1, 12

COMPILED_NODES, COMPILED_LADDER = 2000, (0, 30, 300, 3000)
# The floor, in nodes for each legal move: ten playouts of each, or a look at each one's replies.
PLAYOUTS_A_MOVE, NODES_A_MOVE, FEWEST_NODES = 10, 30, 50
LEAST_MASTER = 1000  # with fewer nodes, it may not finish a look deeper than `expert`'s
# The lab's own bot, beside a weaker or a timed `--bot`: its most games, and their seconds.
MOST_CHECKS, CHECK_SECONDS = 200, 20
MOST_WEAK = 400


def planned(
    variants: tuple[PlayedVariant, ...],
    spec: str | None = None,
    games: int | None = None,
    opening_games: int | None = None,
    ladder_games: int | None = None,
    proof_nodes: int | None = None,
) -> Plan:
    """Return a plan, choosing whatever is None. Raises TablierError for a bad bot."""
    random = spec is not None and Plan(variants, spec, 1).random
    costs = [Costs(variant) for variant in variants]
    nodes = max(map(_nodes, costs))
    own = strengths.usual([variant.game for variant in variants], nodes)
    spec = own if spec is None else spec
    budgets = COMPILED_LADDER if nodes >= COMPILED_NODES else (0, nodes // 25, nodes // 5, nodes)
    if games is None:
        fitting = _fitting(costs, None if random else own, budgets)
        games = _rounded(min(max(fitting, FEWEST), MOST_RANDOM if random else MOST))
    if opening_games is None:  # random play already tries every opening alike
        opening_games = 0 if random else round(games * OPENING_SHARE)
    if ladder_games is None:
        ladder_games = 0 if random else _few(games)
    plan = Plan(variants, spec, games, opening_games, budgets, ladder_games)
    return _with_strengths(replace(plan, proof_nodes=proof_nodes), costs, own)


def _nodes(cost: Costs) -> int:
    """Return a variant's own budget: its floor, or up to a step more where that is cheap.

    Variants that are compared all get the largest, so none has a weaker bot than it has alone.
    """
    evaluated = cost.game.strategy() is not None
    floor = max(cost.branching * (NODES_A_MOVE if evaluated else PLAYOUTS_A_MOVE), FEWEST_NODES)
    if not cost.game.pace:
        return rounded_up(max(floor, COMPILED_NODES))
    cheap = (
        each
        for each in (STEP * floor, STEP * floor / 2)
        if each <= COMPILED_NODES and cost.game_of(each) * AFFORDABLE <= SECONDS - SOLVING_SECONDS
    )
    return rounded_up(next(cheap, floor))


def _with_strengths(plan: Plan, costs: Sequence[Costs], own: str) -> Plan:
    """The plan's bot judges the seats only if it is surely as strong as the lab's own."""
    judge = Strength(plan.spec, plan.games)
    if nodes_of(plan.spec) < nodes_of(own):
        fitting = CHECK_SECONDS / sum(cost.game_by(own) for cost in costs)
        judge = Strength(own, min(plan.games, MOST_CHECKS, _rounded(max(fitting, FEWEST))))
    searches = [cost.searched(judge.spec) for cost in costs]
    nodes, used = nodes_of(judge.spec), max(map(fmean, searches))
    long = max(each[len(each) * 3 // 4] for each in searches)
    more = min(rounded_up(max(STEP * long, LEAST_MASTER)), STEP * nodes)
    # The strongest bot's games may cost as much as the judge's.
    confirming = max(int(judge.games * min(used / more, 1 / 2)), min(judge.games, FEWEST))
    games = {
        plan.spec if plan.random else "random": min(judge.games, MOST_WEAK),
        strengths.weak(nodes_of(own)): min(max(judge.games // 4, _few(judge.games)), MOST_WEAK),
    }
    games[plan.spec] = plan.games
    strongest = strengths.stronger(judge.spec, more / nodes)
    games.pop(strongest, None)  # a `--bot` may be that very one
    games |= {judge.spec: judge.games, strongest: max(confirming // 4, min(confirming, 8))}
    found = tuple(Strength(*each) for each in games.items())
    return replace(plan, strengths=found, confirming_games=confirming)


def _few(games: int) -> int:
    return max(round(games * LADDER_SHARE), min(games, LEAST_LADDER))


def _fitting(costs: Sequence[Costs], spec: str | None, budgets: tuple[int, ...]) -> float:
    """Return how many games of each variant fit the time, with all that goes with them."""
    each_game, once = 0.0, SOLVING_SECONDS * float(any(can_solve(c.variant.start) for c in costs))
    for cost in costs:
        each_game += cost.story() / TOLD_BY_PLAYOUTS
        once += cost.story() * LEAST_TOLD
        if spec is None:
            each_game += cost.game_of(0)
            continue
        forced = OPENING_SHARE if first_moves(cost.variant) else 0
        others = 1 / 4 + 1 / 16  # the strongest bot's first games, and the weak one's
        each_game += cost.game_by(spec) * (1 + forced + others)
        each_game += LADDER_SHARE * cost.ladder(budgets)
    return (SECONDS - min(once, SECONDS / 2)) / each_game


def _rounded(games: float) -> int:
    unit = 100 if games >= 1000 else 10
    return int(games // unit * unit)
