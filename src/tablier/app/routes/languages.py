"""Each request's language: the one chosen with the switch, or else the browser's."""

import re
from functools import cache

from babel import Locale
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablier.app.refusals import no_page
from tablier.app.routes.requests import NO_STORE, redirect
from tablier.core.language import first_known, languages, speaking

COOKIE = "language"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.[0-9]{0,3})?)\s*)?", re.IGNORECASE)


class LanguageMiddleware:
    """Speaks each visitor's language for the whole of a request, or of a WebSocket."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_varying(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).add_vary_header("Accept-Language, Cookie")
            await send(message)

        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        asked = HTTPConnection(scope)
        wishes = _wishes(asked.headers.get("accept-language", ""))
        with speaking(first_known([asked.cookies.get(COOKIE, ""), *wishes])):
            await self._app(scope, receive, send_varying)


def _wishes(header: str) -> list[str]:
    """Return the tags of an `Accept-Language`, best first, without the refused or unreadable."""
    found = filter(None, map(WISH.fullmatch, header.split(",")))
    weighed = [(float(wish[2] or 1), wish[1]) for wish in found]
    return [tag for weight, tag in sorted(weighed, key=lambda wish: -wish[0]) if weight]


@cache
def names() -> dict[str, str]:
    """Return what each language calls itself, by code."""
    return {code: (Locale.parse(code).display_name or code).title() for code in languages()}


async def switch(request: Request) -> Response:
    """Keep the choice, and return to the page that the link was on."""
    if (code := request.path_params["code"]) not in languages():
        raise no_page()
    back = request.headers.get("referer", "")
    ours = back.startswith(str(request.base_url))
    response = RedirectResponse(back, 303, NO_STORE) if ours else redirect(request, "/")
    secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, code, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


ROUTES = [Route("/language/{code}", switch)]
