"""A server of our own on loopback, for the benchmarks of the app."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple


class Running(NamedTuple):
    http: HTTPConnection
    pid: int


@contextmanager
def server(folder: Path | None = None) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-um", "tablier", "serve", "--no-browser", "--port", "0"]
        command += ["--data-dir", str(folder or scratch)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                (port,) = re.findall(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
                with closing(HTTPConnection("127.0.0.1", int(port))) as http:
                    yield Running(http, process.pid)
            finally:
                process.terminate()


def ask(http: HTTPConnection, path: str, body: object = None, **headers: str) -> bytes:
    http.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
    response = http.getresponse()
    answer = response.read()
    if response.status >= 300:
        raise RuntimeError(f"{path}: {response.status} {answer!r}")
    return answer
