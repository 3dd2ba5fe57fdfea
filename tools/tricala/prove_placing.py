"""Proves that Red wins Tricala, and writes the placing to `games/tricala/bot/placing.json`.

    python tools/tricala/prove_placing.py [--jobs N]

It is the split proof, with few enough nodes at a leaf that `master` can prove the win again while
it plays. The file has the plan, the lines that leave it, and the hardest placings that are left.
"""

import json
from array import array
from pathlib import Path
from typing import Any

import click

import tablier
from tablier.core.state import State
from tablier.games.tricala.bot import strategy
from tablier.lab.jobs.runner import Runner
from tablier.lab.split_proof import LARGEST_PIECE, Leaves, ProofPiece, tables_for
from tablier.search.proving.plans import Outline
from tablier.search.proving.solver import evaluation_of

PLAN = "c2 c2 e2 e2 e4 e4 d2 d3 e3"
NODES, HARDEST = 2_000_000, 40


def written(state: State[Any], line: bytes) -> str:
    tokens = []
    for action in array("I", line):
        tokens.append(state.move(action))
        state = state.play(tokens[-1])
    return " ".join(tokens)


@click.command(help=__doc__)
@click.option("--jobs", default=1, show_default=True)
def main(jobs: int) -> None:
    start = tablier.load("tricala").start()
    tables_for(start)
    tried: set[int] = set()
    failed: set[int] = set()
    efforts: dict[int, int] = {}
    nodes = 0
    with Runner(jobs) as runner:
        while True:
            outline = Outline(start, 0, PLAN.split(), evaluation_of(start.game), failed)
            if not outline.holds:
                raise click.ClickException("No placing was proved to win.")
            keys = [key for key in outline.leaves if key not in tried]
            click.echo(f"{len(keys):,} leaves to prove, {len(failed)} to avoid")
            if not keys:
                break
            pieces = [keys[at : at + LARGEST_PIECE] for at in range(0, len(keys), LARGEST_PIECE)]
            lines = [[outline.leaves[key] for key in piece] for piece in pieces]
            results = runner.map(Leaves(start, 0, NODES), lines, ProofPiece)
            for piece, result in zip(pieces, results, strict=True):
                tried.update(piece)
                failed.update(piece[place] for place in result.failed)
                efforts[piece[result.hardest[1]]] = result.hardest[0]
                nodes += result.nodes
    hardest = sorted(efforts.keys() & outline.leaves.keys(), key=lambda key: -efforts[key])
    found = {
        "format": 1,
        "leaves": len(outline.leaves),
        "nodes": nodes,
        "plan": PLAN,
        "detours": [written(start, line) for line in outline.detours.values()],
        "hardest": [written(start, outline.leaves[key]) for key in hardest[:HARDEST]],
    }
    path = Path(strategy.__file__).with_name("placing.json")
    path.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
