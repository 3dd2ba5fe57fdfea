"""Whether the server slows as its database, or one match, grows. Prints Markdown."""

import json
import random
import statistics
import tempfile
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter

from serving import ask, server

import tablier
from tablier.app.model import keys, setups
from tablier.app.model.keys import Grant
from tablier.app.model.match import begun
from tablier.app.storage.store import New, Store

FEW, MANY = 100, 100_000
ROUNDS, VISITS, MOVES, MATCHES = 5, 20, 50, 5


def fill(folder: Path, count: int, browser: str) -> None:
    """Store matches that are all one browser's, which is the hardest case for Home."""
    setup = setups.checked(tablier.load("ticgotac"), ["human", "human"], (), {})
    model = begun(setup).after(["pa1", "pb2", "pc1", "pd4", "pa2", "be5"])
    grants = [Grant(keys.hashed(str(seat)), seat, keys.hashed(browser), "") for seat in (-1, 0, 1)]
    ids = (keys.new_match_id() for _match in range(count))
    matches = (
        replace(model, id=each, series=each, updated=model.updated - age, resigned=age % 2 or None)
        for age, each in enumerate(ids)
    )
    with closing(Store(folder)) as store:
        store.add([New.of(match, grants) for match in matches])


def timed(http: HTTPConnection, path: str, body: object = None, **headers: str) -> float:
    started = perf_counter()
    ask(http, path, body, **headers)
    return perf_counter() - started


def start_and_home(folder: Path, browser: str) -> tuple[float, float]:
    started = perf_counter()
    with server(folder) as (http, _pid):
        ask(http, "/health")
        ready = perf_counter() - started
        visits = [timed(http, "/", Cookie=f"tablier={browser}") for _visit in range(VISITS)]
    return ready, statistics.median(visits)


def move_times(http: HTTPConnection, rng: random.Random) -> tuple[list[float], int]:
    """Play a whole match of Trictrac, marked by hand. Return each move's time, and its length."""
    asked = {"game": "trictrac", "seats": ["human"] * 2, "options": {"marking": "manual"}}
    made = json.loads(ask(http, "/api/matches", asked))
    path, game, times = f"/api/matches/{made['id']}", tablier.load("trictrac", marking="manual"), []
    counter = tablier.bot("club", seed=rng.randrange(2**32))
    while (seen := json.loads(ask(http, path)))["winners"] is None:
        body = {"ply": seen["ply"], "move": counter.choose(game.parse(seen["position"]))}
        key = f"Bearer {made['keys'][seen['player']]}"
        times.append(timed(http, f"{path}/moves", body, Authorization=key))
    return times, seen["ply"]


def row(title: str, small: list[float], large: list[float]) -> None:
    one, other = statistics.median(small), statistics.median(large)
    print(f"| {title} | {1000 * one:.1f} ms | {1000 * other:.1f} ms | {other / one:.2f} |")


def main() -> None:
    print("| Measure | Small | Large | Ratio |\n| --- | ---: | ---: | ---: |")
    browser = keys.new_secret()
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(count)) for count in (FEW, MANY)]
        for folder in folders:
            fill(folder, int(folder.name), browser)
        rounds = [[start_and_home(folder, browser) for folder in folders] for _n in range(ROUNDS)]
    for place, title in enumerate(("Start-up", "Home")):
        few, many = ([each[size][place] for each in rounds] for size in range(2))
        row(f"{title}, with {FEW} and {MANY:,} matches", few, many)
    with server() as (http, _pid):
        rng = random.Random(1)
        played = [move_times(http, rng) for _match in range(MATCHES)]
    early = [each for times, _length in played for each in times[:MOVES]]
    late = [each for times, _length in played for each in times[-MOVES:]]
    length = statistics.median(length for _times, length in played)
    row(f"A Trictrac move, in the first and last {MOVES} of about {length:,}", early, late)


if __name__ == "__main__":
    main()
