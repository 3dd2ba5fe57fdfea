"""The whole application over ASGI alone, as in a browser: no socket, thread or process."""

import asyncio
import json
import subprocess
import sys
import threading

import pytest

import tablier
from tablier.app import application
from tablier.app.host import InlineHost
from tablier.app.storage.store import Store

from support.processes import PATIENCE
from support.serving import SHORT


class Client:
    def __init__(self, app):
        self.app = app

    def open(self, scope, *first):
        """Return the queues to and from the application, and its task."""
        inward, outward = asyncio.Queue(), asyncio.Queue()
        for message in first:
            inward.put_nowait(message)
        scope = {"query_string": b"", "headers": [], "server": ("here", 80), **scope}
        return inward, outward, asyncio.create_task(self.app(scope, inward.get, outward.put))

    async def ask(self, method, path, body=None, key=None):
        scope = {"type": "http", "method": method, "path": path}
        scope["headers"] = [(b"authorization", f"Bearer {key}".encode())] if key else []
        request = {"type": "http.request", "body": json.dumps(body).encode()}
        _inward, outward, task = self.open(scope, request)
        await task
        start, answer = outward.get_nowait(), outward.get_nowait()
        assert start["status"] < 300, answer
        return answer["body"].decode()


async def whole_match(client, name):
    for page in ("/", "/health", f"/rules/{name}", f"/pictures/{name}/cover.svg"):
        await client.ask("GET", page)
    assert "A friend by link" not in await client.ask("GET", f"/new/{name}")
    seats = ["human", *["novice"] * (tablier.load(name).seats - 1)]
    asked = {"game": name, "options": SHORT[name], "seats": seats}
    made = json.loads(await client.ask("POST", "/api/matches", asked))
    path, key, hinted = f"/api/matches/{made['id']}", made["keys"][0], None
    look = {"type": "websocket.receive", "text": json.dumps({"type": "look", "keys": [key]})}
    scope = {"type": "websocket", "path": f"{path}/socket"}
    inward, outward, task = client.open(scope, {"type": "websocket.connect"}, look)
    seen = {"winners": None}
    while seen["winners"] is None:
        seen = json.loads((await outward.get()).get("text", "{}")).get("match", {"winners": None})
        if seen.get("legal"):
            move = {"ply": seen["ply"], "move": seen["legal"][-1]}
            hinted = hinted or await client.ask("POST", f"{path}/coach/hint", move, key)
            await client.ask("POST", f"{path}/moves", move, key)
    inward.put_nowait({"type": "websocket.disconnect", "code": 1000})
    await task
    assert json.loads(hinted)["moves"]
    return seen, await client.ask("GET", f"{path}/record")


@pytest.mark.parametrize("name", SHORT)
def test_a_match_is_played_to_its_end_where_no_thread_or_process_starts(
    tmp_path, monkeypatch, name
):
    def refuse(*given, **more):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess, "Popen", refuse)

    async def scenario():
        app = application.create(Store(tmp_path), InlineHost())
        async with app.router.lifespan_context(app):
            return await asyncio.wait_for(whole_match(Client(app), name), PATIENCE)

    seen, text = asyncio.run(scenario())
    (record,) = tablier.records.read(text)
    assert (len(record.moves), [*record.ending().winners]) == (seen["ply"], seen["winners"])


def test_the_application_loads_nothing_of_the_server():
    code = "import sys, tablier.app.application; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"uvicorn", "ifaddr", "segno", "multiprocessing", "tablier.server"} & {*loaded}
