"""A player's own blunders, which come back as puzzles once a review has found them."""

from collections.abc import Iterable

from tablier.app.live.directory import Directory
from tablier.app.model.keys import Browser
from tablier.app.model.match import Match
from tablier.app.refusals import Refused, no_page
from tablier.app.storage.progress import FOUND, Made
from tablier.app.views.next_steps import MOST_MATCHES, own_blunders
from tablier.app.views.packing import Json
from tablier.coach.exercises.practice import Mending
from tablier.core.inputs import read_number
from tablier.core.players import OVER
from tablier.core.state import State


async def keep(
    directory: Directory, browser: Browser | None, match: Match, verdicts: Iterable[Json]
) -> None:
    """Note those of a finished match's blunders that were made in a browser's seats."""
    blunders = [each for each in verdicts if each["grade"] == "blunder"]
    if not (browser and blunders and match.player == OVER) or match.setup.analysis:
        return
    held = browser.keys_among(await directory.grants(match.id))
    made = Made(done=frozenset(f"{match.id}-{b['ply']}" for b in blunders if b["seat"] in held))
    course = f"{FOUND}:{match.game.name}"
    try:
        await directory.disk.run(directory.store.progress.add, browser, course, made)
    except Refused as refusal:
        if refusal.code != "disk-full":  # with which a review can still be read
            raise


async def names(directory: Directory, browser: Browser | None, game: str) -> list[str]:
    if browser is None:
        return []
    store = directory.store
    found = await directory.disk.run(store.progress.of, browser, f"{FOUND}:{game}")
    matches = await directory.disk.run(store.of_browser, browser.id, False, MOST_MATCHES, 0)
    return own_blunders(found, matches)


async def exercise(directory: Directory, game: str, name: str) -> Mending:
    """Return the choice that a name stands for. A finished match has no secrets left."""
    match_id, _dash, number = name.rpartition("-")
    match, ply = (await directory.find(match_id)).match, read_number(number)
    if match.player != OVER or match.game.name != game:
        raise no_page()
    if ply is None or ply >= match.ply or match.boards[ply].player < 0:
        raise no_page()
    return Mending(State(match.game, match.boards[0]), match.moves[:ply], match.moves[ply])
