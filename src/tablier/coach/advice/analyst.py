"""Weighs moves by the analyses of the positions before and after them, and by what they prove."""

from collections.abc import Iterator
from dataclasses import replace

from tablier.coach.advice import position_analysis, shown_chances, wins
from tablier.coach.advice.memo import Memo
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.position_analysis import Analysis
from tablier.coach.advice.searching import Choice, ranked
from tablier.core.players import OVER
from tablier.search.proving.solver import is_duel

SECONDS = 0.2  # about how long one of our cores takes over a position
# Shares of that.
COMPARING, FOLLOWING = 0.5, 0.04
PURSUING = 0.15  # for each further move of a proved line, which gets easier as it goes
# For a proof, where one is known of the position just before or after: while a player waits, and
# in a review. A position whose figure is further than UNLIKELY from that result gets the less.
SETTLING, HINDSIGHT, UNLIKELY = 1.5, 12, 0.7
WHOLE_TURN = 1  # for the later moves of a turn, together
ROUNDS = 2  # how far an unproved line goes
LONGEST_LINE = 60
ALTERNATIVES, DOUBTED = 3, 0.8  # moves tried as the better; below this, the solver checks each
LEEWAY = 3  # the seats that wait have at most this many times the chance that they seem to have


class Analyst:
    """Gives each position one figure, and keeps what it proves. Threads may share one."""

    def __init__(self, seconds: float = SECONDS, settling: float = SETTLING) -> None:
        self.seconds, self._settling = seconds, settling
        self.analysis: Memo[[Moment], Analysis] = Memo(self._analysis)
        self._compared, self._solved = Memo(self._comparison), Memo(self._solution)
        self._settled: dict[Moment, Choice] = {}
        self._assumed: set[Moment] = set()  # settled, but with no move proved to keep the figure

    def best(self, moment: Moment) -> Choice:
        """Return the position's figure, with the move that has it."""
        return self._settled.get(moment) or self.analysis(moment).best

    def after(self, moment: Moment, action: int) -> Choice:
        """Return the chance after a move: the next position's figure, wherever that tells it."""
        best, seat, reached = self.best(moment), moment.seat, _reached(moment, action)
        if reached and reached.seat == OVER:
            worth = shown_chances.final(reached.state)[seat]
            return Choice(action, worth, moment.game.goal == "win")
        if (best.proved and not best.chance) or wins.allows(moment, action):
            return Choice(action, 0, True)
        if not reached or reached.seat < 0 or not moment.game.individual:
            return Choice(action, best.chance * self._kept(moment, action))
        then = self.best(reached)
        if reached.seat == seat or moment.game.seats == 2:
            return Choice(action, _for(seat, reached, then.chance), then.proved)
        seeming = shown_chances.chances(moment.game, reached.board, None)
        most, waiting = 1 - then.chance, 1 - seeming[seat] - seeming[reached.seat]
        chance = max(best.chance * self._kept(moment, action), most - LEEWAY * waiting)
        return Choice(action, min(chance, most))

    def rival(self, moment: Moment, played: Choice) -> Choice:
        """Return the best other move, with its chance found in the same way as this one's.

        Two positions' figures differ by chance too, so a loss counts only as far as this agrees.
        It is the move itself if every other that is tried is proved to fare no better.
        """
        best = self.best(moment)
        if not is_duel(moment.state):
            gap = best.chance * (1 - self._kept(moment, played.action))
            return best if played.proved else replace(best, chance=played.chance + gap)
        if self._is_shown(moment):
            return best
        for action in self._alternatives(moment, played.action):
            other, reached = self.after(moment, action), _reached(moment, action)
            if reached and not other.proved and other.chance < DOUBTED:
                then = self._solved(reached, max(self._settling / ALTERNATIVES, SETTLING))
                other = Choice(action, _for(moment.seat, reached, then.chance), then.proved)
            if not other.proved or other.chance > played.chance:
                return other
        return played

    def settle(self, moment: Moment, action: int) -> bool:
        """Carry a proof across a move, whichever way it goes. Return whether anything changed."""
        reached = _reached(moment, action)
        if not (is_duel(moment.state) and reached):
            return False
        best, played = self.best(moment), self.after(moment, action)
        if played.proved and played.chance == 1 and moment in self._assumed:
            self._settled[moment] = played
            self._assumed.remove(moment)
        if played.proved and not best.proved:
            found = played if played.chance == 1 else self._sought(moment, played.chance)
            if not found.proved:  # a move that draws makes it a draw at least
                found = replace(played, proved=False) if played.chance > best.chance else best
            self._settled[moment] = found
            return found != best
        if not best.proved or reached.seat == OVER or (then := self.best(reached)).proved:
            return False
        expected = _for(moment.seat, reached, best.chance)
        found = self._sought(reached, expected)
        kept = not best.chance or (action == best.action and self._is_shown(moment))
        if kept and not found.proved:
            found = Choice(then.action, expected, True)
            self._assumed.add(reached)
        if found.proved:
            self._settled[reached] = found
        return found.proved

    def turn(self, moment: Moment, action: int) -> tuple[int, ...]:
        """Return a move and the best that follow it in the seat's turn, as far as time allows."""
        turn, tutor, spent = [action], moment.game.tutor(), 0.0
        while len(turn) < LONGEST_LINE:
            mover, following = moment, moment.then(turn[-1])
            if following.seat != mover.seat:
                break
            if not (mover.is_open or tutor.together(mover.board, turn[-1])):
                break
            spent += 0 if self.analysis(mover).sharers == 1 else tutor.thought(following.board)
            if spent > WHOLE_TURN:
                break
            moment = following
            turn.append(self.best(moment).action)
        return tuple(turn)

    def line(self, moment: Moment, first: Choice) -> tuple[int, ...]:
        """Return a move and the best play after it: to the end if its result is proved.

        Where chance or secrets come into it, it ends with the seat's own moves.
        """
        line, turns = list(self.turn(moment, first.action)), 0
        for action in line[:-1]:
            moment = moment.then(action)
        decisive = first.proved and first.chance in (0, 1)
        while moment.is_open and len(line) < LONGEST_LINE:
            mover, moment = moment.seat, moment.then(line[-1])
            turns += moment.seat != mover
            if moment.seat == OVER or (turns >= ROUNDS * moment.game.seats and not decisive):
                break
            if decisive:
                line.append(position_analysis.analyse(moment, PURSUING * self.seconds).best.action)
            else:
                line.append(ranked(moment, FOLLOWING * self.thought(moment))[0].action)
        return tuple(line)

    def thought(self, moment: Moment) -> float:
        """Return about how many seconds a position's analysis takes."""
        return self.seconds * moment.game.tutor().thought(moment.board)

    def _analysis(self, moment: Moment) -> Analysis:
        return position_analysis.analyse(moment, self.seconds)

    def _sought(self, moment: Moment, expected: float) -> Choice:
        likely = abs(self.best(moment).chance - expected) < UNLIKELY
        return self._solved(moment, self._settling if likely else SETTLING)

    def _solution(self, moment: Moment, share: float) -> Choice:
        best = self.analysis(moment).best
        return best if best.proved else position_analysis.proved(moment, best, share * self.seconds)

    def _is_shown(self, moment: Moment) -> bool:
        """Return whether the best move is proved to keep the figure, and not the figure alone."""
        return self.best(moment).proved and moment not in self._assumed

    def _kept(self, moment: Moment, action: int) -> float:
        """Return the share of the best move's chance that this one keeps, by one search of both."""
        return 1 if action == self.best(moment).action else self._compared(moment, action)

    def _comparison(self, moment: Moment, action: int) -> float:
        pair = [self.best(moment).action, action]
        chances = {
            c.action: c.chance for c in ranked(moment, COMPARING * self.thought(moment), pair)
        }
        best, own = (chances[each] for each in pair)
        return own / best if own < best else 1

    def _alternatives(self, moment: Moment, played: int) -> Iterator[int]:
        yield (best := self.best(moment).action)
        left = [each for each in moment.board.actions() if each not in (best, played)]
        if left := [each for each in left if not wins.allows(moment, each)]:
            found = ranked(moment, COMPARING * self.thought(moment), left)
            yield from (each.action for each in found[: ALTERNATIVES - 1])


def _reached(moment: Moment, action: int) -> Moment | None:
    """Return what a move leads to, past forced moves; None if the seat cannot know that."""
    reached = moment.then(action)
    if moment.game.hidden:
        return reached if moment.game.tutor().together(moment.board, action) else None
    for _move in range(LONGEST_LINE):
        if reached.seat < 0 or len(actions := reached.board.actions()) > 1:
            break
        reached = reached.then(actions[0])
    return reached


def _for(seat: int, moment: Moment, chance: float) -> float:
    """Turn a chance from one side of a game for two to the other, if the seat is not to move."""
    return chance if moment.seat == seat else 1 - chance
