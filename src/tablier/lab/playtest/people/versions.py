"""People's games by version of the rules. `People` is the `people` of `--json`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tablier.core.inputs import lower
from tablier.core.options import write_pairs
from tablier.lab.playtest.analysis.claims import Finding
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.people import findings, slips
from tablier.lab.playtest.people.copies import Sifted
from tablier.lab.playtest.people.figures import (
    Average,
    Gathering,
    PeoplesEnding,
    PeoplesSide,
    Ratings,
    SaidOfGame,
    WithBots,
)
from tablier.lab.playtest.people.games import PlayedGame, RulesPlayed
from tablier.lab.playtest.people.slips import Judge, Mistakes
from tablier.lab.playtest.people.sources import LeftOut
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.records.playtesting import DIGEST

SHOWN_DIGEST = 8
CAVEAT = (
    "The intervals take each game and each rating to be independent. A few people who play often,"
    " or who send only some games, tell less than that."
)


@dataclass(frozen=True)
class RulesVersion:
    label: str
    rules: RulesPlayed
    variant: int | None  # the one that the bots played under the same rules
    notes: list[str]
    games: int
    between_people: int  # the others had a bot in them
    draws: int  # and wins shared between sides
    findings: list[Finding]
    sides: list[PeoplesSide]
    with_bots: list[WithBots]
    length: Average | None
    played_out: Average | None  # the length of those that nobody resigned or agreed to end
    endings: list[PeoplesEnding]
    mistakes: Mistakes | None
    ratings: Ratings | None
    remarks: list[SaidOfGame]


@dataclass(frozen=True)
class People:
    games: int
    versions: list[RulesVersion]  # those that the bots played come first
    left_out: list[LeftOut]
    caveat: str = CAVEAT


def gathered(
    kept: Sifted,
    variants: Sequence[PlayedVariant],
    summaries: Sequence[Summary],
    judge: Judge,
    choices: int,
) -> People:
    """Report on each version apart. The coach judges at most so many `choices` in all."""
    under: defaultdict[RulesPlayed, list[PlayedGame]] = defaultdict(list)
    for game in kept.games:
        under[game.rules].append(game)
    wanted = {rules: sum(len(slips.choices_of(g)) for g in games) for rules, games in under.items()}
    found = []
    # Each gets an equal part of what is left, so that what a small one spares goes to the rest.
    for done, rules in enumerate(sorted(under, key=wanted.__getitem__)):
        part = min(wanted[rules], choices // (len(under) - done))
        choices -= part
        mistakes = slips.mistakes(under[rules], part, judge)
        found.append(_version(under[rules], variants, summaries, mistakes, len(under)))
    found.sort(key=lambda v: (v.variant is None, v.variant, not v.rules.current, -v.games, v.label))
    return People(len(kept.games), found, kept.left_out)


def _version(
    games: Sequence[PlayedGame],
    variants: Sequence[PlayedVariant],
    summaries: Sequence[Summary],
    mistakes: Mistakes | None,
    versions: int,
) -> RulesVersion:
    rules, record = games[0].rules, games[0].record
    same = (at for at, each in enumerate(variants) if record and each.start == record.start)
    at = next(same, None)
    namesake = next((each.game for each in variants if each.game.name == rules.game), None)
    game = record.start.game if record else namesake or variants[0].game
    table = Gathering(games, game, None if at is None else summaries[at])
    sides = table.sides()
    if at is not None:
        label = variants[at].label if variants[1:] else "These rules"
    elif record:
        usual = (namesake or game).options
        changed = {name: value for name, value in game.options.items() if usual.get(name) != value}
        label = f"With {write_pairs(changed or game.options)}" if game.options else "Another start"
    else:
        label = _other_rules(rules, game.rules_version)
    if len({each.game.name for each in variants}) > 1 and at is None:
        label += f", of {rules.game}"
    return RulesVersion(
        label,
        rules,
        at,
        _notes(table, at is not None),
        len(games),
        len(table.between_people),
        sum(0 < max(each.scores or ()) < 1 for each in table.games),
        findings.about(table, mistakes, versions),
        sides,
        table.with_bots(),
        table.length(games),
        table.length(table.played_out),
        table.endings(),
        mistakes,
        table.ratings(),
        table.remarks(),
    )


def _other_rules(rules: RulesPlayed, version: int) -> str:
    parts = [f"version {rules.version}"] if rules.version not in (None, version) else []
    parts += [f"edit {rules.digest[:SHOWN_DIGEST]}"] if rules.digest else []
    return f"Other rules ({', '.join(filter(None, [*parts, rules.options]))})"


def _notes(table: Gathering, beside_bots: bool) -> list[str]:
    rules, notes = table.games[0].rules, []
    if days := sorted({each.tags["date"] for each in table.games if each.tags.get("date")}):
        notes.append(f"Played from {days[0]} to {days[-1]}." if days[1:] else f"Played {days[0]}.")
    if not rules.current:
        notes.append(
            "These figures are what the records say. For the bots' and the coach's, give the game"
            " as it was then."
        )
    elif not beside_bots:
        notes.append("The bots did not play this. For their figures, set it by -o or --vary.")
    if table.counts_chance:
        notes.append("Their lengths include any dice and cards.")
    unstamped = sum(lower(DIGEST) not in each.tags for each in table.games)
    if rules.current and rules.digest and unstamped:
        notes.append(
            f"The records of {unstamped:,} do not say which edit of the file they were played"
            " under. Their moves and results fit this one."
        )
    return notes
