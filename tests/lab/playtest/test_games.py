"""Real games: against what is known of them, and the same wherever they are played."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

import tablier
from tablier.lab.jobs.journal import Journal, describe
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis.results import run
from tablier.lab.playtest.play import tally
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.sizing import planned
from tablier.lab.playtest.play.variants import variants

from support.designing import EXAMPLES, stones
from support.playtesting import unjudged

TIC_TAC_TOE, PIG = (str(EXAMPLES / name) for name in ("tic_tac_toe.py", "pig.py"))


def played(names, spec="random", games=200, vary=(), options=None, **sizes):
    compared = variants([str(name) for name in names], options or {}, vary)
    return run(replace(unjudged(planned(compared, spec, games, **sizes)), seed=1), Runner())


@cache
def exactly(state):
    """Return the number of games from here, and under random play each result's chance."""
    if state.player == tablier.OVER:
        return 1, {state.winners: Fraction(1)}
    branches = [exactly(state.play(move)) for move in state.legal_moves()]
    chances = sum((Counter(each) for _games, each in branches), Counter())
    return sum(games for games, _ in branches), {k: v / len(branches) for k, v in chances.items()}


def test_random_tic_tac_toe_has_its_known_odds():
    start = tablier.load(TIC_TAC_TOE).start()
    games, chances = exactly(start)
    known = {(0,): 0.585, (1,): 0.288, (): 0.127}
    assert (games, {end: round(float(each), 3) for end, each in chances.items()}) == (
        255_168,
        known,
    )

    results = played([TIC_TAC_TOE], games=6000)
    (found,) = results.variants
    for figure, truth in zip(
        [*(s.wins for s in found.seats), found.drawn], known.values(), strict=True
    ):
        assert figure.low < truth < figure.high < figure.low + 0.026
    assert sum(found.seat_wins) + found.draws == 6000
    # Of all games, 1440 of the 9!/4! of five moves end there, and so on up to nine.
    ends = {5: 1440 / 15120, 6: 5328 / 60480, 7: 47952 / 181440, 8: 72576 / 362880}
    mean = sum(length * odds for length, odds in ends.items()) + 9 * (1 - sum(ends.values()))
    assert not found.length.excludes(mean)
    assert [each.length for each in found.samples[1:]] == [5, 9]
    best = found.openings.moves[0]
    after = exactly(start.play("b2"))[1]
    assert (best.move, best.stands_out) == ("b2", "better")
    assert not best.score.excludes(after[(0,)] + after[()] / 2)


def test_length_branching_and_distinct_games_are_counted(tmp_path):
    game = stones(tmp_path, "def start(self):\n    self.left = 3")  # 1 1 1, 1 2 and 2 1
    (found,) = played([game], games=400).variants
    assert (found.distinct, found.counted, found.branching.value) == (3, 400, 2)
    assert not found.length.excludes(2.25)
    assert not found.forced.excludes(1 / 4 * 1 / 3 + 1 / 2 * 1 / 2)
    assert dict(found.lengths)[3] == found.seat_wins[0]


def test_a_move_that_no_sensible_bot_plays_is_named(tmp_path):
    more = """
        def moves(self):
            return ["1", "2"][: self.left] + ["resign"] * (self.left == 7)
        def play(self, move):
            self.finish(1, reason="gave up") if move == "resign" else self.take(move)
    """
    results = played([stones(tmp_path, more)], "mcts:simulations=60", 150, ladder_games=0)
    assert "resign" in [use.move for use in results.variants[0].unused]
    assert "1" not in [use.move for use in results.variants[0].unused]
    assert "No game ended by gave-up" in results.findings[-1].detail.replace("gave up", "gave-up")
    assert results.variants[0].openings.moves[-1].move == "resign"


def test_an_option_that_never_bites_is_named():
    results = played(["tricala"], games=30, vary=["quiet=100,101"])
    assert "quiet=101 never mattered." in [each.headline for each in results.findings]


def test_each_mix_is_set_against_the_one_that_differs_in_one_thing():
    found = variants(["ticgotac"], {}, ["size=3,4", "line=straight,path"])
    assert [(each.label, each.against) for each in found] == [
        ("size=3 line=straight", None),
        ("size=3 line=path", 0),
        ("size=4 line=straight", 0),
        ("size=4 line=path", 2),
    ]


def test_the_ladder_credits_the_seat_that_thinks():
    options = {"size": "4"}
    results = played(["ticgotac"], "casual", 2, options=options, opening_games=0, ladder_games=20)
    first = results.variants[0].ladder[0]
    assert (first.against, first.score.count) == (0, 20)
    assert first.score.low > 0.5


@pytest.mark.parametrize("name", tablier.names())
def test_the_lead_is_seen_before_the_end_even_if_only_chances_turns_can_be_judged(name):
    (found,) = played([name], "novice", 4, opening_games=0, ladder_games=0).variants
    assert found.lead.decided.value < 1


def test_the_lead_is_judged_by_trained_weights_where_every_variant_has_them():
    alone, mixed = (
        played(["ticgotac"], "novice", 6, vary, opening_games=0, ladder_games=0).variants[0]
        for vary in (["size=5"], ["size=5,3"])
    )
    assert alone.digest == mixed.digest
    assert alone.lead != mixed.lead


def test_the_default_bot_plays_distinct_games():
    (found,) = played(["tricala"], None, 20, opening_games=0, ladder_games=0).variants
    assert found.distinct == 20


def test_slow_rules_get_a_smaller_default_and_always_the_same(tmp_path):
    more = "def play(self, move):\n    for _ in range({}):\n        pass\n    self.take(move)"
    quick, slow = (stones(tmp_path, more.format(n), f"s{n}.py") for n in (0, 3000))
    plans = [planned(variants([str(path)], {})) for path in (quick, slow, slow)]
    assert plans[1] == plans[2]
    assert plans[1].games * plans[1].budgets[-1] < plans[0].games * plans[0].budgets[-1] / 5


def test_distinct_games_are_counted_among_the_first_alone(monkeypatch):
    monkeypatch.setattr(tally, "COMPARED", 10)
    assert played(["tricala"], games=30).variants[0].distinct == 10


@pytest.fixture(scope="module")
def plan():
    """A file with chance, at two sizes, with a ladder."""
    compared = variants([PIG], {"target": "20"}, ["seats=2,3"])
    return replace(unjudged(planned(compared, "casual:nodes=20", 40, ladder_games=4)), seed=5)


@pytest.fixture(scope="module")
def alone(plan):
    return run(plan, Runner())


def test_another_seed_plays_other_games(plan, alone):
    assert run(replace(plan, seed=6), Runner()).variants[0].digest != alone.variants[0].digest


def test_two_jobs_give_the_same(plan, alone):
    with Runner(2) as runner:
        assert run(plan, runner) == alone


def test_a_dask_cluster_gives_the_same(plan, alone, scheduler):
    with Runner(cluster=scheduler) as runner:
        assert run(plan, runner) == alone


def test_an_interrupted_run_gives_the_same_and_plays_only_the_rest(
    plan, alone, tmp_path, monkeypatch
):
    def attempt(played=id):
        journal = Journal(tmp_path / "journal", describe(plan.facts()), plan.seed)
        with closing(journal):
            return run(plan, Runner(journal=journal), played)

    def interrupt(series, left=iter(range(59))):  # noqa: B008
        if next(left, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        attempt(interrupt)
    games, play = [], Plan.play
    monkeypatch.setattr(Plan, "play", lambda *given: games.append(given) or play(*given))
    assert attempt() == alone
    assert len(games) == plan.total - 60
