"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute

from tablier.app.host import Host, log
from tablier.app.live.directory import Directory
from tablier.app.refusals import Refused, faulty_game, no_page
from tablier.app.routes import (
    analysis,
    browsers,
    coach,
    exercises,
    invitations,
    languages,
    matches,
    pages,
    pictures,
    proposals,
    reviews,
    rules,
    saved_analyses,
    socket,
    static,
    transfers,
)
from tablier.app.routes.requests import directory_of, redirect, refusal_answer
from tablier.app.routes.templates import page
from tablier.app.storage.rows import OTHER_RULES
from tablier.app.storage.store import Store
from tablier.core.errors import IllegalMove, RulesError, TablierError
from tablier.core.language import _

ROUTES = [
    *matches.ROUTES,
    WebSocketRoute("/api/matches/{id}/socket", socket.serve),
    *browsers.ROUTES,
    *saved_analyses.ROUTES,
    *transfers.ROUTES,
    *proposals.ROUTES,
    *invitations.ROUTES,
    *coach.ROUTES,
    *reviews.ROUTES,
    *analysis.ROUTES,
    *exercises.ROUTES,
    *pages.ROUTES,
    *rules.ROUTES,
    *pictures.ROUTES,
    *static.ROUTES,
    *languages.ROUTES,
]


def create(
    store: Store,
    host: Host,
    *,
    routes: Sequence[BaseRoute] = (),
    middleware: Sequence[Middleware] = (),
) -> Starlette:
    """Return the app for a store's matches. A host may add routes and middleware of its own."""
    directory = Directory(store, host)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        directory.disk.check_pages()
        resuming = asyncio.create_task(directory.resume())
        yield
        resuming.cancel()
        await directory.close()
        log.info("Stopped")

    app = Starlette(
        routes=[*ROUTES, *routes],
        middleware=[Middleware(languages.LanguageMiddleware), *middleware],
        exception_handlers=dict.fromkeys(
            (Refused, TablierError, HTTPException, ClientDisconnect), _refuse
        ),
        lifespan=lifespan,
    )
    app.state.directory = directory
    return app


def _refusal(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case IllegalMove():
            return Refused(422, error.code, error.message)
        case RulesError():
            return faulty_game(error)
        case TablierError():
            return Refused(422, "bad-input", str(error))
        case HTTPException(status_code=404):
            return no_page()
        case HTTPException(status_code=405):
            return Refused(405, "wrong-method", _("This address does not take that method."))
    return Refused(400, "bad-request", _("The request did not arrive whole."))


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = _refusal(error)
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    if path.startswith(("/api/", "/pictures/", "/static/", "/health")):
        return refusal_answer(refusal)
    kept = request.path_params.get("id")
    if kept and refusal.code == "no-match" and path.startswith("/match/"):
        directory = directory_of(request)
        if heir := await directory.disk.run(directory.store.heir_of, kept):
            return redirect(request, f"/match/{heir}")  # the link's key goes along
    exportable = kept if refusal.code == OTHER_RULES else None
    return page(request, "refused", refusal.status, message=refusal.message, exportable=exportable)
