"""Times hints and reviews, in CPU time on one thread. Prints Markdown."""

import argparse
import statistics
import time

from sparring import spar

import tablier
from tablier.coach.advice import hints, position_analysis
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.review import Review
from tablier.records import Record

HINTS = 12


def hint_seconds(record: Record, ply: int) -> float:
    boards = [state.board() for state in record.states()]
    position_analysis.analyse.cache_clear()
    started = time.process_time()
    hints.hint(Moment.after(record.start.game, boards, record.moves[:ply]))
    return time.process_time() - started


def review_seconds(review: Review) -> tuple[float, float]:
    """Return the time to the first verdict, and to the standings."""
    position_analysis.analyse.cache_clear()
    started = time.process_time()
    review.entry(review.choices[0])
    first = time.process_time() - started
    review.standings()
    return first, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=tablier.names())
    print("| Game | Choices | Hint, median | Hint, slowest | First verdict | Whole review |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name in parser.parse_args().names:
        game = tablier.load(name)
        records = [spar(game, ["casual"] * game.seats, seed) for seed in range(5)]
        review = sorted(map(Review, records), key=lambda each: len(each.choices))[2]
        count = len(review.choices)
        plies = [review.choices[place * count // HINTS] for place in range(HINTS)]
        times = [hint_seconds(review.record, ply) for ply in plies]
        first, whole = review_seconds(review)
        figures = f"{statistics.median(times):.2f} s | {max(times):.2f} s | {first:.1f} s"
        print(f"| {name} | {count} | {figures} | {whole:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
