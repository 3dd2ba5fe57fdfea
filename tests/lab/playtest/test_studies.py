"""The scripts that docs/findings.md names still run."""

import runpy

import pytest

import tablier
from tablier.records import Record

from support.designing import EXAMPLES

STUDIES = EXAMPLES / "studies"


def test_a_fork_credits_the_seat_that_chooses():
    forks = runpy.run_path(STUDIES / "forks.py")
    hold = forks["Hold"]()
    # Holding pays Black 16 points, and so the match. Going cancels them.
    position = (
        "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2 0:0 5:0 0 roll - 33 0"
    )
    state = hold.game.parse(position).play("66")
    assert hold.row(state, "go") == "the roll owes the opponent points"
    gains = [hold.gain(state, seed) for seed in range(12)]
    assert (min(gains), max(gains)) == (-1, 0)


def test_a_fold_is_weighed_at_the_end_of_its_round():
    forks = runpy.run_path(STUDIES / "forks.py")
    fold = forks["Fold"]()
    played = forks["play_on"](fold.game.start(), "novice", 1)
    state = next(state for state, _move in played if "fold" in state.legal_moves())
    assert fold.row(state, "fold") == "folds with more"
    assert 0 < abs(fold.gain(state, 1)) < 0.5


def test_the_gigas_is_followed_through_a_record():
    commanders = runpy.run_path(STUDIES / "gigas.py")["commanders"]
    start = tablier.load("trifecta").parse("e4=st,f5=si,g9=sw i16=st i2=st f6.g6.g8 - 0 0 -")
    assert commanders(Record(start, ("e4-e5",))) == [0]


def test_the_variant_forbids_a_capture():
    state = tablier.load(STUDIES / "ticgotac_no_captures.py").start()
    for move in ("pa2", "pa1"):
        state = state.play(move)
    with pytest.raises(tablier.IllegalMove):
        state.play("pb1")
