"""A record as a file to save."""

from starlette.responses import Response


def record_file(text: str, name: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.tablier"',
        "Cache-Control": "no-store",
    }
    return Response(text.encode(errors="replace"), 200, headers, "text/plain; charset=utf-8")
