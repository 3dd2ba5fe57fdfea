"""Real games whose value is known: the lab never names the wrong seat."""

import json
import runpy
from dataclasses import replace

import pytest

import tablier
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis.results import run
from tablier.lab.playtest.play import proving
from tablier.lab.playtest.play.playing import play
from tablier.lab.playtest.play.sizing import planned
from tablier.lab.playtest.play.strengths import nodes_of, usual
from tablier.lab.playtest.play.variants import variants
from tablier.lab.playtest.report import document, exports

from support.designing import SOLVED, stones
from support.playtesting import unjudged

SWEEP = runpy.run_path(SOLVED.with_name("verdicts.py"))
CASES = {case.line.rpartition("/")[2]: case for case in SWEEP["CASES"]}
HEX, KALAH = SOLVED / "hexgame.py", SOLVED / "kalah.py"
SMALL_KALAH = {"holes": "4", "seeds": "3"}


def plan_of(name, spec=None, games=None, vary=(), nodes=None, position=None, **options):
    compared = variants([str(name)], options, vary, position)
    return replace(planned(compared, spec, games, 0, 0, nodes), seed=2)


@pytest.mark.parametrize(
    "line",
    [
        "tic_tac_toe.py",
        "nim.py heaps=3",
        "nim.py heaps=5",
        "chomp.py",
        "hexgame.py size=3 swap=yes",
    ],
)
def test_a_small_game_is_proved_to_have_its_known_value(line):
    (results,) = SWEEP["playtests"](CASES[line], range(1), Runner(), games=1)
    (found,) = results.variants
    assert found.proved == found.favoured == CASES[line].winners
    assert results.findings[0].verdict == "proved"


@pytest.mark.parametrize("line", ["nim.py heaps=5", "hexgame.py size=3 swap=yes"])
def test_where_the_solver_runs_out_of_nodes_the_losing_seat_is_not_favoured(line):
    for results in SWEEP["playtests"](CASES[line], range(2), Runner(), games=12, nodes=10):
        assert SWEEP["verdict"](CASES[line], results) in ("measured", "withheld")


def test_the_sweep_would_notice_a_wrong_seat():
    case = replace(CASES["nim.py heaps=3"], winners=[0])
    (results,) = SWEEP["playtests"](case, range(1), Runner(), games=1)
    assert SWEEP["verdict"](case, results) == "wrong"


def test_hex_gets_a_bot_that_can_try_each_move_many_times_however_many_games():
    plan = plan_of(HEX, games=150)
    assert nodes_of(plan.spec) >= 8 * 25
    assert plan.spec == plan_of(HEX, games=100_000).spec
    assert nodes_of(plan_of(HEX, games=1, size="7").spec) > nodes_of(plan.spec)


def test_a_weak_bot_does_not_hand_hex_to_white_by_the_order_of_its_moves():
    start = tablier.load(HEX).start()
    moves = [tablier.bot("expert:nodes=30", seed=seed).choose(start) for seed in range(60)]
    assert sum(move[1] in "45" for move in moves) >= 15  # 24 are expected
    assert sum(move[0] in "de" for move in moves) >= 15


def test_a_weak_bot_alone_names_no_seat():
    plan = plan_of(HEX, "expert:nodes=30", 150)
    judges = [nodes_of(each.spec) for each in plan.strengths[-2:]]
    assert judges[1] == 4 * judges[0] >= 4 * 8 * 25


@pytest.mark.slow
def test_south_is_proved_to_win_kalah_whatever_the_bots_make_of_komi():
    plan = plan_of(KALAH, games=2, vary=["komi=0,2,4,6"], **SMALL_KALAH)
    results = run(plan, Runner())
    data = json.loads(exports.as_json(results))
    assert [(each["proved"], each["favoured"]) for each in data["variants"]] == [([0], [0])] * 4
    assert results.findings[0].headline == "South wins every variant by force."
    assert [each.verdict for each in results.findings[:5]] == ["proved"] * 5


