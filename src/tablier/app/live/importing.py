"""A record file's games, stored as matches. Imports wait only for each other."""

from io import BytesIO
from threading import Event

from tablier.app.host import Job, log
from tablier.app.live.directory import Directory, new_keys
from tablier.app.model import setups
from tablier.app.model.keys import Browser
from tablier.app.model.match import begun
from tablier.app.refusals import Refused
from tablier.app.storage.store import New
from tablier.core.language import _
from tablier.records import decoding, reader

MOST_IMPORTED = 500

Made = tuple[str, int, dict[int, str]]  # a match's id, how many seats it has, and its keys


async def imported(directory: Directory, data: bytes, browser: Browser | None) -> list[Made]:
    """Store each game as a match, all or none. They are counted before any is replayed."""
    directory.host.allow_matches(1)
    count = await directory.host.run(Job.BULK, reader.count_games, data, MOST_IMPORTED + 1)
    if count > MOST_IMPORTED:
        sentence = _("Import at most {count} games at a time.").format(count=MOST_IMPORTED)
        raise Refused(413, "too-large", sentence)
    directory.host.allow_matches(max(count - 1, 0))
    found = await directory.host.run(Job.BULK, _replayed, data, browser, directory.disk.closing)
    await directory.disk.run(directory.store.add, [new for new, _made in found])
    log.info("Imported %d matches", len(found))
    return [made for _new, made in found]


def _replayed(data: bytes, browser: Browser | None, stopping: Event) -> list[tuple[New, Made]]:
    found = []
    for record in reader.each_game(decoding.parts(BytesIO(data))):
        if stopping.is_set():
            raise Refused(503, "not-saved", _("The server is stopping."))
        match = begun(setups.of_record(record)).as_recorded(record).rolled()
        keys, grants = new_keys(match, browser)
        found.append((New.of(match, grants), (match.id, match.game.seats, keys)))
    return found
