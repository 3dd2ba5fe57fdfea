"""The static site on a plain file server, and a visitor who uses it as they would a server."""

import base64
import copy
import gzip
import io
import json
import threading
from contextlib import contextmanager, suppress
from email.message import Message
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

from playwright.sync_api import Error

from support.browsing import PATIENCE_MS, Visitor
from support.serving import Answer, Server

FOLDER = "/some/folder"
START_MS = 2 * PATIENCE_MS
SHOWN = "iframe.shown"
ASK = """async ([address, method, headers, body]) => {
  body &&= Uint8Array.fromBase64(body);
  const response = await fetch(address, { method, headers, body });
  return [response.status, [...response.headers], (await response.bytes()).toBase64()];
}"""
CONNECT = """async ([script, address]) => {
  const [line, heard] = [new (await import(script)).Line(address), []];
  line.onmessage = ({ data }) => heard.push(data);
  await new Promise((resolve) => (line.onopen = resolve));
  return { line, heard };
}"""


class _Files(SimpleHTTPRequestHandler):
    """Python's own file server, with the site in a sub-folder. It notes what it sends."""

    def translate_path(self, path):
        self.directory = str(self.server.host.folder)
        withheld = self.server.host.withheld
        inside = path.startswith(f"{FOLDER}/") and not (withheld and withheld in path)
        return super().translate_path(path.removeprefix(FOLDER) if inside else "/nothing")

    def log_request(self, code="-", size="-"):
        self.server.host.asked.append((self.path.partition("?")[0].removeprefix(FOLDER), int(code)))

    def log_message(self, *words):
        pass


class FileHost:
    def __init__(self, folder):
        self.folder, self.port, self.asked, self._server = folder, 0, [], None
        self.withheld = None  # the files with this in their paths are missing

    def start(self):
        """Start on a free port; or, after `stop`, on the same one."""
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Files)
        self._server.host, self._server.handle_error = self, lambda *broken_off: None
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}"
        self.root = self.address + FOLDER
        threading.Thread(target=partial(self._server.serve_forever, 0.05), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


@contextmanager
def hosting(folder):
    host = FileHost(folder)
    host.start()
    try:
        yield host
    finally:
        host.stop()


class FramedPage:
    """A tab of the site. What is looked for on it, is looked for in the frame that it shows."""

    def __init__(self, tab, root):
        self.tab, self.root = tab, root

    def __getattr__(self, name):
        if name == "locator" or name.startswith("get_by_"):
            return getattr(self.tab.frame_locator(SHOWN), name)
        if name in ("evaluate", "evaluate_handle", "content", "wait_for_function"):
            return getattr(self.frame(), name)
        return getattr(self.tab, name)

    def frame(self):
        settled = self.tab.locator(f"body:not(:has(iframe.coming)) > {SHOWN}")
        return settled.element_handle(timeout=START_MS).content_frame()

    def goto(self, path):
        self.tab.goto(self.root + path if path.startswith("/") else path)
        self.frame().wait_for_load_state()

    def reload(self):
        self.tab.reload()
        self.frame().wait_for_load_state()

    def wait_for_url(self, pattern):
        self.tab.wait_for_url(self.root + pattern if isinstance(pattern, str) else pattern)
        self.frame()


class Device(Server):
    """The app in a visitor's browser, asked from a second tab as a test would ask a server."""

    def __init__(self, host):
        self.host, self.address, self.port = host, host.address, host.port
        self.context = self._tab = None

    @property
    def tab(self):
        if not self._tab:
            self._tab = self.context.new_page()
            FramedPage(self._tab, self.host.root).goto("/matches")
        return self._tab

    def ask(self, method, path, body=None, key=None, **headers):
        headers = {name: text for name, text in headers.items() if name != "Cookie"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        asked = [self.host.root + path, method, headers, None if body is None else _encoded(body)]
        status, fields, data = self.tab.evaluate(ASK, asked)
        found = Message()
        for name, text in fields:
            found[name] = text
        return Answer(status, found, base64.b64decode(data))

    @contextmanager
    def connect(self, path, **settings):
        root = self.host.root
        line = _Line(
            self.tab, self.tab.evaluate_handle(CONNECT, [f"{root}/device/lines.js", root + path])
        )
        try:
            yield line
        finally:
            line.held.evaluate("({ line }) => line.close()")


class _Line:
    def __init__(self, tab, held):
        self.tab, self.held = tab, held

    def send(self, text):
        self.held.evaluate("({ line }, text) => line.send(text)", text)

    def recv(self, seconds):
        next_one = "({ heard }) => heard.shift()"
        return self.tab.wait_for_function(next_one, arg=self.held, polling=10).json_value()


class SiteVisitor(Visitor):
    def open_page(self):
        self.server.context = self.server.context or self.context
        return FramedPage(super().open_page(), self.server.host.root)

    def devtools(self):
        return self.context.new_cdp_session(self.page.tab)

    def cookie(self):
        return ""

    def leave(self):
        with suppress(Error):  # a test may have killed the browser
            self.context.close()

    def new_tab(self):
        """Return the same visitor in a second tab."""
        other = copy.copy(self)
        other.page = other.open_page()
        return other

    def ask(self, method, path, body=None):
        """Return the JSON that the app in this very tab answers."""
        asked = [self.server.host.root + path, method, {}, body and _encoded(body)]
        status, _fields, data = self.page.tab.evaluate(ASK, asked)
        assert status < 300, base64.b64decode(data)
        return json.loads(base64.b64decode(data))

    def begin(self, game, seats, **options):
        """Open a new match with no second tab, and return its path in the API."""
        if self.page.url == "about:blank":
            self.page.goto("/")
        made = self.ask("POST", "/api/matches", {"game": game, "seats": seats, "options": options})
        self.page.evaluate("(path) => frameElement.shell.go(path)", f"{FOLDER}/match/{made['id']}")
        self.page.wait_for_url(f"/match/{made['id']}")
        return f"/api/matches/{made['id']}"

    def place(self):
        """Make a move in Ticgotac."""
        self.choices()
        self.page.get_by_role("button", name=", empty").first.click()

    def wait_until_whole(self):
        self.page.tab.locator("html[data-whole]").wait_for(state="attached", timeout=START_MS)


def _encoded(body):
    return base64.b64encode(body if type(body) is bytes else json.dumps(body).encode()).decode()


def unpacked(site, folder):
    """Unpack all of a site's Python into `folder/app`, and return the library that starts it."""
    from zstandard import decompress  # which only `make site` installs

    for path in site.glob("python/*.zip.zst.pack"):
        data = decompress(gzip.decompress(path.read_bytes()))
        ZipFile(io.BytesIO(data)).extractall(folder / "app")
    library = folder / "library.zip"
    library.write_bytes(gzip.decompress((site / "python/python_stdlib.zip.pack").read_bytes()))
    return library
