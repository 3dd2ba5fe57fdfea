"""Loads a server of our own on loopback, for a bounded time. Prints Markdown. Linux only.

Every match is between people, with two sockets that ask for frames as a browser does. Moves fall
due at a steady rate whatever the server does, and each is timed from when it was due.
"""

import argparse
import asyncio
import gc
import json
import random
import re
import resource
import statistics
import zlib
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from serving import LOOK, family, server
from websockets.asyncio.client import connect

import tablier

THINKING = 4
PLY = re.compile(rb'\{"type":"frame".*?"ply":(\d+)')
Link = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Client:
    """HTTP with kept connections and nothing else, as the cores are shared with the server."""

    def __init__(self, port: int) -> None:
        self.port, self._idle = port, list[tuple[Link, float]]()

    async def ask(self, path: str, body: object = None, key: str | None = None) -> Any:
        if self._idle and perf_counter() - self._idle[-1][1] < 2:  # before the server drops it
            reader, writer = self._idle.pop()[0]
        else:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        data, seat = (
            json.dumps(body) if body else "",
            f"Authorization: Bearer {key}\r\n" * bool(key),
        )
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{seat}"
        writer.write(f"{start}Content-Length: {len(data)}\r\n\r\n{data}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        self._idle.append(((reader, writer), perf_counter()))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {answer!r}")
        return json.loads(answer)


@dataclass
class Table:
    path: str
    keys: list[str]
    seen: dict[str, Any] = field(default_factory=dict)
    unheard: list[deque[tuple[int, float]]] = field(default_factory=lambda: [deque(), deque()])


class Crowd:
    def __init__(self, port: int) -> None:
        self.client, self.rng, self.ready = Client(port), random.Random(1), deque[Table]()
        self.answers, self.pushes = list[float](), list[float]()
        self.tables, self.tasks = list[Table](), set[asyncio.Task[None]]()
        self.sockets = self.thoughts = 0

    def begin(self, work: Callable[..., Awaitable[None]], *arguments: object) -> None:
        async def run() -> None:
            await work(*arguments)

        self.tasks.add(asyncio.create_task(run()))

    async def seat(self, name: str) -> None:
        seats = ["human"] * tablier.load(name).seats
        made = await self.client.ask("/api/matches", {"game": name, "seats": seats})
        table = Table(f"/api/matches/{made['id']}", made["keys"])
        await self.look(table, await self.client.ask(table.path))
        for seat in range(2):
            self.begin(self.watch, table, seat, opened := asyncio.Event())
            await opened.wait()
        self.tables.append(table)
        self.ready.append(table)

    async def watch(self, table: Table, seat: int, opened: asyncio.Event) -> None:
        address = f"ws://127.0.0.1:{self.client.port}{table.path}/socket"
        async with connect(address, proxy=None, ping_interval=None, max_size=None) as socket:
            await socket.send(json.dumps(LOOK | {"keys": [table.keys[seat]]}))
            self.sockets += 1
            async for message in socket:
                if isinstance(message, str):
                    continue
                if board := PLY.match(zlib.decompressobj().decompress(message, 1000)):
                    opened.set()
                    while table.unheard[seat] and table.unheard[seat][0][0] < int(board[1]):
                        self.pushes.append(perf_counter() - table.unheard[seat].popleft()[1])
            self.sockets -= 1

    async def look(self, table: Table, seen: dict[str, Any]) -> None:
        """Find the legal moves of whoever is next."""
        game = tablier.load(seen["game"])
        if seen["player"] >= 0 and not seen["legal"]:
            if game.hidden:
                seen = await self.client.ask(table.path, key=table.keys[seen["player"]])
            else:
                seen["legal"] = game.parse(seen["position"]).legal_moves()
        table.seen = {key: seen[key] for key in ("ply", "player", "legal")}

    async def move(self, table: Table, due: float) -> None:
        ply, seat, legal = table.seen.values()
        for unheard in table.unheard:
            unheard.append((ply, due))
        body = {"ply": ply, "move": self.rng.choice(legal)}
        seen = await self.client.ask(f"{table.path}/moves", body, table.keys[seat])
        self.answers.append(perf_counter() - due)
        await self.look(table, seen)
        if table.seen["player"] >= 0:
            self.ready.append(table)

    async def think(self) -> None:
        """Keep a match between `master` bots going."""
        while True:
            made = await self.client.ask(
                "/api/matches", {"game": "trictrac", "seats": ["master"] * 2}
            )
            ply = 0
            while (seen := await self.client.ask(f"/api/matches/{made['id']}"))["winners"] is None:
                self.thoughts, ply = self.thoughts + (seen["ply"] > ply), seen["ply"]
                await asyncio.sleep(0.5)

    async def play(self, rate: int, seconds: int) -> None:
        start = perf_counter()
        for number in range(rate * seconds):
            due = start + number / rate
            await asyncio.sleep(due - perf_counter())
            while not self.ready:
                await asyncio.sleep(0.01)
            self.begin(self.move, self.ready.popleft(), due)
        deadline = perf_counter() + 4 * seconds
        while any(any(table.unheard) for table in self.tables) and perf_counter() < deadline:
            await asyncio.sleep(0.2)
        self.pushes += [
            perf_counter() - due for t in self.tables for u in t.unheard for _ply, due in u
        ]


def peak_megabytes(pid: int) -> float:
    """Return the sum of the peaks of a process and of its children."""
    facts = "".join(Path(f"/proc/{each}/status").read_text() for each in family(pid))
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", facts))) * 1024 / 1e6


async def row(names: list[str], matches: int, rate: int, seconds: int) -> str:
    with server() as running:
        crowd = Crowd(running.http.port)
        for number in range(matches):
            await crowd.seat(names[number % len(names)])
        for _bot in range(THINKING):
            crowd.begin(crowd.think)
        gc.freeze()
        await crowd.play(rate, seconds)
        memory, sockets = peak_megabytes(running.pid), crowd.sockets
        for task in crowd.tasks:
            task.result() if task.done() else task.cancel()
        await asyncio.gather(*crowd.tasks, return_exceptions=True)
    if len(crowd.answers) != rate * seconds:
        raise RuntimeError(f"only {len(crowd.answers)} moves were answered")
    answers, pushes = (statistics.quantiles(each, n=100) for each in (crowd.answers, crowd.pushes))
    times = " | ".join(
        f"{1000 * cuts[at]:,.0f} ms" for cuts in (answers, pushes) for at in (49, 98)
    )
    games = names[0] if len(names) == 1 else "All five"
    return f"| {games} | {sockets:,} | {rate} | {times} | {crowd.thoughts} | {memory:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=tablier.names())
    parser.add_argument("--matches", type=int, default=1000, choices=range(1, 2001), metavar="N")
    parser.add_argument("--rates", type=int, nargs="+", default=[300, 150], metavar="N")
    parser.add_argument("--seconds", type=int, default=30, choices=range(1, 121), metavar="T")
    asked = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    print("| Games | Sockets | Moves a second | Answer, median | Answer, 99th", end="")
    print(" | Board, median | Board, 99th | Bots' moves | Memory |\n| --- |" + " ---: |" * 8)
    for rate in asked.rates:
        print(asyncio.run(row(asked.games, asked.matches, rate, asked.seconds)), flush=True)


if __name__ == "__main__":
    main()
