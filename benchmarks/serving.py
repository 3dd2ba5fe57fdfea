"""A server of our own on loopback, for the benchmarks of the app."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

LOOK = {"type": "look", "deflate": True, "board_first": True}  # as a browser's


class Running(NamedTuple):
    http: HTTPConnection
    pid: int


@contextmanager
def server(folder: Path | None = None, checkout: Path | None = None) -> Iterator[Running]:
    paths = {"PYTHONPATH": str(checkout.resolve() / "src")} if checkout else {}
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-um", "tablier", "serve", "--no-browser", "--port", "0"]
        command += ["--data-dir", str(folder or scratch)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | paths) as process:
            try:
                assert process.stdout
                (port,) = re.findall(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
                with closing(HTTPConnection("127.0.0.1", int(port))) as http:
                    yield Running(http, process.pid)
            finally:
                process.terminate()


def family(pid: int) -> list[int]:
    """Return a process and all that descend from it. Linux only."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return [pid, *(each for child in children for each in family(child))]


def ask(http: HTTPConnection, path: str, body: object = None, **headers: str) -> bytes:
    http.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
    response = http.getresponse()
    answer = response.read()
    if response.status >= 300:
        raise RuntimeError(f"{path}: {response.status} {answer!r}")
    return answer
