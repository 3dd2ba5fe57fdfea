"""Split proofs, and the search that proves their leaves."""

import pytest

import tablier
from tablier.lab.jobs.runner import Runner
from tablier.lab.split_proof import SplitProof, tables_for
from tablier.search.parts.budget import Budget
from tablier.search.parts.clock import Clock
from tablier.search.parts.transpositions import Transpositions
from tablier.search.proving.best_first import BestFirst
from tablier.search.proving.plans import ANY, Outline, follow
from tablier.search.proving.solver import evaluation_of, solve

from support.designing import stones
from support.playing import random_game

MEMORY = 32_000_000


def forcer(game, seat):
    table = Transpositions(10_000, MEMORY)
    return BestFirst(game.opening(), seat, evaluation_of(game), table, None)


def proved(state, winner, plan):
    proof = SplitProof(state, winner, plan, 300_000)
    return proof.run(Runner(), lambda done, total: None), proof


def test_the_forcer_proves_the_wins_that_the_tables_hold_and_no_others():
    game = tablier.load("tricala", stones=3)
    tables, forcers, wins, found = (
        tables_for(game.start()),
        [forcer(game, 0), forcer(game, 1)],
        0,
        0,
    )
    for seed in range(40):
        for state in random_game(game, seed)[0][6:-1]:
            if state.position.endswith(" -"):
                for seat in (0, 1):
                    value = tables.value(state.board()) * (1 if seat == state.player else -1)
                    won = forcers[seat].force(state.board(), Clock(5000, 1e9, None))
                    assert value > 0 or not won, state.position
                    wins, found = wins + (value > 0), found + won
    assert found > 0.8 * wins > 100


def test_the_forcer_heeds_the_quiet_limit():
    game = tablier.load("tricala", stones=3)
    search, checked = forcer(game, 1), 0
    for seed in range(60):
        state = random_game(game, seed)[0][6]
        late = game.parse(state.position.replace(" 0 -", " 99 -"))
        if search.force(state.board(), Clock(5000, 1e9, None)):
            lost = solve(late, Budget(100_000), MEMORY).value == "loss"
            assert search.force(late.board(), Clock(100_000, 1e9, None)) == lost
            checked += not lost
    assert checked


def test_an_outline_has_one_leaf_for_each_layout_up_to_symmetry():
    start = tablier.load("tricala", stones=3).start()
    outline = Outline(start, 0, ["c2", "e2", "e4"], evaluation_of(start.game), ())
    # By Burnside's lemma: 1,140 layouts, of which a mirror fixes 20 and a rotation 6.
    assert len(outline.leaves) == (1140 + 3 * 20 + 2 * 6) // 6
    leaves = [follow(start.board(), line) for line in outline.leaves.values()]
    assert {leaf.holding[0] for leaf in leaves} == {1 << 4 | 1 << 11 | 1 << 13}


def test_a_planned_move_that_loses_gives_way_to_one_that_wins():
    start = tablier.load("ticgotac", size=3, board="lattice").start()
    peg = next(token for token in start.legal_moves() if token[0] == "p")
    won, proof = proved(start, 0, [peg])
    assert won and proof.failed and proof.proved == proof.leaves
    assert solve(start.play(proof.move), Budget(3_000_000), MEMORY).value == "loss"


def test_a_planned_move_that_the_rival_has_made_illegal_gives_way():
    won, proof = proved(tablier.load("ticgotac", size=3).start(), 0, ["pa1", "pb2"])
    assert (won, proof.move) == (True, "pa1")


@pytest.mark.parametrize(("options", "winner"), [({}, 1), ({"supply": 2}, 0), ({"supply": 2}, 1)])
def test_no_plan_proves_a_lost_or_drawn_game(options, winner):
    assert not proved(tablier.load("ticgotac", size=3, **options).start(), winner, [ANY])[0]


def test_a_game_in_plain_python_is_proved_too(tmp_path):
    start = tablier.load(stones(tmp_path)).start()
    won, proof = proved(start, 0, ["2"])
    assert (won, proof.move) == (True, "1")  # of seven stones, leave a multiple of three


def test_a_plan_may_end_the_game():
    """The checked build stops if a finished board is asked for its key."""
    start = tablier.load("ticgotac", size=3).start()
    for token in ("pa1", "bb2", "pb1", "bc3"):
        start = start.play(token)
    proof = SplitProof(start, 0, ["pc1"], 100)
    assert proof.run(Runner(), lambda proved, leaves: None)
    assert (proof.move, proof.leaves) == ("pc1", 0)
