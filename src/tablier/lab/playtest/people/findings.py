"""What people's games allow a report to say. These claims share a 5% risk of their own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isclose

from tablier.lab.intervals import Figure, difference, share
from tablier.lab.playtest.analysis import claims
from tablier.lab.playtest.analysis.claims import Finding
from tablier.lab.playtest.analysis.wording import as_mean, as_share, counted, listed
from tablier.lab.playtest.people.figures import Gathering, PeoplesSide, average
from tablier.lab.playtest.people.slips import Mistakes

SEATS, FACING, LENGTH, ENDINGS, STAGES = 0.02, 0.01, 0.01, 0.005, 0.005
FEWEST = 10  # games, for any claim
WHEN = {"early": "first", "midway": "middle", "late": "last"}


def about(table: Gathering, mistakes: Mistakes | None, versions: int) -> list[Finding]:
    return [
        *_seats(table, SEATS / versions),
        *_facing_bots(table, FACING / versions),
        *_length(table, LENGTH / versions),
        *_endings(table, ENDINGS / versions),
        *(_mistakes(mistakes, STAGES / versions) if mistakes else ()),
    ]


def _seats(table: Gathering, risk: float) -> Iterator[Finding]:
    sides, games = table.sides(), len(table.between_people)
    scores = listed([f"{each.title} {as_share(each.score)}" for each in sides])
    detail = f"Scores in {counted(games, 'game')} between people: {scores}."
    if len(sides) == 1 or (games and not isclose(sum(each.score.value for each in sides), 1)):
        return
    if games < FEWEST:
        detail = f"It takes at least {FEWEST} games with a person in every seat: here, {games}."
        yield Finding("seats", "unsure", f"{claims.TOO_FEW} who is ahead among people.", detail)
        return
    even, alpha = 1 / len(sides), risk / (1 if len(sides) == 2 else len(sides))
    best = max(sides, key=lambda each: each.score.value)
    if claims.widened(best.score, alpha).low > even:
        if name := _fixture(table, best):
            headline = (
                f"{best.title} won more, but that may be down to {name}, who mostly sat there."
            )
            yield Finding("seats", "depends", headline, f"{detail} Have people change seats.")
        else:
            verb = "are" if best.seats[1:] else "is"
            yield Finding("seats", "found", f"Among people, {best.title} {verb} ahead.", detail)
        return
    claim = claims.failing_a_gap([each.score for each in sides], even, alpha)
    headline = f"{claims.TOO_FEW} who is ahead among people."
    if claim.verdict == "even":
        headline = f"Among people, every side is within {claims.POINTS} of even."
    detail += f" About {claim.needed:,} games would tell." if claim.needed else ""
    yield Finding("seats", claim.verdict, headline, detail, games_needed=claim.needed)


def _fixture(table: Gathering, side: PeoplesSide) -> str | None:
    """Return a player who had this side in most games, and others under half as often."""
    here: Counter[str] = Counter()
    elsewhere: Counter[str] = Counter()
    for game in table.between_people:
        for seat in filter(game.name, game.people):
            (here if seat in side.seats else elsewhere)[game.name(seat)] += 1
    least = len(table.between_people) / 2
    return next((n for n, games in here.items() if games > max(least, 2 * elsewhere[n])), None)


def _facing_bots(table: Gathering, risk: float) -> Iterator[Finding]:
    """Against one bot, people's scores from the two sides can be compared."""
    groups = [[*rows] for _bots, rows in groupby(table.with_bots(), lambda each: each.bots)]
    for rows in groups if len(table.teams) == 2 else ():
        worse, better = sorted([rows[0], rows[-1]], key=lambda each: each.score.value)
        if _above(better.score, worse.score, risk / len(groups)):
            headline = f"Against {better.bots}, people do better as {better.side}."
            detail = (
                f"They score {as_share(better.score)} there, and {as_share(worse.score)} as"
                f" {worse.side}."
            )
            yield Finding("seats", "found", headline, detail)


def _above(one: Figure, other: Figure, alpha: float) -> bool:
    gap = difference(claims.widened(one, alpha), claims.widened(other, alpha))
    return min(one.count, other.count) >= FEWEST and gap.low > 0


def _length(table: Gathering, alpha: float) -> Iterator[Finding]:
    own = average(table.lengths(table.played_out), least=-float("inf"))
    theirs = table.bots.length if table.bots else None
    if not (own and own.figure and theirs and min(own.count, theirs.count) >= FEWEST):
        return
    gap = difference(claims.widened_mean(own.figure, alpha), claims.widened_mean(theirs, alpha))
    if gap.excludes(0):
        headline = f"People's games are {'longer' if gap.value > 0 else 'shorter'} than the bots'."
        detail = f"Played out, they last {as_mean(own.figure)} moves, against {as_mean(theirs)}."
        yield Finding("length", "found", headline, detail)


def _endings(table: Gathering, risk: float) -> Iterator[Finding]:
    """Bots never resign, so only games that were played out are compared."""
    endings, counts = table.bots.endings if table.bots else [], Counter[str]()
    counts.update(each.reason for each in table.played_out)
    for ending in endings:
        own = share(counts[ending.reason], counts.total())
        if _above(own, ending.share, risk / len(endings)):
            headline = f"People's games end by {ending.reason} more often than the bots'."
            detail = f"It is {as_share(own)} of those played out, against {as_share(ending.share)}."
            yield Finding("endings", "found", headline, detail)


def _mistakes(found: Mistakes, risk: float) -> Iterator[Finding]:
    rate = found.overall
    headline = f"The coach faults {rate.wrong:,} of {counted(rate.choices, 'choice')} by people."
    detail = f"That counts mistakes and blunders, in {counted(found.games, 'game')}."
    if rate.choices < found.offered:
        detail += f" It is a sample of their {found.offered:,} choices: --review N takes more."
    yield Finding("mistakes", "note", headline, detail)
    shares = {name: each.share for name, each in found.stages.items() if each.share}
    if len(shares) == len(found.stages) and min(s.count for s in shares.values()) >= FEWEST:
        worst, *others = sorted(shares, key=lambda name: -shares[name].value)
        if _apart(shares[worst], [shares[name] for name in others], risk / len(shares)):
            headline = f"People go wrong most in the {WHEN[worst]} third of a game."
            detail = f"The coach faults {as_share(shares[worst])} of their choices there."
            yield Finding("mistakes", "found", headline, detail)


def _apart(worst: Figure, others: Sequence[Figure], alpha: float) -> bool:
    """Return whether the 95% interval of every gap still leaves out 0, once widened to `alpha`."""
    gaps = [difference(other, worst) for other in others]
    return all(claims.widened_mean(gap, alpha).high < 0 for gap in gaps)
