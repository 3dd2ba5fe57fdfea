"""HTML pages from the templates in `tablier.web`, which escape all that is put in them."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablier.core.language import _, ngettext
from tablier.server import keys
from tablier.server.requests import COOKIE, browser_of

COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it

_environment = Environment(
    loader=PackageLoader("tablier.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(_=_, ngettext=ngettext)


def page(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    html = _environment.get_template(f"{template}.html").render(values)
    response = HTMLResponse(html.encode(errors="replace"), status, {"Cache-Control": "no-store"})
    response.set_cookie(
        COOKIE,
        browser_of(request) or keys.new_secret(),
        COOKIE_SECONDS,
        secure=request.url.scheme == "https",
        httponly=True,
    )
    return response
