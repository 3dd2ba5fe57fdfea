"""All of a browser's matches as one record file, in parts that an import takes one at a time."""

from typing import NamedTuple

from tablier.app.host import Job
from tablier.app.live.directory import Directory
from tablier.app.live.importing import LARGEST_RECORD, MOST_IMPORTED
from tablier.app.model import analyses
from tablier.app.model.keys import Browser, Grant
from tablier.app.refusals import Refused
from tablier.app.storage.rows import Stored, has_friend
from tablier.core.catalogue import installed
from tablier.core.language import _

# To a reader this is a ruled line. `web/static/pages/matches.js` cuts the file at it.
BETWEEN_PARTS = "\n" + "=-" * 20 + "=\n"


class ExportedPart(NamedTuple):
    text: str
    matches: int
    left_out: dict[str, int]  # how many, by the reason
    next: int | None  # how many matches to skip for the next part, if there is one


async def part(directory: Directory, browser: Browser, skip: int) -> ExportedPart:
    """Return the matches after the first so many, the oldest first, as far as they fit in a part.

    Games that another Tablier may lack come last, each in parts of its own, as a part is imported
    whole or not at all.
    """
    own = [game.name for game in installed() if type(game).__module__.startswith("tablier.games.")]
    store, texts, left_out = directory.store, list[str](), dict[str, int]()
    listed = await directory.disk.run(store.by_age, browser.id, own, MOST_IMPORTED + 1, skip)
    games, size, following = 0, 0, None
    for place, (match_id, group) in enumerate(listed):
        if place == MOST_IMPORTED or group != listed[0][1]:
            following = skip + place
            break
        try:
            stored = await directory.disk.run(store.fetch, match_id)
            grants = await directory.grants(match_id)
            text, lines = await directory.host.run(
                Job.BULK, _written, stored, grants, browser, skip + place + 1
            )
        except Refused as refusal:
            if refusal.status == 503:
                raise
            left_out[refusal.message] = left_out.get(refusal.message, 0) + 1
            continue
        games, size = games + lines, size + _size(text)
        if games > MOST_IMPORTED or size > LARGEST_RECORD:
            following = skip + place
            break
        texts.append(text)
    lead = f"{BETWEEN_PARTS}\n" if skip and texts else ""
    return ExportedPart(lead + "\n".join(texts), len(texts), left_out, following)


def _written(stored: Stored, grants: list[Grant], browser: Browser, number: int) -> tuple[str, int]:
    """Return a match's text, and how many records it has. Raises Refused to leave it out."""
    match = stored.match()
    if match.conceals:
        held = browser.keys_among(grants).keys()
        if has_friend(match.setup, match.accord, grants) or not held >= {*match.setup.people}:
            raise Refused(409, "not-over", _("It is not over, and would show a friend's cards."))
    text = analyses.labelled_text(match, number)
    while BETWEEN_PARTS in text:  # in a comment
        text = text.replace(BETWEEN_PARTS, f"{BETWEEN_PARTS.rstrip()} \n")
    if _size(text) > LARGEST_RECORD:
        raise Refused(413, "too-large", _("It is too large to import. Export it by itself."))
    return text, 1 + len(match.other_lines)


def _size(text: str) -> int:
    return len(text.encode(errors="replace")) + len("\n\n")
