"""Trifecta: which seats win, how often is the Gigas commanded, and who then wins?

tablier match trifecta expert:nodes=2000 expert:nodes=2000 expert:nodes=2000 --save games.tablier
python examples/studies/gigas.py games.tablier
"""

import sys
from pathlib import Path

from tablier.lab.statistics import wilson
from tablier.records import read


def commanders(record):
    """Return the seat that commands the Gigas after each move at which one does."""
    fields = (state.position.split()[4] for state in record.states())
    return [int(field) for field in fields if field != "-"]


def say(what, found):
    low, high = wilson(sum(found), len(found))
    print(f"{what}: {sum(found)} of {len(found)} ({low:.0%} to {high:.0%})")


def main(path):
    games = [(commanders(each), each.states()[-1].winners) for each in read(path.read_bytes())]
    taken = [(seats, winners) for seats, winners in games if seats]
    for seat in range(3):
        say(f"Seat {seat} wins", [winners == (seat,) for _seats, winners in games])
    say("Someone commands it", [bool(seats) for seats, _winners in games])
    say("Its first commander wins", [winners == (seats[0],) for seats, winners in taken])
    say("It changes hands", [len(set(seats)) > 1 for seats, _winners in taken])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
