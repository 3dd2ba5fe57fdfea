"""`tablier match`: bots against bots."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from math import isfinite
from pathlib import Path

import click

from tablier.bots.sources import noting
from tablier.bots.specs import BASELINES, Roster
from tablier.cli import arguments, jobs
from tablier.cli.terminal import progress, safe, say, say_json, say_table, warn
from tablier.core.errors import TablierError
from tablier.core.language import _, ngettext
from tablier.lab.ratings import Rating
from tablier.lab.statistics import ENOUGH, SequentialTest
from tablier.lab.tournament import Played, Standings, Tournament, TournamentTally
from tablier.records import files, write

GAMES, TESTED_GAMES = 100, 100_000
MOST_ELO, MOST_PLIES = 1000, 10_000


@click.command("match")
@click.argument("name", metavar="GAME")
@click.argument("specs", metavar="BOT BOT [BOT]...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="At each table: 100 if left out, or at most 100000 with --sprt.",
)
@click.option(
    "--sprt",
    type=(float, float),
    metavar="LOW HIGH",
    help="Stop once the first bot's lead in Elo is clearly above LOW or below HIGH.",
)
@click.option(
    "--random-plies",
    type=click.IntRange(0, MOST_PLIES),
    metavar="N",
    help="Open each rotation with N random moves. If left out, a few; or none with dice or cards.",
)
@click.option("--baselines", is_flag=True, help="Add the fixed baselines, whose mean is 0 Elo.")
@click.option("--save", type=arguments.FILE, help="Write the games to this record file.")
@jobs.options
@arguments.options
@arguments.seed
@arguments.as_json
def command(
    name: str,
    specs: tuple[str, ...],
    games: int | None,
    sprt: tuple[float, float] | None,
    random_plies: int | None,
    baselines: bool,
    save: Path | None,
    where: jobs.Where,
    pairs: tuple[str, ...],
    seed: int | None,
    as_json: bool,
) -> None:
    """Play bots against each other, with the seats rotated. More than fit play a round robin.

    A BOT is novice, casual, club, expert, master, mcts or random, with settings if you like:
    master:seconds=0.1,threads=1. Or it is your own agent: FILE.py, or FILE.py:FUNCTION.
    """
    game, roster = arguments.load_game(name, pairs), Roster.reading(specs)
    anchors = range(len(specs), len(specs) + len(BASELINES)) if baselines else ()
    specs += BASELINES if baselines else ()
    with noting() as sources:
        match = Tournament(game, specs, 0, roster, random_plies)
    test = _test(match, *sprt) if sprt else None
    count = (games or (TESTED_GAMES if test else GAMES)) * len(match.tables)
    if save and where.journal and files.same(save, where.journal):
        raise TablierError(_("--save and --journal need a file each."))
    if where.cluster is None:
        arguments.prepare_bots(match.game, specs, roster)
    facts = {"command": "match", "game": match.game, "bots": specs, "games": count, "sprt": sprt}
    if roster.agents:
        facts["agents"] = [agent.digest for agent in roster.agents.values()]
    paired = facts | {"random_plies": match.random_plies}
    resumes = partial(jobs.resumes, where, seed=seed, sources=sources)
    if not random_plies and not resumes(paired) and resumes(facts):
        # Release 1 kept that journal. Its games stand, and the rest are played as they were.
        match = replace(match, random_plies=0, paired=False)
        warn(_("This journal's match has no random openings, and deals each game anew."))
    else:
        facts = paired
    with jobs.started(where, facts, seed, match.threads, sources) as (runner, seed):
        standings = Standings(replace(match, seed=seed), test, anchors)
        try:
            with closing(runner.run(standings.match.play, count, Played)) as results:
                _follow(results, count, standings, save)
        except KeyboardInterrupt:
            warn(_("Interrupted. The results are those of the finished games."))
            _report(standings, as_json)
            raise
        _report(standings, as_json)


def _test(match: Tournament, low: float, high: float) -> SequentialTest:
    if not -MOST_ELO <= low < high <= MOST_ELO:
        sentence = _("--sprt takes two leads in Elo, from -{most} to {most}, the lower first.")
        raise TablierError(sentence.format(most=MOST_ELO))
    if match.cooperative:
        raise TablierError(_("--sprt tests bots that play each other, and here all are one team."))
    if len(match.tables) > 1:
        raise TablierError(_("--sprt tests one table, so name as many bots as there are seats."))
    return SequentialTest(low, high, len(match.teams))


def _follow(results: Iterator[Played], count: int, standings: Standings, save: Path | None) -> None:
    with _saving(standings.match, save) as keep, progress(count) as step:
        for played in results:
            keep(played)
            standings.add(played)
            caption = " : ".join(f"{tally.score:.0%}" for tally in standings.tallies)
            if standings.test:
                caption += f"  LLR {standings.test.evidence:+.2f} / ±{ENOUGH:.2f}"
            step(caption)
            if standings.over:
                return


@contextmanager
def _saving(match: Tournament, path: Path | None) -> Iterator[Callable[[Played], object]]:
    """Yield a function that writes each game as soon as it ends."""
    if path is None:
        yield lambda played: None
        return
    arguments.make_way(path)
    with files.writing(path), path.open("w", encoding="utf-8", newline="\n") as file:
        yield lambda played: print(write(match.record(played)), file=file, flush=True)


def _report(standings: Standings, as_json: bool) -> None:
    match, games = standings.match, standings.games
    if as_json:
        say_json(_document(standings))
        for reason in _withheld(standings):
            warn(reason)
        return
    heading = ngettext(
        "{game}: {count} game, seed {seed}",
        "{game}: {count} games, seats rotated, seed {seed}",
        games,
    )
    say(heading.format(game=match.game.title, count=games, seed=match.seed))
    bots = _rated(standings)
    if len(match.tables) > 1:
        bots.sort(key=lambda bot: -bot[1].elo if bot[1] else -bot[0].score)
    interval = _("95% interval")
    headings = [_("Bot"), _("Wins"), _("Draws"), _("Losses"), _("Score"), interval]
    headings += ["Elo", interval] * (not match.cooperative)
    say_table(
        headings + [_("Mean points")] * bool(match.game.stakes),
        [
            [
                safe(tally.spec),
                *map(str, (tally.wins, tally.draws, tally.games - tally.wins - tally.draws)),
                f"{tally.score:.1%}",
                "{:.1%} - {:.1%}".format(*tally.interval) if tally.interval else "-",
                *([f"{rating.elo:+z.0f}", _bounds(rating)] if rating else []),
                *[f"{tally.points.mean:z.2f}" if tally.points.count else "-"]
                * bool(match.game.stakes),
            ]
            for tally, rating in bots
        ],
    )
    if match.random_plies:
        sentence = ngettext(
            "Each rotation of the seats opens with {count} random ply.",
            "Each rotation of the seats opens with {count} random plies.",
            match.random_plies,
        )
        say(sentence.format(count=match.random_plies))
    for reason in _withheld(standings):
        say(reason)
    if standings.anchors and not match.cooperative:
        sentence = _("The baselines' mean is 0 Elo. The rules are at version {number}.")
        say(sentence.format(number=match.game.rules_version))
    if test := standings.test:
        sentence = {
            "above": _("The test is decided: the lead of {bot} is above {low} Elo."),
            "below": _("The test is decided: the lead of {bot} is below {high} Elo."),
            None: _("The test is not decided: too few different games to tell.")
            if standings.tallies[0].repeating
            else _("The test is not decided: too few games to tell."),
        }[standings.answer]
        say(sentence.format(bot=safe(match.specs[0]), low=f"{test.low:g}", high=f"{test.high:g}"))


def _rated(standings: Standings) -> list[tuple[TournamentTally, Rating | None]]:
    if standings.match.cooperative:
        return [(tally, None) for tally in standings.tallies]
    return list(zip(standings.tallies, standings.ratings(), strict=True))


def _bounds(rating: Rating) -> str:
    if rating.interval is None:
        return "-"
    sentence = {
        (True, True): _("{low} to {high}"),
        (True, False): _("{low} or more"),
        (False, True): _("{high} or less"),
        (False, False): _("no bounds"),
    }[isfinite(rating.interval[0]), isfinite(rating.interval[1])]
    return sentence.format(low=f"{rating.interval[0]:+z.0f}", high=f"{rating.interval[1]:+z.0f}")


def _withheld(standings: Standings) -> list[str]:
    sentence = _(
        "No interval for {bot}: {repeats} of its {games} games repeat an earlier one, for the first"
        " half at least. More --random-plies would vary them."
    )
    return [
        sentence.format(bot=safe(tally.spec), repeats=tally.repeats, games=tally.games)
        for tally in standings.tallies
        if tally.repeating
    ]


def _document(standings: Standings) -> dict[str, object]:
    match, test = standings.match, standings.test
    keys = "spec", "games", "wins", "draws", "score", "interval", "repeats"
    bots = [
        {key: getattr(tally, key) for key in keys}
        | {"elo": rating and rating.elo}
        | {
            "elo_interval": rating
            and rating.interval
            and [x if isfinite(x) else None for x in rating.interval]
        }
        | ({"points": tally.points.mean} if tally.points.count else {})
        for tally, rating in _rated(standings)
    ]
    return {
        "game": match.game.name,
        "rules_version": match.game.rules_version,
        "options": match.game.options,
        "seed": match.seed,
        "games": standings.games,
        "random_plies": match.random_plies,
        "bots": bots,
        "sprt": test
        and {"low": test.low, "high": test.high, "llr": test.evidence, "answer": standings.answer},
    }
