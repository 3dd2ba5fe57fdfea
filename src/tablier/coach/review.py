"""The review of a whole game: a verdict on each choice, the chances, accuracy and luck."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from statistics import fmean

from tablier.coach import outlook
from tablier.coach.analysis import Analyst
from tablier.coach.moments import Moment
from tablier.coach.reasons import percent
from tablier.coach.verdicts import GRADES, Verdict, judge
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.records import Record

SECONDS = 16  # of one core, shared among a game's choices
QUICKEST, SLOWEST = 0.02, 0.4  # for one choice


@dataclass(frozen=True)
class Entry:
    ply: int  # the number of moves before this one
    verdict: Verdict
    chances: tuple[float, ...]  # each seat's before the move, with every card known


@dataclass(frozen=True)
class Standing:
    """How one seat played."""

    accuracy: float | None  # from 0 to 1; None if it had no choice to make
    grades: dict[str, int]
    given: float  # all the winning chance that its moves lost
    luck: float | None  # what dice and cards added to its chance; None in a game without them


class Review:
    """Choices are judged on demand, in any order and from any thread, and only once."""

    def __init__(self, record: Record, seconds: float = SECONDS) -> None:
        self.record, self.game, self.states = record, record.start.game, record.states()
        self._boards = [state.board() for state in self.states]
        self.choices = [
            ply
            for ply, board in enumerate(self._boards[:-1])
            if board.player >= 0 and len(board.actions()) > 1
        ]
        self._seconds = max(seconds / max(len(self.choices), SECONDS / SLOWEST), QUICKEST)
        self.entries: dict[int, Entry] = {}  # by ply

    def entry(self, ply: int) -> Entry:
        """Return the entry for one of `choices`."""
        if ply not in self.entries:
            moment = Moment.after(self.game, self._boards, self.record.moves[:ply])
            action = moment.state.action(self.record.moves[ply])
            verdict = judge(Analyst(self._seconds), moment, action)
            chances = outlook.chances(self.game, self._boards[ply], verdict.best.chance)
            self.entries[ply] = Entry(ply, verdict, chances)
        return self.entries[ply]

    def run(self, threads: int) -> Iterator[Entry]:
        """Yield every entry in order, each as soon as it is known."""
        pool = ThreadPoolExecutor(1 if self.game.pace else threads)  # Python rules need the GIL
        try:
            yield from pool.map(self.entry, self.choices)
        finally:
            pool.shutdown(cancel_futures=True)

    def last_chances(self) -> tuple[float, ...]:
        """Return the result; or, of an unfinished game, the chances after its last choice."""
        if scores := self.states[-1].scores:
            return scores
        if not self.choices:
            return (1 / self.game.seats,) * self.game.seats
        return self._after(self.entry(self.choices[-1]))

    def luck(self, entry: Entry) -> float | None:
        """Return what chance did for a seat since the last choice, if it did anything."""
        place = self.choices.index(entry.ply)
        since = self.choices[place - 1] if place else 0
        if all(board.player != CHANCE for board in self._boards[since : entry.ply]):
            return None
        seat = entry.verdict.moment.seat
        before = self._after(self.entry(since))[seat] if place else self._first_chances()[seat]
        return entry.chances[seat] - before

    def standings(self) -> list[Standing]:
        """Return how each seat played. Luck is the change in its chance that no move explains."""
        seats, verdicts = range(self.game.seats), [self.entry(ply).verdict for ply in self.choices]
        own = [[each for each in verdicts if each.moment.seat == seat] for seat in seats]
        given = [sum(each.loss for each in made) for made in own]
        first, last, found = self._first_chances(), self.last_chances(), []
        mistake = GRADES["mistake"][0] * self.game.tutor().blunder
        for seat, made in enumerate(own):
            received = (sum(given) - given[seat]) / max(len(seats) - 1, 1)
            luck = last[seat] - first[seat] + given[seat] - received
            counts = Counter(each.grade for each in made)
            found.append(
                Standing(
                    fmean(0.5 ** (each.loss / mistake) for each in made) if made else None,
                    {grade: counts[grade] for grade in GRADES},
                    given[seat],
                    luck if self.game.chance_actions else None,
                )
            )
        return found

    def summary(self) -> list[str]:
        """Return the standings in sentences, a line for each seat."""
        lines = []
        for seat, each in enumerate(self.standings()):
            if each.accuracy is None:
                continue
            line = _(
                "{seat}: accuracy {accuracy}; blunders {blunder}, mistakes {mistake},"
                " inaccuracies {inaccuracy}."
            ).format(
                seat=self.game.seat_title(seat), accuracy=percent(each.accuracy), **each.grades
            )
            if each.luck is not None:
                sentence = _("In winning chance, the moves cost {given} and luck brought {luck}.")
                line += " " + sentence.format(given=percent(each.given), luck=signed(each.luck))
            lines.append(line)
        return lines

    def annotated(self, record: Record) -> Record:
        """Add the summary, and a comment on each graded move, to a record of the same moves."""
        comments = [each for each in record.comments if each[0] <= len(record.moves)]
        comments += [(0, line) for line in self.summary()]
        for ply in self.choices:
            if (verdict := self.entry(ply).verdict).grade:
                remarks = [
                    f"{remark.text} ({' '.join(remark.line)})" if remark.line else remark.text
                    for remark in (verdict.fault(), verdict.remedy())
                    if remark.text
                ]
                comments.append((ply + 1, " ".join([verdict.heading(), *remarks])))
        once = sorted(dict.fromkeys(comments), key=lambda comment: comment[0])
        return replace(record, comments=tuple(once))

    def _first_chances(self) -> tuple[float, ...]:
        if self.choices[:1] == [0]:
            return self.entry(0).chances
        return outlook.chances(self.game, self._boards[0], None)

    def _after(self, entry: Entry) -> tuple[float, ...]:
        seat, loss = entry.verdict.moment.seat, entry.verdict.loss
        return outlook.shared(entry.chances, seat, max(entry.chances[seat] - loss, 0))


def signed(chance: float) -> str:
    return ("\N{MINUS SIGN}" if round(100 * chance) < 0 else "+") + percent(abs(chance))
