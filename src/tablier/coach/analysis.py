"""Weighs moves: `master`'s search, overruled by the solver wherever that finds a proof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tablier.bots import learned
from tablier.bots.baselines import MEGABYTE
from tablier.bots.levels import LEVELS, LevelBot
from tablier.coach.moments import Moment
from tablier.core.players import OVER
from tablier.search.budget import Budget
from tablier.search.ranking import chance_of
from tablier.search.scores import PROVED, UNIT
from tablier.search.solver import can_solve, solve

MEGABYTES = 32
# A search that takes this many times too long is ended by the clock, and then does not repeat. The
# server thinks at a low priority, which on a busy machine is thirty times slower by itself.
PATIENCE, PATIENCE_IN_PYTHON = 300, 10
SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
# Shares of the effort. A search that ends in a proof takes less than its share.
CHOOSING, COMPARING, PROVING, FOLLOWING = 0.45, 0.35, 0.06, 0.05
PURSUING = 0.25  # for each further move of a proved line, which gets easier as it goes
ROUNDS = 2  # how far an unproved line goes
LONGEST_LINE = 60
LEARNED_PACE = 0.5  # of the nodes a second, about, where a network judges them


@dataclass(frozen=True)
class Choice:
    action: int
    chance: float  # of winning, for the seat that makes it; a draw counts as a share
    proved: bool = False


class Analyst:
    """Its budget is in nodes and its seed is fixed, so equal views get equal answers."""

    def __init__(self, seconds: float) -> None:
        """`seconds` is about how long one of our cores takes over a move."""
        self._seconds = seconds

    def best(self, moment: Moment) -> Choice:
        found = self._ranked(moment, CHOOSING + COMPARING)[0]
        return self._proved_best(moment, found)

    def weigh(self, moment: Moment, action: int) -> tuple[Choice, Choice]:
        """Return the best move, and this one. Among wins the quickest is best."""
        best = played = self._ranked(moment, CHOOSING)[0]
        if best.action != action:
            pair = self._ranked(moment, COMPARING, [best.action, action])
            best, played = pair[0], next(each for each in pair if each.action == action)
        best = self._proved_best(moment, best)
        if best.action == action:
            return best, best
        # Doubt is dear where the best move is sure: the other may only be a slower way there.
        played = self._proved(moment, played, 1 if best.proved else PROVING)
        if best.proved and not best.chance:
            played = replace(played, chance=0, proved=True)
        return (played if played.chance > best.chance else best), played

    def line(self, moment: Moment, first: Choice) -> tuple[int, ...]:
        """Return a move and the best play after it: to the end if its result is proved.

        Where chance or secrets come into it, it ends with the seat's own moves.
        """
        line, turns = [first.action], 0
        while not moment.is_open and moment.game.tutor().together(moment.board, line[-1]):
            moment = moment.then(line[-1])
            line.append(self._ranked(moment, COMPARING)[0].action)
        decisive = first.proved and first.chance in (0, 1)
        while moment.is_open and len(line) < LONGEST_LINE:
            mover, moment = moment.seat, moment.then(line[-1])
            turns += moment.seat != mover
            if moment.seat == OVER or (turns >= ROUNDS * moment.game.seats and not decisive):
                break
            if decisive:
                line.append(Analyst(PURSUING * self._seconds).best(moment).action)
            else:
                line.append(self._ranked(moment, FOLLOWING)[0].action)
        return tuple(line)

    def _nodes(self, moment: Moment, share: float) -> int:
        return max(int(share * self._seconds * moment.game.tutor().pace), 1)

    def _deadline(self, moment: Moment) -> float:
        """The pace of rules in Python is only an estimate, so there the clock matters more."""
        return self._seconds * (PATIENCE_IN_PYTHON if moment.game.pace else PATIENCE)

    def _ranked(
        self, moment: Moment, share: float, moves: Sequence[int] | None = None
    ) -> list[Choice]:
        """Return the moves worth a thought, the best first; or these, each with its true value."""
        game, board, history = moment.game, moment.board, moment.history
        strategy = learned.strongest(game)
        pace = LEARNED_PACE if strategy and strategy.learned else 1
        master = LevelBot(
            LEVELS["master"],
            seed=0,
            nodes=self._nodes(moment, pace * share),
            seconds=self._deadline(moment),
            memory=MEGABYTES,
        )
        odds = master.rank(game, board, history, moves=moves, valued=True).odds
        return [
            Choice(action, round(chance_of(each)), True)
            if abs(each) * UNIT > PROVED and game.seats == 2
            else Choice(action, chance_of(each))
            for action, each in odds.items()
            if moves is None or action in moves
        ]

    def _proved_best(self, moment: Moment, found: Choice) -> Choice:
        if found.proved or not can_solve(moment.state):
            return found
        proof = solve(moment.state, self._budget(moment, PROVING), MEGABYTES * MEGABYTE)
        if proof.move is None:
            return found
        own = self._proved(moment, found, PROVING)
        if proof.value == "loss" or (own.proved and own.chance == SCORES[proof.value]):
            return Choice(found.action, SCORES[proof.value], True)
        return Choice(moment.state.action(proof.move), SCORES[proof.value], True)

    def _proved(self, moment: Moment, choice: Choice, share: float) -> Choice:
        after = moment.then(choice.action).state
        if moment.is_open and after.scores:
            return Choice(choice.action, after.scores[moment.seat], True)
        if choice.proved or not can_solve(after):
            return choice
        value = solve(after, self._budget(moment, share), MEGABYTES * MEGABYTE).value
        if value not in SCORES:
            return choice
        own = after.player == moment.seat
        return Choice(choice.action, SCORES[value] if own else 1 - SCORES[value], True)

    def _budget(self, moment: Moment, share: float) -> Budget:
        pace = moment.game.pace  # a tutor's may count whole playouts, and the solver plays none
        nodes = int(share * self._seconds * pace.nodes) + 1 if pace else self._nodes(moment, share)
        return Budget(nodes, self._deadline(moment))
