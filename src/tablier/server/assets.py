"""The files under /static. Their types are set here, as Windows' registry often has them wrong."""

import hashlib
from functools import cache
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.server.refusals import no_page

SVG = "image/svg+xml"
TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "svg": SVG}


@cache
def _assets() -> dict[str, bytes]:
    found = files("tablier.web").joinpath("static").iterdir()
    return {file.name: file.read_bytes() for file in found if file.name.rpartition(".")[2] in TYPES}


def cacheable(request: Request, body: bytes, media_type: str) -> Response:
    """Answer with a body that the browser may keep, and must check before it uses it again."""
    headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:20]}"', "Cache-Control": "no-cache"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=media_type)


async def static(request: Request) -> Response:
    name = request.path_params.get("name", "icon.svg")
    if name not in _assets():
        raise no_page()
    return cacheable(request, _assets()[name], TYPES[name.rpartition(".")[2]])


ROUTES = [Route("/static/{name}", static), Route("/favicon.ico", static)]
