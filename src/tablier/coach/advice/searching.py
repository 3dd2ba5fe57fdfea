"""`master`'s search as the coach uses it: with a fixed seed and a count of nodes, so it repeats."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablier.bots import learned
from tablier.bots.levels import LEVELS, LevelBot
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.shown_chances import shown
from tablier.search.choosing.question import Ranking, chance_of
from tablier.search.parts.budget import Budget
from tablier.search.parts.scores import PROVED, UNIT

MEGABYTES = 32
# A search that takes this many times too long is ended by the clock, and then does not repeat. The
# server thinks at a low priority, which on a busy machine is thirty times slower by itself.
PATIENCE, PATIENCE_IN_PYTHON = 300, 10
USUAL_SECONDS = 0.2  # a shorter search has as long a deadline
LEARNED_PACE = 0.5  # of the nodes a second, about, where a network judges them


@dataclass(frozen=True)
class Choice:
    action: int
    chance: float  # of winning, for the seat that makes it; a draw counts as a share
    proved: bool = False


def ranked(moment: Moment, seconds: float, moves: Sequence[int] | None = None) -> list[Choice]:
    """Return the moves worth a thought, the best first; or these, each with its true value."""
    game, found = moment.game, ranking(moment, seconds, moves)
    choices = [
        Choice(action, round(chance_of(odds)), True)
        if abs(odds) * UNIT > PROVED and game.seats == 2
        else Choice(action, shown(game, chance_of(odds)))
        for action, odds in found.odds.items()
        if moves is None or action in moves
    ]
    # A search that is cut short as its favourite turns out to lose has not refuted the others.
    lost = choices[0].proved and not choices[0].chance
    if lost and moves is None and choices[1:] and found.nodes >= _nodes(moment, seconds):
        return [*ranked(moment, seconds / 2, [each.action for each in choices[1:]]), choices[0]]
    return choices


def ranking(moment: Moment, seconds: float, moves: Sequence[int] | None = None) -> Ranking:
    """Endgame tables are left out, since the answer would depend on whether they are built yet."""
    master = LevelBot(
        LEVELS["master"],
        seed=0,
        nodes=_nodes(moment, seconds),
        seconds=_deadline(moment, seconds),
        memory=MEGABYTES,
        tables=False,
    )
    return master.rank(moment.game, moment.board, moment.history, moves=moves, valued=True)


def solver_budget(moment: Moment, seconds: float) -> Budget:
    game = moment.game  # a tutor's pace may count whole playouts, and the solver plays none
    pace = game.pace.nodes if game.pace else game.tutor().pace
    return Budget(int(seconds * pace) + 1, _deadline(moment, seconds))


def _nodes(moment: Moment, seconds: float) -> int:
    strategy = learned.shipped(moment.game)
    share = LEARNED_PACE if strategy and strategy.learned else 1
    return max(int(share * seconds * moment.game.tutor().pace), 1)


def _deadline(moment: Moment, seconds: float) -> float:
    """The pace of rules in Python is only an estimate, so there the clock matters more."""
    return max(seconds, USUAL_SECONDS) * (PATIENCE_IN_PYTHON if moment.game.pace else PATIENCE)
