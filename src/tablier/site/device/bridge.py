"""Turns what the service worker and the pages send into calls of the ASGI application."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from starlette.types import Message, Scope

from tablier.app import application
from tablier.app.routes import languages, requests, templates
from tablier.app.storage.store import Store
from tablier.site.device.host import Buffer, DeviceHost, Scripts, abandoned

# The store is this browser's alone, so whoever can read it is its owner. A cookie or a secret
# could only be lost apart from it.
OWNER = "device".ljust(43, "-")

templates.cache_in(Path(__file__).with_name("templates"))

Answer = tuple[int, list[tuple[str, str]], bytes]


class Bridge:
    def __init__(self, scripts: Scripts, folder: str, root: str, language: str) -> None:
        """`root` is the site's whole address. Raises TablierError if the store cannot be opened."""
        self._scripts, self._root, self.language = scripts, urlsplit(root), language
        self._app = application.create(Store(Path(folder), "MEMORY"), DeviceHost(scripts))
        self._running = AsyncExitStack()
        self._unanswered: dict[str, asyncio.Event] = {}
        self._sockets: set[asyncio.Future[None]] = set()

    async def start(self) -> None:
        await self._running.enter_async_context(self._app.router.lifespan_context(self._app))

    async def request(
        self,
        name: str,
        method: str,
        address: str,
        headers: Iterable[Sequence[str]] = (),
        body: Buffer | None = None,
    ) -> Answer:
        """Answer a request. `abandon` knows it by its name."""
        asked, sent = asyncio.Queue[Message](), list[Message]()
        asked.put_nowait({"type": "http.request", "body": body.to_bytes() if body else b""})

        async def send(message: Message) -> None:
            sent.append(message)

        abandoned.set(self._unanswered.setdefault(name, asyncio.Event()))
        try:
            scope = {**self._scope("http", address, headers), "method": method}
            await self._app(scope, asked.get, send)
        finally:
            del self._unanswered[name]
        start, *parts = sent
        pairs = [(key.decode(), text.decode("latin-1")) for key, text in start["headers"]]
        for key, text in pairs:
            if key == "set-cookie" and (chosen := SimpleCookie(text).get(languages.COOKIE)):
                self.language = chosen.value
                self._scripts.speak(chosen.value)
        return start["status"], pairs, b"".join(part.get("body", b"") for part in parts)

    def abandon(self, name: str) -> None:
        if name in self._unanswered:
            self._unanswered[name].set()

    def connect(
        self, address: str, headers: Iterable[Sequence[str]], tell: Callable[[str, Any], None]
    ) -> Callable[[str | None], None]:
        """Open a socket. Return what takes the page's texts, or nothing once it has gone."""
        heard = asyncio.Queue[Message]()
        heard.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            tell(message["type"], message.get("text") or message.get("bytes"))

        def hear(text: str | None = None) -> None:
            kind = "websocket.receive" if text else "websocket.disconnect"
            heard.put_nowait({"type": kind, "text": text, "code": 1000})

        scope = self._scope("websocket", address, headers)
        self._sockets.add(task := asyncio.ensure_future(self._app(scope, heard.get, send)))
        task.add_done_callback(self._sockets.remove)
        task.add_done_callback(lambda _task: tell("websocket.close", None))
        return hear

    def _scope(self, kind: str, address: str, headers: Iterable[Sequence[str]]) -> Scope:
        found = urlsplit(address)
        fields = {key: text for key, text in headers} | {
            "host": self._root.netloc,
            "cookie": f"{requests.COOKIE}={OWNER}; {languages.COOKIE}={self.language}",
            requests.SECRET: OWNER,
        }
        return {
            "type": kind,
            "scheme": self._root.scheme,
            "root_path": unquote(self._root.path).rstrip("/"),
            "path": unquote(found.path),
            "query_string": found.query.encode(),
            "headers": [(key.encode(), text.encode()) for key, text in fields.items()],
        }
