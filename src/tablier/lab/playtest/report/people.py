"""People's games in rows, which the terminal, the page and the CSV all show."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tablier.lab.intervals import Figure
from tablier.lab.playtest.analysis.wording import as_mean, as_share, counted, listed, number
from tablier.lab.playtest.people.figures import Average
from tablier.lab.playtest.people.slips import ErrorRate, Slip
from tablier.lab.playtest.people.sources import Why
from tablier.lab.playtest.people.versions import People, RulesVersion
from tablier.records.playtesting import BEST_RATING

WHY: dict[Why, str] = {
    "copy": "sent before",
    "unfinished": "unfinished",
    "bots-only": "played by bots alone",
    "other-game": "of another game",
    "analysis": "from the analysis board",
    "position": "begun from a set position",
    "damaged": "damaged",
    "no-game": "with no game in it",
}


class Compared(NamedTuple):
    """One figure of people's, and the bots' if they have one."""

    measure: str  # its name in the CSV
    item: str
    label: str
    people: Figure | Average | ErrorRate
    bots: Figure | None = None

    @property
    def figure(self) -> Figure | None:
        own = self.people
        if isinstance(own, Average):
            return own.figure
        return own.share if isinstance(own, ErrorRate) else own

    @property
    def is_share(self) -> bool:
        return not isinstance(self.people, Average)

    @property
    def bare(self) -> float:
        """The value, which may have no interval."""
        own = self.people
        if isinstance(own, ErrorRate):
            return own.wrong / own.choices
        return own.mean if isinstance(own, Average) else own.value

    @property
    def basis(self) -> int:
        return self.people.choices if isinstance(self.people, ErrorRate) else self.people.count

    def cells(self) -> list[str]:
        said, own = as_share if self.is_share else as_mean, self.people
        bare = f"{own.wrong} of {own.choices}" if isinstance(own, ErrorRate) else number(self.bare)
        bots = said(self.bots) if self.bots else "-"
        return [self.label, said(self.figure) if self.figure else bare, f"{self.basis:,}", bots]


def compared(version: RulesVersion) -> list[Compared]:
    return [*_compared(version)]


def _compared(version: RulesVersion) -> Iterator[Compared]:
    for side in version.sides if version.between_people else ():
        label = f"Score of {side.title}" if version.sides[1:] else "Games won"
        label += ", with no bots" if version.with_bots else ""
        yield Compared("score", side.title, label, side.score, side.bots)
    for each in version.with_bots:
        label = f"Score as {each.side}," if version.sides[1:] else "Games won,"
        item = f"{each.side} with {each.bots}"
        yield Compared("score", item, f"{label} with {each.bots}", each.score)
    for side in version.sides:
        if side.points:
            label = f"Points of {side.title}"
            yield Compared("points", side.title, label, side.points, side.points.bots)
    whole, out = version.length, version.played_out
    if whole:
        yield Compared("length", "", "Moves", whole, whole.bots)
    if whole and out and out.count < whole.count:
        yield Compared("length", "played out", "Moves, if played out", out, out.bots)
    for ending in version.endings:
        label = f"Ending: {ending.reason}"
        yield Compared("ending", ending.reason, label, ending.share, ending.bots)
    for stage, rate in version.mistakes.stages.items() if version.mistakes else ():
        if rate.choices:
            yield Compared("mistakes", stage, f"Wrong choices, {stage}", rate)
    if version.ratings:
        yield Compared("rating", "", f"Rating, from 1 to {BEST_RATING}", version.ratings.average)


def lede(version: RulesVersion) -> str:
    """Say how many games there were, and who won them."""
    alone, games = version.between_people, counted(version.games, "game")
    kinds = {0: " with bots", version.games: " by people alone"}.get(
        alone, f": {alone:,} by people alone, and {version.games - alone:,} with bots"
    )
    wins = listed([f"{side.title} {side.wins:,}" for side in version.sides])
    wins = f"Wins: {wins}." if version.sides[1:] else f"Won: {version.sides[0].wins:,}."
    draws = f" Drawn or shared: {version.draws:,}." if version.draws else ""
    sentence = f"{games}{kinds}. {wins}{draws}"
    return " ".join([sentence, *version.notes])


def slipped(slip: Slip) -> str:
    times = f", in {slip.games:,} games" if slip.games > 1 else ""
    return f"Move {slip.number}: {slip.move} in place of {slip.better}{times}."


def omissions(people: People) -> str:
    counts = Counter(each.why for each in people.left_out)
    parts = [f"{counts[why]:,} {words}" for why, words in WHY.items() if why in counts]
    return f"Left out: {listed(parts, len(WHY))}." if parts else "Nothing was left out."
