"""Times hints and reviews as a browser on loopback meets them. Prints Markdown."""

import argparse
import json
import statistics
import time
from http.client import HTTPConnection

from serving import ask, server

import tablier
from tablier.core.seeds import chance_move

HINT_SECONDS, FIRST_SECONDS, REVIEW_SECONDS = 1, 2, 20
HINTS = 12


def usual_game(name: str, seed: int) -> tuple[list[str], list[int]]:
    """Return a game between `casual` bots, and the plies at which they had a choice."""
    state, bot = tablier.load(name).start(), tablier.bot("casual", seed=seed)
    moves, choices = list[str](), list[int]()
    while state.winners is None:
        if state.player >= 0 and len(state.legal_moves()) > 1:
            choices.append(len(moves))
        moves.append(
            bot.choose(state) if state.player >= 0 else chance_move(state, len(moves) + seed)
        )
        state = state.play(moves[-1])
    return moves, choices


def hint_seconds(http: HTTPConnection, name: str, moves: list[str]) -> float:
    started = time.perf_counter()
    ask(http, "/api/study/hint", {"game": name, "moves": moves})
    return time.perf_counter() - started


def review_seconds(http: HTTPConnection, name: str, moves: list[str]) -> tuple[float, float]:
    """Return the time to the first verdicts, and to the standings."""
    seats = ["human"] * tablier.load(name).seats
    made = json.loads(ask(http, "/api/matches", {"game": name, "seats": seats, "moves": moves}))
    path, started, times, count = f"/api/matches/{made['id']}/review", time.perf_counter(), [], 0
    ask(http, path)
    while True:
        batch = json.loads(ask(http, f"{path}/verdicts?skip={count}"))
        count += len(batch["verdicts"])
        times.append(time.perf_counter() - started)
        if batch["standings"]:
            return times[0], times[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=tablier.names())
    print("| Game | Choices | Hint, median | Hint, slowest | First verdicts | Whole review |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    print(f"| Target | | | {HINT_SECONDS} s | {FIRST_SECONDS} s | {REVIEW_SECONDS} s |")
    with server() as (http, _pid):
        for name in parser.parse_args().names:
            games = sorted((usual_game(name, seed) for seed in range(5)), key=lambda g: len(g[1]))
            moves, choices = games[len(games) // 2]
            plies = [choices[place * len(choices) // HINTS] for place in range(HINTS)]
            hints = [hint_seconds(http, name, moves[:ply]) for ply in plies]
            first, whole = review_seconds(http, name, moves)
            figures = f"{statistics.median(hints):.2f} s | {max(hints):.2f} s | {first:.1f} s"
            print(f"| {name} | {len(choices)} | {figures} | {whole:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
