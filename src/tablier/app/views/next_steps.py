"""What Home says of each game to someone who has begun it: their next step, and their record."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablier.app.model import ladder, opponents
from tablier.app.model.setups import Setup
from tablier.app.storage.progress import FOUND, Made
from tablier.app.storage.rows import MatchSummary
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzlefiles import puzzles
from tablier.core.language import _, ngettext

MOST_MATCHES = 500  # the latest, from which the record is counted
MOST_BLUNDERS = 60  # the latest, which are offered as puzzles


class NextStep(NamedTuple):
    caption: str
    address: str


class Journey(NamedTuple):
    step: NextStep | None
    record: dict[str, ladder.LevelRecord]  # by the level's title
    blunders: int  # how many of the player's own there are to solve, solved or not


def own_blunders(found: Made, matches: Sequence[MatchSummary]) -> list[str]:
    """Return the names, MATCH-PLY, of the blunders in matches that are still there."""
    by_match: dict[str, list[int]] = {}
    for name in found.done:
        match_id, _dash, ply = name.rpartition("-")
        if ply.isdecimal():
            by_match.setdefault(match_id, []).append(int(ply))
    names = [f"{each.id}-{ply}" for each in matches for ply in sorted(by_match.get(each.id, ()))]
    return names[:MOST_BLUNDERS]


def journey(game: str, courses: Mapping[str, Made], matches: Sequence[MatchSummary]) -> Journey:
    """`matches` has the latest first. With no history there is no step."""
    lessons, solved, found, mended = (
        courses.get(f"{kind}:{game}", Made()) for kind in ("lesson", "puzzles", FOUND, "blunders")
    )
    results = [
        (each.setup, each.ending.winners)
        for each in matches
        if each.setup and each.ending and each.setup.game == game and _counts(each.setup, each)
    ]
    blunders, record = own_blunders(found, matches), ladder.tallies(results)
    titled = {opponents.title(level): tally for level, tally in record.items()}
    if not (results or blunders or lessons != Made() or solved != Made()):
        return Journey(None, {}, 0)
    beaten = [level for level, tally in record.items() if tally.won]
    level = ladder.beside(beaten[-1], 1) or beaten[-1] if beaten else ladder.LEVELS[0]
    sentence = _("Next level: {bot}") if beaten and level != beaten[-1] else _("Take on: {bot}")
    step = NextStep(sentence.format(bot=opponents.title(level)), f"/new/{game}?level={level}")
    taught = lesson(game) if lessons != Made() else None
    won_last = results and results[0][0].people[0] in results[0][1]
    puzzling = (results or solved != Made()) and not won_last
    if count := len({*blunders} - mended.done):
        sentence = ngettext(
            "Put right {count} blunder of yours", "Put right {count} blunders of yours", count
        )
        step = NextStep(sentence.format(count=count), f"/blunders/{game}")
    elif taught and not beaten and taught.last_basic_step not in lessons.done:
        step = NextStep(_("Go on with the lesson"), f"/learn/{game}")
    elif puzzling and {each.id for each in puzzles(game)} - solved.done:
        step = NextStep(_("Solve a puzzle"), f"/puzzles/{game}")
    return Journey(step, titled, len(blunders))


def _counts(setup: Setup, summary: MatchSummary) -> bool:
    """Only what this browser has played itself, against one level, is in its record."""
    if summary.ending and len(summary.ending.teams) == 1:  # its bots were partners
        return False
    return bool(ladder.level_of(setup)) and setup.people[0] in summary.held and not setup.brought
