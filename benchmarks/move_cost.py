"""The server's CPU time for a move and its boards, beside another checkout's. Prints Markdown.

People play at random, each at a screen of their own that asks for frames as a browser
does. A move is made only once every screen has its board, and the next mover their choices. The
time is that of the server and its children, so a busy machine changes it little. Linux only.
"""

import argparse
import json
import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from serving import LOOK, Running, ask, family, server
from websockets.sync.client import ClientConnection, connect

import tablier

LONGEST = 120  # moves; a game that goes on is left


@dataclass
class Tally:
    moves: int = 0
    seconds: float = 0

    @property
    def ms(self) -> float:
        return 1000 * self.seconds / self.moves


def cpu_seconds(pid: int) -> float:
    threads = (path for each in family(pid) for path in Path(f"/proc/{each}/task").iterdir())
    return sum(int((path / "schedstat").read_text().split()[0]) for path in threads) / 1e9


def heard(screen: ClientConnection) -> Any:
    return json.loads(zlib.decompress(next(each for each in screen if isinstance(each, bytes))))


def to_move(screens: list[ClientConnection]) -> Any:
    """Read all that a move brings, and return the match as the next mover sees it."""
    found = None
    for screen in screens:
        frame = heard(screen)
        if frame["match"]["legal"]:
            found = frame["match"]
            if frame.get("partial"):
                heard(screen)
    return found


def play(port: int, name: str, seed: int) -> int:
    """Play one game, and return how many moves its people made."""
    rng, seats, count = random.Random(seed), ["human"] * tablier.load(name).seats, 0
    with ExitStack() as stack:
        http = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))
        made = json.loads(ask(http, "/api/matches", {"game": name, "seats": seats}))
        path, keys = f"/api/matches/{made['id']}", made["keys"]
        address = f"ws://127.0.0.1:{port}{path}/socket"
        screens = [stack.enter_context(connect(address, proxy=None, max_size=None)) for _ in keys]
        for screen, key in zip(screens, keys, strict=True):
            screen.send(json.dumps(LOOK | {"keys": [key]}))
        while (match := to_move(screens)) and count < LONGEST:
            move, key = {"ply": match["ply"], "move": rng.choice(match["legal"])}, match["player"]
            ask(http, f"{path}/moves", move, Authorization=f"Bearer {keys[key]}")
            count += 1
    return count


def measured(servers: list[Running], name: str, fewest: int, at_once: int) -> list[float]:
    """Return each server's milliseconds for a move. They take turns, with the same seeds."""
    tallies, first = [Tally() for _running in servers], 0
    with ThreadPoolExecutor(at_once) as tables:
        while min(tally.moves for tally in tallies) < fewest:
            for running, tally in zip(servers, tallies, strict=True):
                seeds, before = range(first, first + at_once), cpu_seconds(running.pid)
                moves = sum(tables.map(partial(play, running.http.port, name), seeds))
                if first:  # the first round imports the game
                    tally.moves += moves
                    tally.seconds += cpu_seconds(running.pid) - before
            first += at_once
    return [tally.ms for tally in tallies]


def row(title: str, here: float, there: float) -> str:
    return f"| {title} | {here:.1f} ms | {there:.1f} ms | {here / there:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the other one, built in place")
    parser.add_argument("--games", nargs="+", default=tablier.names())
    parser.add_argument("--moves", type=int, default=1000, help="the fewest to time in each game")
    parser.add_argument("--at-once", type=int, default=8, choices=range(1, 65), metavar="MATCHES")
    asked = parser.parse_args()
    if not (asked.checkout / "src" / "tablier").is_dir():
        parser.error(f"{asked.checkout} is not a checkout of Tablier")
    print("| Game | This checkout | The other | Ratio |\n| --- | ---: | ---: | ---: |")
    with server() as here, server(checkout=asked.checkout) as there:
        rows = []
        for name in asked.games:
            rows.append(measured([here, there], name, asked.moves, asked.at_once))
            print(row(name, *rows[-1]), flush=True)
    print(row("Mean", *(sum(column) / len(rows) for column in zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
