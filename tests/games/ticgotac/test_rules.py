"""What the cases leave out: conservation, sentences and loose spellings."""

import re
from itertools import pairwise

import pytest

import tablier

from support.playing import played, random_game

GAME = tablier.load("ticgotac")


def pieces(state):
    """Return how many pieces are on the board, and how many in hand."""
    spots, _turn, *hands = state.position.split()
    return sum(map(str.isalpha, spots)), sum(map(int, ",".join(hands).split(",")))


@pytest.mark.parametrize("board", ["shared", "lattice"])
def test_a_move_spends_one_piece_and_removes_only_those_that_it_names(board):
    captured = 0
    for seed in range(10):
        states, moves = random_game(tablier.load("ticgotac", size=4, board=board), seed)
        for token, (before, after) in zip(moves, pairwise(states), strict=True):
            named = len(re.findall(r"\b[a-j]\d+\b", " ".join(before.describe(token, None)[1:])))
            placed, held = pieces(before)
            assert pieces(after) == (placed + 1 - named, held - 1)
            captured += named
    assert captured


def test_a_capture_is_told_with_its_spots():
    state = played(GAME.start(), "pc1 pa2 pa1 pb1 pb2 pd4 pc2 ba1")
    assert state.describe("ba3", None) == [
        "Dark puts a block on a3.",
        "It captures 3 pieces, on a1, b1 and a2.",
    ]


def test_a_skip_is_told():
    state = GAME.parse("...../...p./...../...../..P.. d 9,10 0,0")
    assert state.describe("pa1", None)[-1] == "Light has no move, so Dark plays again."


@pytest.mark.parametrize(
    ("text", "token"), [("Peg C2", "pc2"), ("b d4", "bd4"), ("block b2", "bb2"), ("p-j10", "pj10")]
)
def test_loose_spellings_become_tokens(text, token):
    assert GAME.normalise(text) == token


def test_play_takes_no_loose_spelling():
    with pytest.raises(tablier.IllegalMove) as refusal:
        GAME.start().play("peg c2")
    assert refusal.value.code == "unknown-move"
