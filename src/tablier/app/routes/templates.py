"""HTML pages from the templates in `tablier.web`, which escape all that is put in them."""

import re
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablier.app.model import keys
from tablier.app.routes import languages
from tablier.app.routes.requests import COOKIE, browser_of, host_of, root_of
from tablier.core.game import Game
from tablier.core.language import _, counted, current, speaking, translated

_root = ContextVar("root", default="")  # macros that are imported see no values, but only globals
environment = Environment(
    loader=PackageLoader("tablier.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(
    _=partial(translated, source=__file__),
    ngettext=partial(counted, source=__file__),
    root=_root.get,
    language=current,
    languages=languages.names,
)


def cache_in(folder: Path) -> None:
    """Keep the templates there once compiled, for a host that starts often."""
    folder.mkdir(exist_ok=True)
    environment.bytecode_cache = _CacheByName(str(folder))


class _CacheByName(FileSystemBytecodeCache):
    """The package may have moved since. A template's text is checked all the same."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name


def practice(game: Game[Any]) -> dict[str, str]:
    """Return the titles of a game's pages for study, by address."""
    drill = game.tutor().drill_title
    offered = {
        "learn": game.file("lesson.toml") and _("Lesson"),
        "puzzles": game.file("puzzles.json") and _("Puzzles"),
        "drill": drill and _(drill),
        "analysis": _("Analysis board"),
        "rules": _("Rules"),
    }
    return {f"/{path}/{game.name}": title for path, title in offered.items() if title}


def rule_places(game: Game[Any]) -> dict[str, int]:
    """Return where each of the coach's rules is set out: the place of its heading on the page."""
    with speaking("en"):
        headings = re.findall(r"(?m)^#{1,3} (.+)$", game.page("rules") or "")
    codes = game.tutor().rule_headings
    return {code: at for at, title in enumerate(headings) for code in codes.get(title, "").split()}


def page(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    _root.set(root_of(request))
    html = environment.get_template(f"{template}.html").render(
        values, practice=practice, rule_places=rule_places, sharing=host_of(request).sharing()
    )
    response = HTMLResponse(html.encode(errors="replace"), status, {"Cache-Control": "no-store"})
    response.set_cookie(
        COOKIE,
        browser.cookie if (browser := browser_of(request)) else keys.new_secret(),
        languages.COOKIE_SECONDS,  # each visit renews it
        secure=request.url.scheme == "https",
        httponly=True,
    )
    return response
