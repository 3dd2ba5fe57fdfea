"""Runs in Pyodide, and has the app itself make the pages that can be read before it starts.

That also shows that the archives are whole, and that each game from a file loads there.
"""

import html
import json
import re
import tempfile
from collections.abc import Awaitable
from pathlib import Path

from tablier.app.routes import templates
from tablier.core.catalogue import installed
from tablier.core.language import _, languages, speaking
from tablier.site.device import guests
from tablier.site.device.bridge import Bridge
from tablier.site.device.host import Buffer

ROOT = "/root-of-the-site"
# The pages that are the same for everyone, and that links lead to.
LINKED = re.compile(rf'href="{ROOT}(/(?:rules|new|learn|puzzles|drill|analysis|matches)[^"?#]*)"')
PICTURE = re.compile(rf'src="{ROOT}(/pictures/[^"]+)"')
UNLINKED = "/", "/shared"


class NoScripts:
    """Reading pages stores nothing that must last, and asks for no thought."""

    async def keep(self) -> str:
        return ""

    def think(self, game: str, question: bytes) -> Awaitable[Buffer]:
        raise NotImplementedError

    def dismiss(self) -> None:
        raise NotImplementedError

    def speak(self, language: str) -> None:
        raise NotImplementedError


async def _page(bridge: Bridge, address: str) -> str:
    """Follow redirects: a variant's rules are its original's, and not every game has a lesson."""
    status, headers, body = await bridge.request(address, "GET", address)
    if onward := dict(headers).get("location"):
        return await _page(bridge, onward)
    if status != 200:
        raise RuntimeError(f"{address} answered {status}")
    return body.decode()


async def rendered(language: str, folder: str) -> dict[str, object]:
    bridge = Bridge(NoScripts(), folder, f"http://localhost{ROOT}/", language)
    pages, pictures, paths = dict[str, str](), dict[str, str](), [*UNLINKED]
    for path in paths:
        pages[path] = page = await _page(bridge, ROOT + path)
        paths += sorted({*LINKED.findall(page)} - {*paths})
        for picture in PICTURE.findall(page) if path == "/" or path.startswith("/rules/") else ():
            answer = await bridge.request(picture, "GET", ROOT + html.unescape(picture))
            pictures[picture] = answer[2].decode()
    with speaking(language):
        games = {game.name: (game.title, _(game.summary)) for game in installed()}
    return {"root": ROOT, "pages": pages, "pictures": pictures, "games": games}


async def main() -> None:
    guests.admit("/mount/app/guests")
    for name in templates.environment.list_templates():
        templates.environment.get_template(name)  # which stays in the cache, and so in the archive
    with tempfile.TemporaryDirectory() as folder:
        found = {language: await rendered(language, folder) for language in languages()}
    Path("/mount/rendered.json").write_text(json.dumps(found))


if __name__ == "__main__":
    finished = main()  # which pyodide.mjs awaits
