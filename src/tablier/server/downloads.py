"""A record as a file to save."""

from starlette.requests import Request
from starlette.responses import Response

from tablier.records import Record, write
from tablier.server.requests import hall_of


async def record_file(request: Request, record: Record, name: str) -> Response:
    text = await hall_of(request).workers.reading.run(write, record)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.tablier"',
        "Cache-Control": "no-store",
    }
    return Response(text.encode(errors="replace"), 200, headers, "text/plain; charset=utf-8")
