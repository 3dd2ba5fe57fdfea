"""The files under /static. Their types are set here, as Windows' registry often has them wrong."""

import hashlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier import web
from tablier.app.refusals import no_page

SVG = "image/svg+xml"
TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "svg": SVG}


@cache
def _assets() -> dict[str, bytes]:
    folder = Path(web.__file__).with_name("static")
    found = (path for path in folder.rglob("*") if path.suffix[1:] in TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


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


ROUTES = [Route("/static/{name:path}", static), Route("/favicon.ico", static)]