@pytest.mark.parametrize(
    ("name", "option", "values", "options"),
    [(KALAH, "komi", "0,2,4,6", SMALL_KALAH), (HEX, "size", "3,5", {})],
)
def test_comparing_never_weakens_a_bot(name, option, values, options):
    together = plan_of(name, games=300, vary=[f"{option}={values}"], **options)
    for value in values.split(","):
        alone = plan_of(name, games=30, **options, **{option: value})
        for one, other in zip(together.strengths[-2:], alone.strengths[-2:], strict=True):
            assert nodes_of(one.spec) >= nodes_of(other.spec) > 0


def test_trained_weights_are_used_when_every_variant_has_them():
    three, five, seven = (tablier.load("ticgotac", size=size) for size in (3, 5, 7))
    assert plan_of("ticgotac", games=1).spec == usual([five, seven], 2000) == "expert:nodes=2000"
    assert usual([three, five], 2000) == "expert:nodes=2000,evaluation=heuristic"


def test_a_team_that_wins_every_game_is_ahead_and_draws_none():
    plan = plan_of(SOLVED / "teams.py", "master:nodes=2000", 200, nodes=0)
    plan = replace(plan, confirming_games=plan.strengths[-1].games)
    results = run(plan, Runner())
    (found,) = results.variants
    assert results.findings[0].headline == "North and South have an advantage."
    assert (found.favoured, found.proved, found.sides) == ([0, 2], None, [[0, 2], [1, 3]])
    assert (found.draws, found.drawn.value, found.shared_wins) == (0, 0, 200)
    assert [seat.wins.value for seat in found.seats] == [1, 0, 1, 0]
    page = document.page(plan, results, "")
    assert all(text in page for text in ("The teams at each strength", "master: nodes=8000"))


def test_bots_that_do_not_bluff_say_nothing_of_folding():
    results = run(plan_of(SOLVED / "kuhn.py", "expert:nodes=100", 120), Runner())
    (found,) = results.variants
    assert (found.unused, found.openings, found.favoured) == ([], None, [])
    assert {each.verdict for each in results.findings} == {"note"}
    assert found.counted == 120  # the same deal twice is the deck's doing


TOGETHER = """
    def play(self, move):
        self.left -= int(move)
        if not self.left:
            self.finish(*{})
        self.player = 1 - self.player
"""


def test_a_co_operative_game_is_not_called_even_or_drawn(tmp_path):
    path = stones(tmp_path, TOGETHER.format("[0, 1][: 2 * self.player]"))
    plan = planned(variants([str(path)], {}), None, 20)
    results = run(plan, Runner())
    (found,) = results.variants
    assert results.findings[0].headline == "The seats win or lose together."
    assert (found.proved, found.favoured, found.ladder, found.openings) == (None, [], [], None)
    assert {each.verdict for each in results.findings} == {"note"}
    assert "Drawn" not in document.page(plan, results, "")


@pytest.mark.parametrize("winners", [(), (0, 1)])
def test_a_proof_tells_a_shared_win_from_a_draw(tmp_path, winners):
    start = tablier.load(stones(tmp_path, TOGETHER.format(winners))).start()
    assert proving.first_try(start, None).winners == winners


def test_the_solver_tries_harder_once_a_seat_seems_ahead(tmp_path):
    path = stones(tmp_path, "def start(self):\n    self.left = 10")
    needed = proving.first_try(tablier.load(path).start(), None).nodes
    assert proving.first_try(tablier.load(path).start(), needed // 3) is None
    assert run(plan_of(path, games=30, nodes=needed // 3), Runner()).variants[0].proved == [0]


def test_a_bot_that_repeats_itself_is_varied_and_a_repeat_is_no_evidence():
    plan = plan_of(KALAH, "master:nodes=100", 40, nodes=0, holes="3", seeds="4")
    start = plan.variants[0].start
    alone = {play(start, [tablier.bot(plan.spec, seed=n)] * 2, n).moves for n in range(40)}
    (found,) = run(unjudged(plan), Runner()).variants
    assert found.leeway > 0
    assert found.distinct >= 2 * len(alone)
    assert found.seats[0].score.count == found.counted <= found.distinct


def test_varied_games_are_the_same_with_any_jobs():
    plan = plan_of(SOLVED / "teams.py", "mcts:simulations=500", 30)
    plan = replace(unjudged(plan), opening_games=9)
    alone = run(plan, Runner())
    with Runner(2) as runner:
        assert run(plan, runner) == alone
    assert alone.variants[0].leeway > 0
