"""Times the app as a browser on loopback meets it, and weighs its first page. Prints Markdown.

People play whole games at random. Both clocks start as a move is sent: one stops at the answer, and
the other when the scenes of whoever is next to move have arrived.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urljoin

from serving import ask, server
from websockets.sync.client import ClientConnection, connect

import tablier

BOARDS: list[tuple[str, dict[str, object]]] = [
    ("ticgotac", {}),
    ("ticgotac", {"size": 9}),
    ("tricala", {}),
    ("tricala", {"players": 3}),
    ("trictrac", {}),
    ("trifecta", {}),
    ("trifecta", {"size": "grand"}),
    ("trifecta", {"size": "imperial"}),
    ("turnstile", {}),
]


def timed_game(
    http: HTTPConnection, name: str, options: dict[str, object], rng: random.Random
) -> Iterator[tuple[float, float]]:
    """Yield each move's milliseconds until its answer, and until its scenes."""
    game = tablier.load(name, **options)
    asked = {"game": name, "options": options, "seats": ["human"] * game.seats}
    made = json.loads(ask(http, "/api/matches", asked))
    path, keys = f"/api/matches/{made['id']}", made["keys"]
    with ExitStack() as stack:
        screens = []
        for held in [[key] for key in keys] if game.hidden else [keys]:
            address = f"ws://127.0.0.1:{http.port}{path}/socket"
            screens.append(stack.enter_context(connect(address, proxy=None, max_size=None)))
            screens[-1].send(json.dumps({"type": "look", "keys": held}))
        frames = [*map(_frame, screens)]
        while match := _to_move(frames):
            move = {"ply": match["ply"], "move": rng.choice(match["legal"])}
            start = time.perf_counter()
            ask(http, f"{path}/moves", move, Authorization=f"Bearer {keys[match['player']]}")
            answered = time.perf_counter()
            frames = [*map(_frame, screens)]
            yield 1000 * (answered - start), 1000 * (time.perf_counter() - start)


def _frame(screen: ClientConnection) -> str | bytes:
    return next(message for message in screen if '"frame"' in str(message[:20]))


def _to_move(frames: list[str | bytes]) -> Any:
    matches = (json.loads(frame)["match"] for frame in frames)
    return next((match for match in matches if match["legal"]), None)


def first_page_bytes(http: HTTPConnection) -> int:
    """Return the size of Home and all that it loads, compressed as a browser receives them."""
    paths = ["/"]
    for path in paths:
        text = ask(http, path).decode()
        loaded = re.findall(r'"(/(?:static|pictures)/[^"]+)"', text)
        loaded += [urljoin(path, each) for each in re.findall(r'from "(\.[\w./-]+\.js)"', text)]
        paths += sorted(set(loaded) - set(paths))
    return sum(len(ask(http, path, **{"Accept-Encoding": "gzip"})) for path in paths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=500, help="the fewest to time on each board")
    fewest = max(parser.parse_args().moves, 2)
    print("| Board | Moves | Answer, median | Answer, 99th | Scenes, median | Scenes, 99th |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    with server() as (http, _pid):
        for name, options in BOARDS:
            rng = random.Random(1)
            times: list[tuple[float, float]] = []
            while len(times) < fewest:
                times += timed_game(http, name, options, rng)
            cells = [" ".join([name, *(f"{k}={v}" for k, v in options.items())]), str(len(times))]
            for column in zip(*times, strict=True):
                cuts = statistics.quantiles(column, n=100, method="inclusive")
                cells += [f"{cuts[49]:.1f} ms", f"{cuts[98]:.1f} ms"]
            print(f"| {' | '.join(cells)} |", flush=True)
        weight = first_page_bytes(http) / 1000
    print(f"\nThe first page weighs {weight:.0f} kB.")


if __name__ == "__main__":
    main()
