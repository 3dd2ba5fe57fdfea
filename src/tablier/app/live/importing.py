"""A record file's games, or a link's one, stored as matches. Imports wait only for each other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from threading import Event
from typing import NamedTuple

from tablier.app.host import Job, log
from tablier.app.live.directory import Directory, new_keys
from tablier.app.model import analyses, game_links, keys
from tablier.app.model.keys import Browser
from tablier.app.model.match import Match
from tablier.app.refusals import Refused
from tablier.app.storage.rows import Stored
from tablier.app.storage.store import New
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.records import Record, decoding, reader

MOST_IMPORTED, LARGEST_RECORD = 500, 2_000_000  # games, and bytes


class Imported(NamedTuple):
    id: str
    seats: int
    keys: dict[int, str]
    known: bool = False  # whether the browser had it already


class _Read(NamedTuple):
    new: New
    made: Imported
    digest: str  # empty, unless it is to be compared


async def imported(
    directory: Directory, data: bytes, browser: Browser | None, *, once: bool = False
) -> list[Imported]:
    """Store each game as a match, all or none. They are counted before any is replayed.

    With `once`, one that the browser already has is not stored again, and does not count.
    """
    host, owner = directory.host, browser if once else None
    host.allow_matches(1)
    count = await host.run(Job.BULK, reader.count_games, data, MOST_IMPORTED + 1)
    if count > MOST_IMPORTED:
        sentence = _("Import at most {count} games at a time.").format(count=MOST_IMPORTED)
        raise Refused(413, "too-large", sentence)
    if not owner:
        host.allow_matches(max(count - 1, 0))
    found = await host.run(Job.BULK, _replayed, data, browser, bool(owner), directory.disk.closing)
    async with directory.series_lock(f"of {owner.id if owner else keys.new_match_id()}"):
        known = await _known(directory, owner, found) if owner else {}
        fresh = [each.new for each in found if each.digest not in known]
        if owner:
            host.allow_matches(max(len(fresh) - 1, 0))
        if fresh:
            await directory.disk.run(directory.store.add, fresh)
    log.info("Imported %d matches", len(fresh))
    return [known.get(each.digest, each.made) for each in found]


async def opened(directory: Directory, link: str, browser: Browser | None) -> Match:
    """Return the browser's copy of a link's game, which is stored the first time.

    It is a finished match or an analysis, so no bot will move in it.
    """
    text = game_links.text_in(link)
    secret, match_id = browser.cookie if browser else keys.new_secret(), keys.hashed(text)
    async with directory.series_lock(f"of {keys.hashed(secret)}"):
        while True:  # a series remembers its deleted matches, whose ids stay taken
            match_id = keys.derived(secret, "link", match_id)[: keys.ID_LENGTH]
            if not await directory.disk.run(directory.store.heir_of, match_id):
                break
        try:
            return (await directory.find(match_id)).match
        except Refused as refusal:
            if refusal.code != "no-match":
                raise
        directory.host.allow_matches(1)
        read = await directory.host.run(Job.BULK, _linked, text, match_id, browser)
        if browser and (known := await _known(directory, browser, [read])):
            match_id = known[read.digest].id
        else:
            await directory.disk.run(directory.store.add, [read.new])
    return (await directory.find(match_id)).match


def _linked(text: str, match_id: str, browser: Browser | None) -> _Read:
    records = [*islice(reader.each_game([text]), analyses.MOST_LINES + 1)]
    match, *others = islice(analyses.matches_in(records), 2)
    if others or len(records) > analyses.MOST_LINES:
        raise Refused(422, "bad-link", _("A link holds one game, and this one has several."))
    if match.player != OVER and not match.setup.analysis:
        match = analyses.of_records(records)
    return _read(replace(match, id=match_id, series=match_id), browser, compared=True)


def _replayed(data: bytes, browser: Browser | None, compared: bool, stopping: Event) -> list[_Read]:
    records = _until(stopping, reader.each_game(decoding.parts(BytesIO(data))))
    return [
        _read(match if match.setup.analysis else match.rolled(), browser, compared=compared)
        for match in analyses.matches_in(records)
    ]


def _until(stopping: Event, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if stopping.is_set():
            raise Refused(503, "not-saved", _("The server is stopping."))
        yield record


def _read(match: Match, browser: Browser | None, *, compared: bool) -> _Read:
    made, grants = new_keys(match, browser)
    digest = _digest(match) if compared else ""
    return _Read(New.of(match, grants), Imported(match.id, match.game.seats, made), digest)


def _digest(match: Match) -> str:
    return keys.hashed(analyses.labelled_text(match, 1))


async def _known(
    directory: Directory, browser: Browser, found: Sequence[_Read]
) -> dict[str, Imported]:
    """Return the matches that a browser can open whose very records are among these, by digest."""
    store, known = directory.store, dict[str, Imported]()
    wanted = {each.digest: each.made for each in found}
    lines = [each.new.moves for each in found]
    for match_id in await directory.disk.run(store.with_moves, browser.id, lines):
        with suppress(Refused):  # one that is damaged, or has just been deleted, is no copy
            stored = await directory.disk.run(store.fetch, match_id)
            digest = await directory.host.run(Job.BULK, _stored_digest, stored)
            if digest in wanted and (held := browser.keys_among(await directory.grants(match_id))):
                known[digest] = Imported(match_id, wanted[digest].seats, held, known=True)
    return known


def _stored_digest(stored: Stored) -> str:
    return _digest(stored.match())
