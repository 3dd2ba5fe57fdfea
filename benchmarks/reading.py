"""Whether ten times as much of a record file takes ten times as long. Prints Markdown."""

import random
import statistics
from collections.abc import Callable
from time import process_time

import tablier
from tablier.checking.lines import random_token
from tablier.records import Record, read, write

ROUNDS = 5
TAG = '[Game "ticgotac"]\n'


def games(count: int) -> str:
    return f"{TAG}\npa1 pd4 pa2 pd3 {{a comment}} pa3 pd2 pa4\n\n" * count


def moves(count: int) -> str:
    """Return the start of a long random game. Its moves cost alike early and late."""
    start, rng = tablier.load("turnstile", rounds=99).start(), random.Random(1)
    while True:
        state, played = start, list[str]()
        while state.player != tablier.OVER and len(played) < count:
            played.append(random_token(state, rng))
            state = state.play(played[-1])
        if len(played) == count:
            return write(Record(start, tuple(played)))


# Each makes a text with so many of something, of which the smaller count is given.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "Games in a file": (games, 100),
    "Moves in a game": (moves, 200),
    "Comments in a game": (lambda count: f"{TAG}pa1 {'{a comment} ' * count} pd4", 3000),
    "Tags of a game": (lambda count: TAG + "".join(f'[T{n} "a"]\n' for n in range(count)), 1000),
    "Characters in a comment": (lambda count: f"{TAG}{{{'a' * count}}}", 300_000),
    "Old Mac line ends": (lambda count: TAG + "\r" * count + "pa1", 300_000),
}


def seconds(text: str) -> float:
    started = process_time()
    for record in read(text):
        write(record)
    return process_time() - started


def main() -> None:
    print("| Read, then written | Count | Time | Ten times as many | Ratio |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for title, (make, count) in SHAPES.items():
        texts = make(count), make(10 * count)
        rounds = [[seconds(text) for text in texts] for _round in range(ROUNDS)]
        few, many = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
        print(f"| {title} | {count:,} | {few:.0f} ms | {many:.0f} ms | {many / few:.1f} |")


if __name__ == "__main__":
    main()
