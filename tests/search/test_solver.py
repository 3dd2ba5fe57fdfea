import json
import random
from functools import cache

import pytest
from click.testing import CliRunner

import tablier
from tablier.cli.commands.solve import command
from tablier.search.endgames import files
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.playing import random_game

MEMORY = 32_000_000
VALUES = {1: "win", 0.5: "draw", 0: "loss"}


def solved(state, nodes=3_000_000, tables=None):
    return solve(state, Budget(nodes), MEMORY, tables)


@cache
def minimax(state):
    """Return seat 0's score under best play, by looking at everything."""
    if state.scores:
        return state.scores[0]
    best, goal = (max, 1) if state.player == 0 else (min, 0)
    found = 1 - goal
    for token in state.legal_moves():
        found = best(found, minimax(state.play(token)))
        if found == goal:
            break
    return found


def check_against_minimax(state):
    proof, score = solved(state), minimax(state)
    assert proof.value == VALUES[1 - score if state.player else score], state.position
    assert minimax(state.play(proof.move)) == score, state.position


@pytest.mark.parametrize(
    ("options", "position", "value", "turns"),
    [
        ({}, None, "win", 7),
        ({}, ".../.P./... l 3,4 4,4", "loss", 10),
        ({"line": "path"}, None, "win", 7),
        ({"supply": 3}, None, "win", 7),
        ({"supply": 3, "tiebreak": "none"}, ".../.P./... l 2,3 3,3", "draw", None),
        ({"supply": 1}, None, "draw", None),
        ({"supply": 2}, None, "draw", None),
        ({"size": 4, "supply": 2}, None, "draw", None),
        ({"board": "lattice"}, None, "win", 7),
    ],
)
def test_ticgotac_has_its_published_values(options, position, value, turns):
    game = tablier.load("ticgotac", **{"size": 3, **options})
    proof = solved(game.parse(position) if position else game.start())
    assert (proof.value, proof.turns) == (value, turns)


def test_every_first_move_wins_on_the_smallest_board():
    start = tablier.load("ticgotac", size=3).start()
    proofs = [solved(start.play(token)) for token in start.legal_moves()]
    assert {(proof.value, proof.turns) for proof in proofs} == {("loss", 6)}


def test_a_first_peg_loses_on_the_smallest_lattice():
    start = tablier.load("ticgotac", size=3, board="lattice").start()
    proofs = [solved(start.play(token)) for token in start.legal_moves() if token[0] == "p"]
    assert {(proof.value, proof.turns) for proof in proofs} == {("win", 7)}


def test_silver_wins_tricala_with_three_stones():
    result = CliRunner().invoke(command, ["tricala", "-o", "stones=3", "--json"])
    assert json.loads(result.stdout)["value"] == "loss"


@pytest.mark.parametrize("seed", range(40))
def test_late_ticgotac_agrees_with_minimax(seed):
    rng = random.Random(seed)
    options = {
        "size": rng.choice([3, 3, 4]),
        "supply": rng.choice([3, 4, 5]),
        "line": rng.choice(["straight", "path"]),
        "tiebreak": rng.choice(["captures", "none"]),
        "board": rng.choice(["shared", "shared", "lattice"]),
    }
    states, _ = random_game(tablier.load("ticgotac", **options), seed)
    left = 7 if options["size"] == 3 and options["board"] == "shared" else 3
    for state in states[:-1]:
        if sum(map(sum, state.board().hands)) <= left:
            check_against_minimax(state)


@pytest.mark.parametrize("seed", range(30))
def test_tricala_near_the_quiet_limit_agrees_with_minimax(seed):
    rng = random.Random(seed)
    pits = [""] * 21
    for colour in sorted(rng.choice(["rs", "rrs", "rss"])):  # any capture then ends the game
        pits[rng.choice([pit for pit in range(1, 20) if pit != 15])] += colour
    cells = iter(pit or "." for pit in pits)
    rows = "/".join(",".join(next(cells) for _ in range(row)) for row in range(1, 7))
    piles = f"8,{10 - len(''.join(pits))}"
    check_against_minimax(tablier.load("tricala").parse(f"{rows} {rng.choice('rs')} {piles} 97 -"))


@pytest.mark.parametrize("name", ["trictrac", "trifecta", "turnstile"])
def test_chance_three_seats_and_hidden_cards_are_out_of_reach(name):
    result = CliRunner().invoke(command, [name, "--json"])
    assert json.loads(result.stdout) == {
        "value": "unknown",
        "move": None,
        "nodes": 0,
        "turns": None,
    }


def test_a_spent_budget_proves_nothing():
    proof = solved(tablier.load("ticgotac").start(), 5000)
    assert (proof.value, proof.move) == ("unknown", None)


def test_a_proof_by_the_tables_is_the_same_as_one_without():
    game = tablier.load("tricala", stones=3)
    tables = files.built(game.strategy().endings(), game.opening(), 2)
    compared = 0
    for seed in range(30):
        for state in random_game(game, seed)[0][6:-1:5]:
            plain = solved(state, 30_000)
            if plain.value != "unknown":
                compared += 1
                assert solved(state, tables=tables).value == plain.value
    assert compared > 50
