"""The routes by which a browser gets its own keys and progress, and recovers lost ones."""

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.live import blunders
from tablier.app.live.directory import Directory
from tablier.app.model import keys
from tablier.app.model.keys import Browser
from tablier.app.refusals import Refused, no_page
from tablier.app.routes.matches import keys_answer
from tablier.app.routes.requests import answer, browser_of, directory_of, game_of, json_of, key_of
from tablier.app.storage.progress import Made
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzlefiles import puzzles
from tablier.core.language import _


class Greeting(msgspec.Struct):
    voucher: str = ""  # from the address that the server itself opened or printed
    recovering: bool = False  # whether the page would offer to recover anything


async def _greet(directory: Directory, browser: Browser, *, vouched: bool = False) -> None:
    try:
        await directory.disk.run(directory.store.keys.greet, browser, vouched)
    except Refused as refusal:
        if refusal.code != "disk-full":  # with which matches can still be opened
            raise


async def greeting(request: Request) -> Response:
    """Ties the cookie to the page's secret, and says whether there is anything to recover."""
    directory, browser, asked = (
        directory_of(request),
        browser_of(request),
        await json_of(request, Greeting),
    )
    if browser is None:
        return answer({"recoverable": False})
    vouched = directory.host.vouches(asked.voucher)
    await _greet(directory, browser, vouched=vouched and browser.at_host)
    store = directory.store
    found = asked.recovering and browser.at_host
    found = found and await directory.disk.run(
        lambda: store.keys.can_recover(browser) or bool(store.progress.recoverable(browser))
    )
    return answer({"recoverable": found})


async def recovery(request: Request) -> Response:
    directory, browser = directory_of(request), browser_of(request)
    if not (browser and browser.at_host):
        sentence = _("Only a browser on the computer that runs Tablier can recover its matches.")
        raise Refused(403, "not-the-host", sentence)
    await directory.disk.run(directory.store.progress.recover, browser)
    count = await directory.disk.run(directory.store.keys.recover, browser)
    await directory.sync_loaded()
    return answer({"matches": count})


async def own_keys(request: Request) -> Response:
    """This browser's keys. Showing a key first makes its seat this browser's, for the series."""
    directory, match_id, browser = (
        directory_of(request),
        request.path_params["id"],
        browser_of(request),
    )
    held: dict[int, str] = {}
    if key := key_of(request):
        live = await directory.find(match_id)
        held[live.seat_of(key)] = key  # with cookies off, the link is all that the page has
    if browser:
        await _greet(directory, browser)
    if browser and key:
        async with directory.series_lock(series := live.match.series):
            await directory.disk.run(directory.store.keys.claim, series, keys.hashed(key), browser)
            await directory.sync(series)
    grants = await directory.grants(match_id)
    held = browser.keys_among(grants) if browser else held
    lost = (
        browser
        and not held
        and await directory.disk.run(directory.store.keys.lists, browser, match_id)
    )
    return answer(keys_answer(match_id, max(held, default=-1) + 1, held) | {"lost": bool(lost)})


async def progress(request: Request) -> Response:
    """Adds what the page knows to what is kept, and answers with both."""
    directory, game, kind = directory_of(request), game_of(request), request.path_params["kind"]
    if kind == "blunders":
        names = frozenset(await blunders.names(directory, browser_of(request), game.name))
    else:
        names = await directory.host.run(Job.READING, _names, game.name, kind)
    made = await json_of(request, Made)
    made = Made(made.at if made.at in names else None, made.done & names, made.best)
    if browser := browser_of(request):
        course = f"{kind}:{game.name}"
        if made != Made() == await directory.disk.run(directory.store.progress.of, browser, course):
            directory.host.allow_matches(1)  # cookies cost nothing, and each row lasts
        made = await directory.disk.run(directory.store.progress.add, browser, course, made)
    return answer(made)


def _names(game: str, kind: str) -> frozenset[str]:
    if kind == "lesson" and (taught := lesson(game)):
        return frozenset(taught.steps)
    if kind not in ("puzzles", "drill"):
        raise no_page()
    return frozenset(each.id for each in puzzles(game) if kind == "puzzles")


ROUTES = [
    Route(path, route, methods=["POST"])
    for path, route in {
        "/api/browser": greeting,
        "/api/browser/recovery": recovery,
        "/api/browser/progress/{game}/{kind}": progress,
        "/api/matches/{id}/keys": own_keys,
    }.items()
]
