"""Reading requests, telling who they are from, and writing answers."""

import asyncio
import re
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from tablier.app.host import Host
from tablier.app.live.directory import Directory
from tablier.app.live.live_match import LiveMatch
from tablier.app.model.keys import OWNER, Browser
from tablier.app.refusals import Refused
from tablier.core.errors import named
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _
from tablier.core.registry import load, names

T = TypeVar("T")

COOKIE, SECRET = "tablier", "tablier-secret"
NO_STORE = {"Cache-Control": "no-store"}
LARGEST_JSON = 64_000
SECONDS_FOR_A_BODY = 60


def directory_of(request: Request) -> Directory:
    directory: Directory = request.app.state.directory
    return directory


def host_of(request: Request) -> Host:
    return directory_of(request).host


def root_of(request: Request) -> str:
    """Return what goes before each of the app's paths: nothing, unless it is in a sub-folder."""
    return quote(request.scope.get("root_path", ""))


def redirect(request: Request, path: str) -> Response:
    return RedirectResponse(root_of(request) + path, 303, NO_STORE)


def browser_of(request: Request) -> Browser | None:
    """Return who the caller's cookie says they are. It lists matches, but is no key."""
    cookie, secret = request.cookies.get(COOKIE, ""), request.headers.get(SECRET)
    if not re.fullmatch(r"[\w-]{43}", cookie, re.ASCII):
        return None
    host = host_of(request)
    return Browser(cookie, secret or None, host.place(), host.is_local())


def key_of(request: Request) -> str | None:
    """Return the caller's key; None makes a spectator."""
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _space, key = header.partition(" ")
    if lower(scheme) != "bearer":
        raise Refused(403, "bad-key", _("Send a key as Authorization: Bearer KEY."))
    return key.strip()


def game_of(request: Request, /, **options: str) -> Game[Any]:
    name = lower(request.path_params["game"])
    if name not in names():
        raise Refused(404, "no-game", _("There is no such game."))
    return load(name, **options)


async def body_of(request: Request, largest: int) -> bytes:
    """Return a request's body, reading no more of it than the limit."""
    if hasattr(request.state, "body"):
        return bytes(request.state.body)
    body, announced = bytearray(), request.headers.get("content-length", "")
    sentence = _("That is too large: the limit is {count} kB.").format(count=largest // 1000)
    if announced.isdecimal() and (len(announced) > 12 or int(announced) > largest):
        raise Refused(413, "too-large", sentence)
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise Refused(413, "too-large", sentence)
    except TimeoutError as error:
        raise Refused(408, "too-slow", _("The request did not arrive whole.")) from error
    request.state.body = body
    return bytes(body)


async def json_of(request: Request, shape: type[T], largest: int = LARGEST_JSON) -> T:
    try:
        return msgspec.json.decode(await body_of(request, largest) or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        sentence = _("The request cannot be read: {reason}.").format(reason=named(error))
        raise Refused(400, "bad-request", sentence) from error


def answer(document: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(document), status, NO_STORE, "application/json")


def refusal_answer(refusal: Refused) -> Response:
    response = answer({"code": refusal.code, "message": refusal.message}, refusal.status)
    if refusal.retry:
        response.headers["Retry-After"] = str(refusal.retry)
    return response


async def caller(request: Request) -> tuple[LiveMatch, int | None]:
    """Return the match, and the caller's seat: OWNER too, or None for a spectator."""
    live, key = await directory_of(request).find(request.path_params["id"]), key_of(request)
    if key is None:
        return live, None
    if request.method == "POST":  # a key that ends while a slow body arrives must do nothing
        await body_of(request, LARGEST_JSON)
    await live.notice(live.seat_of(key))
    return live, live.seat_of(key)


async def seated(request: Request) -> tuple[LiveMatch, int]:
    live, seat = await caller(request)
    if seat is None or seat == OWNER:
        raise spectator()
    return live, seat


def spectator() -> Refused:
    return Refused(403, "not-your-seat", _("You are watching this match, not playing in it."))


def record_file(text: str, name: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.tablier"',
        "Cache-Control": "no-store",
    }
    return Response(text.encode(errors="replace"), 200, headers, "text/plain; charset=utf-8")
