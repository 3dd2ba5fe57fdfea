"""The review of a whole game: a verdict on each choice, the chances, accuracy and luck."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Lock
from typing import TypeVar

from tablier.coach.advice import accuracy, shown_chances
from tablier.coach.advice.analyst import HINDSIGHT, SECONDS, Analyst
from tablier.coach.advice.memo import Memo
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.reasons import percent
from tablier.coach.advice.verdicts import GRADES, Verdict, explained, weigh
from tablier.core.board import Board
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.records import Record, Variation
from tablier.search.parts.threads import threads_for
from tablier.search.proving.solver import is_duel

T = TypeVar("T")

MARKS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


@dataclass(frozen=True)
class Entry:
    ply: int  # the number of moves before this one
    verdict: Verdict
    chances: tuple[float, ...]  # each seat's before the move, with every card known
    mark: accuracy.Mark | None  # toward accuracy; None if the choice did not matter


@dataclass(frozen=True)
class Standing:
    """How one seat played."""

    accuracy: float | None  # from 0 to 1; None if too few of its choices mattered
    grades: dict[str, int]
    given: float  # all the winning chance that its moves lost
    luck: float | None  # what dice and cards added to its chance; None in a game without them


class Review:
    """Choices are judged on demand, in any order and from any thread, and only once.

    Where the solver applies, a later move may prove something of an earlier position. So the first
    verdict waits until every position has been studied, which `prepare` does bit by bit.
    """

    def __init__(self, record: Record, seconds: float = SECONDS) -> None:
        """`seconds` is for each choice. By default a position's analysis is that of its hint."""
        self.record, self.game, self.states = record, record.start.game, record.states()
        self._boards = [state.board() for state in self.states]
        self.choices = choices_among(self._boards[:-1])
        self.entries: dict[int, Entry] = {}  # by ply
        self._analyst = Analyst(seconds, HINDSIGHT)
        self._choice, self._weighed = Memo(self._faced), Memo(self._weigh)
        self.to_study = self.choices if is_duel(record.start) else []
        self._studied = 0
        self._waiting, self._hindsight, self._lock = iter(self.to_study), self._settle(), Lock()

    def prepare(self) -> bool:
        """Do a piece of the work that every verdict waits for, or return False if it is done."""
        if (ply := next(self._waiting, None)) is not None:
            self._analyst.analysis(self._choice(ply)[0])
            self._studied += 1
            return True
        with self._lock:
            return next(self._hindsight, False)

    @property
    def progress(self) -> float:
        """About what share of the work is done."""
        return (self._studied + len(self.entries)) / max(len(self.to_study) + len(self.choices), 1)

    def entry(self, ply: int) -> Entry:
        """Return the entry for one of `choices`."""
        if ply not in self.entries:
            verdict = explained(self._analyst, self._weighed(ply))
            mark = accuracy.mark(self._analyst, verdict)
            self.entries[ply] = Entry(ply, verdict, self._chances(ply), mark)
        return self.entries[ply]

    def run(self, threads: int, studied: Callable[[], object] = tuple) -> Iterator[Entry]:
        """Yield every entry in order. Before the first, call `studied` for each of `to_study`."""
        pool = ThreadPoolExecutor(threads := threads_for(self.game, threads))
        each = map if threads == 1 else pool.map
        try:
            for _done in each(lambda _ply: self.prepare(), self.to_study):
                studied()
            while self.prepare():
                pass
            yield from each(self.entry, self.choices)
        finally:
            pool.shutdown(cancel_futures=True)

    def last_chances(self) -> tuple[float, ...]:
        """Return the result; or, of an unfinished game, the chances after its last choice."""
        if self.states[-1].scores:
            return shown_chances.final(self.states[-1])
        if not self.choices:
            return shown_chances.even(self.game)
        entry, (moment, action) = self.entry(self.choices[-1]), self._choice(self.choices[-1])
        if self.game.hidden:
            return self._after(entry)
        after = self._analyst.after(moment, action)
        return shown_chances.given(self.game, entry.chances, moment.seat, after.chance)

    def luck(self, entry: Entry) -> float | None:
        """Return what chance did for a seat since the last choice, if it did anything."""
        place = self.choices.index(entry.ply)
        since = self.choices[place - 1] if place else 0
        if not self._has_luck(since, entry.ply):
            return None
        seat = entry.verdict.moment.seat
        before = self._after(self.entry(since))[seat] if place else self._first_chances()[seat]
        return entry.chances[seat] - before

    def standings(self) -> list[Standing]:
        """Return how each seat played. Luck is the change in its chance that no move explains."""
        seats, entries = range(self.game.seats), [self.entry(ply) for ply in self.choices]
        own = [[each for each in entries if each.verdict.moment.seat == seat] for seat in seats]
        given = [sum(each.verdict.loss for each in made) for made in own]
        first, last, found = self._first_chances(), self.last_chances(), []
        for seat, made in enumerate(own):
            received = (sum(given) - given[seat]) / max(len(seats) - 1, 1)
            luck = last[seat] - first[seat] + given[seat] - received
            counts = Counter(each.verdict.grade for each in made)
            found.append(
                Standing(
                    accuracy.accuracy([each.mark for each in made]),
                    {grade: counts[grade] for grade in GRADES},
                    given[seat],
                    luck if self.game.chance_actions and self.game.individual else None,
                )
            )
        return found

    def summary(self) -> list[str]:
        """Return the standings in sentences, a line for each seat."""
        lines, chose = [], {self._boards[ply].player for ply in self.choices}
        for seat, each in enumerate(self.standings()):
            if seat not in chose:
                continue
            line = _(
                "{seat}: accuracy {accuracy}; blunders {blunder}, mistakes {mistake},"
                " inaccuracies {inaccuracy}."
            )
            if each.accuracy is None:
                line = _(
                    "{seat}: no accuracy, as too few choices mattered; blunders {blunder},"
                    " mistakes {mistake}, inaccuracies {inaccuracy}."
                )
            title = self.game.seat_title(seat)
            line = line.format(seat=title, accuracy=percent(each.accuracy or 0), **each.grades)
            if each.luck is not None:
                sentence = _("In winning chance, the moves cost {given} and luck brought {luck}.")
                line += " " + sentence.format(given=percent(each.given), luck=signed(each.luck))
            lines.append(line)
        return lines

    def annotated(self, record: Record) -> Record:
        """Add the summary to a record of the same moves, and to each graded move a mark, a comment
        and the better line."""
        record = record.cut(len(record.moves))
        comments = [*record.comments, *((0, line) for line in self.summary())]
        marks, variations = [*record.marks], [*record.variations]
        for ply in self.choices:
            if (verdict := self.entry(ply).verdict).grade:
                remarks = [
                    f"{remark.text} ({' '.join(remark.line)})" if remark.line else remark.text
                    for remark in (verdict.fault(), verdict.remedy())
                    if remark.text
                ]
                comments.append((ply + 1, " ".join([verdict.heading(), *remarks])))
                marks.append((ply + 1, MARKS[verdict.grade]))
                variations.append((ply + 1, Variation(self._better_line(ply, verdict))))
        return replace(
            record, comments=_once(comments), marks=_once(marks), variations=_once(variations)
        )

    def _better_line(self, ply: int, verdict: Verdict) -> tuple[str, ...]:
        """The coach saw only one seat's cards, so its line may not fit the true ones for long."""
        state, board, line = self.states[ply], verdict.moment.board, []
        for action in verdict.better or (verdict.best.action,):
            if (token := self.game.token(board, action)) not in state.legal_moves():
                break
            state, board = state.play(token), board.after(action)
            line.append(token)
        return tuple(line)

    def _faced(self, ply: int) -> tuple[Moment, int]:
        moment = Moment.after(self.game, self._boards, self.record.moves[:ply])
        return moment, moment.state.action(self.record.moves[ply])

    def _settle(self) -> Iterator[bool]:
        """Carry proofs back along the game, and forward, until they go no further."""
        changed = True
        while changed:
            changed = False
            for ply in [*reversed(self.to_study), *self.to_study]:
                changed |= self._analyst.settle(*self._choice(ply))
                yield True

    def _weigh(self, ply: int) -> Verdict:
        while self.prepare():
            pass
        return weigh(self._analyst, *self._choice(ply))

    def _chances(self, ply: int) -> tuple[float, ...]:
        """With more than two seats, the last mover's chance is the one that its verdict gave."""
        verdict, place = self._weighed(ply), self.choices.index(ply)
        seat, figure = verdict.moment.seat, verdict.best.chance
        chances = shown_chances.chances(self.game, self._boards[ply], figure)
        if self.game.seats < 3 or self.game.hidden or not (place and self.game.individual):
            return chances
        since = self.choices[place - 1]
        last = self._weighed(since)
        if last.moment.seat == seat or not last.loss or self._has_luck(since, ply):
            return chances
        return shown_chances.shared(chances, {seat: figure, last.moment.seat: last.played.chance})

    def _has_luck(self, since: int, ply: int) -> bool:
        return any(board.player == CHANCE for board in self._boards[since:ply])

    def _first_chances(self) -> tuple[float, ...]:
        if self.choices[:1] == [0]:
            return self.entry(0).chances
        return shown_chances.chances(self.game, self._boards[0], None)

    def _after(self, entry: Entry) -> tuple[float, ...]:
        seat, loss = entry.verdict.moment.seat, entry.verdict.loss
        return shown_chances.given(
            self.game, entry.chances, seat, max(entry.chances[seat] - loss, 0)
        )


def _once(placed: Iterable[tuple[int, T]]) -> tuple[tuple[int, T], ...]:
    return tuple(sorted(dict.fromkeys(placed), key=lambda each: each[0]))


def choices_among(boards: Sequence[Board]) -> list[int]:
    """Return the plies at which a seat had more than one move."""
    return [ply for ply, each in enumerate(boards) if each.player >= 0 and len(each.actions()) > 1]


def signed(chance: float) -> str:
    return ("\N{MINUS SIGN}" if round(100 * chance) < 0 else "+") + percent(abs(chance))
