"""Runs the cases in `tests/cases/GAME.jsonl`: a position, some moves, and what must then hold."""

import json
from pathlib import Path

import tablier

FOLDER = Path(__file__).parents[1] / "cases"


def read_cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def first_state(name, case):
    game = tablier.load(name, **case["options"])
    return game.start() if case["position"] is None else game.parse(case["position"])


def refusal_code(state, token):
    return raised(tablier.IllegalMove, lambda: state.play(token)).code


def raised(kind, attempt):
    """Without pytest, as the cases are also run in Pyodide."""
    try:
        attempt()
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__} was raised")


def check(name, case):
    expect = case["expect"]
    if expect.get("invalid"):
        raised(tablier.InvalidPosition, lambda: first_state(name, case))
        return
    state = first_state(name, case)
    for token in case["moves"]:
        state = state.play(token)
    facts = {
        "position": lambda: state.position,
        "player": lambda: state.player,
        "legal": lambda: sorted(state.legal_moves()),
        "legal_count": lambda: len(state.legal_moves()),
        "illegal": lambda: {token: refusal_code(state, token) for token in expect["illegal"]},
        "winners": lambda: list(state.winners or ()),
        "reason": lambda: state.reason,
        "perft": lambda: {depth: state.perft(int(depth)) for depth in expect["perft"]},
        "view": lambda: {seat: state.view(int(seat)) for seat in expect["view"]},
    }
    assert {key: facts[key]() for key in expect} == expect
