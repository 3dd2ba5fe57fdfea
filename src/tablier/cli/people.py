"""`playtest --records`: its arguments, the coach's part in it, and what the terminal shows."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from tablier.cli.terminal import counter, paint, safe, say, say_table, wrapped
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import explained, weigh
from tablier.core.errors import TablierError
from tablier.core.language import _, speaking
from tablier.lab.playtest.analysis.summary import Summary
from tablier.lab.playtest.analysis.wording import counted
from tablier.lab.playtest.people import slips, sources
from tablier.lab.playtest.people.copies import Sifted, sifted
from tablier.lab.playtest.people.slips import JudgedChoice
from tablier.lab.playtest.people.sources import LeftOut, Sent
from tablier.lab.playtest.people.versions import People, RulesVersion, gathered
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.lab.playtest.report import people as rows
from tablier.records import Record
from tablier.records.reader import LARGEST_FILE, check_size

FLAG = "--records"
MOST_REMARKS, MOST_SLIPS, MOST_OMISSIONS = 20, 3, 10  # in the terminal


class TakingRecords(click.Command):
    """Lets `--records` take every word up to the next flag or game file, which click cannot."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        taking = False
        for word in args:
            if (word.startswith("-") and word != "-") or word.lower().endswith(".py"):
                taking = word.partition("=")[0] == FLAG
            elif taking and words[-1] != FLAG:
                words.append(FLAG)
            words.append(word)
        return super().parse_args(ctx, words)


def _is_link(word: str) -> bool:
    return bool(sources.LINK.search(word) or re.match(r"\W?https?://", word))


def files_in(given: Sequence[str]) -> list[Path]:
    """Return the files that are named, and those in the folders that are."""
    return [path for word in given if word != "-" and not _is_link(word) for path in _files(word)]


def _files(word: str) -> list[Path]:
    folder = Path(word)
    try:
        inside = sorted(folder.rglob("*")) if folder.is_dir() else None
    except OSError as error:
        raise _unreadable(word, error) from error
    if inside is None:
        return [folder]
    shown = [p for p in inside if not any(part[0] == "." for part in p.relative_to(folder).parts)]
    return [path for path in shown if path.is_file()]


def _unreadable(path: object, error: OSError) -> TablierError:
    return TablierError(_("Cannot read {path}: {reason}.").format(path=path, reason=error.strerror))


def _in_file(path: Path | None) -> list[Sent | LeftOut]:
    name = str(path or "standard input")
    try:
        if path is None:
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        check_size(len(data))
    except OSError as error:
        raise _unreadable(name, error) from error
    except TablierError as error:
        raise TablierError(f"{name}: {error}") from error
    with speaking("en"):
        return sources.in_bytes(name, data)


def read(given: Sequence[str], variants: Sequence[PlayedVariant]) -> Sifted:
    """Return the games that count. Raises TablierError if there is no game at all."""
    found, links = list[Sent | LeftOut](), 0
    for word in given:
        if _is_link(word):
            links += 1
            with speaking("en"):
                found += sources.in_text(f"link {links}", word, lined=False)
        else:
            for path in [None] if word == "-" else _files(word):
                found += _in_file(path)
    empty = [each for each in found if isinstance(each, LeftOut) and each.why == "no-game"]
    if len(empty) == len(found):
        cause = f" {empty[0].place}: {empty[0].detail}" if empty else ""
        raise TablierError(_("--records found no exported game and no link.") + cause)
    with speaking("en"):
        return sifted(found, variants)


def studied(
    kept: Sifted, variants: Sequence[PlayedVariant], summaries: Sequence[Summary], most: int
) -> People:
    total, done = min(sum(len(slips.choices_of(each)) for each in kept.games), most), 0
    with counter() as show, speaking("en"):

        def step() -> None:
            nonlocal done
            show(done := done + 1, total)

        return gathered(kept, variants, summaries, partial(_judged, step), most)


def _judged(
    step: Callable[[], None], record: Record, plies: Sequence[int]
) -> Iterator[JudgedChoice]:
    """Go from the end, so that what is proved there tells of earlier moves."""
    analyst, boards = Analyst(), [state.board() for state in record.states()]
    for ply in reversed(plies):
        moment = Moment.after(record.start.game, boards, record.moves[:ply])
        action = moment.state.action(record.moves[ply])
        verdict = weigh(analyst, moment, action)
        step()
        if verdict.grade not in slips.WRONG:
            yield JudgedChoice(ply, verdict.grade)
            continue
        verdict = explained(analyst, verdict)
        why = f"{verdict.heading()} {verdict.fault().text}".strip()
        yield JudgedChoice(ply, verdict.grade, verdict.loss, verdict.token(verdict.best), why)


def tell(people: People) -> None:
    """Print each version's findings, figures and remarks. Like the report, they are in English."""
    say("\n" + paint(f"People's games: {people.games:,} counted", "bold"))
    say(wrapped(rows.omissions(people), "  "))
    # Copies and unfinished games are to be expected. The rest may need asking for again.
    odd = [each for each in people.left_out if each.why in ("damaged", "no-game", "other-game")]
    odd.sort(key=lambda each: each.why == "other-game")
    for each in odd[:MOST_OMISSIONS]:
        say(wrapped(f"{each.place}: {each.detail}", "  "))
    _tell_of_more(len(odd) - MOST_OMISSIONS, "other")
    for version in people.versions:
        _tell_version(version)
    if people.games:
        say("\n" + wrapped(people.caveat))


def _tell_version(version: RulesVersion) -> None:
    say("\n" + paint(wrapped(version.label), "bold"))
    say(wrapped(rows.lede(version), "  "))
    for finding in version.findings:
        say("\n" + paint(wrapped(finding.headline), "bold"))
        say(wrapped(finding.detail, "  "))
    for slip in version.mistakes.worst[:MOST_SLIPS] if version.mistakes else ():
        say(wrapped(f"{rows.slipped(slip)} {slip.why} ({slip.place})", "  "))
    say()
    headings = ["", "People", "From", "Bots"][: 3 if version.variant is None else 4]
    cells = [[*map(safe, row.cells()[: len(headings)])] for row in rows.compared(version)]
    say_table(headings, cells)
    for remark in version.remarks[:MOST_REMARKS]:
        rated = f", rated it {remark.rating}" if remark.rating else ""
        say("\n" + wrapped(f"{remark.who}{rated}:"))
        say(wrapped(remark.text, "  > "))
    _tell_of_more(len(version.remarks) - MOST_REMARKS, "more remark")


def _tell_of_more(count: int, noun: str) -> None:
    if count > 0:
        say(wrapped(f"The report has {counted(count, noun)}.", "  "))
