"""`playtest --tune`, and the other commands on games of teams and of points."""

import csv
import json
import re
from pathlib import Path

import pytest

from support.designing import SOLVED
from support.small_games import TOGETHER, best_fuse, best_kalah, best_lead, small_game

QUICK = "--jobs 1 --seed 1 --openings 0 --ladder 0"


@pytest.fixture
def playtest(command, tmp_path):
    def run(name, flags, more="", **swap):
        path = name if isinstance(name, Path) else small_game(tmp_path, name, more, **swap)
        done = command(f"playtest '{path}' {QUICK} {flags} --json --out r.html --out r.csv")
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


def test_komi_is_tuned_to_where_the_result_of_best_play_turns(playtest):
    found = playtest(SOLVED / "kalah.py", "-o holes=3 -o seeds=2 --tune komi=1..6 --games 4")
    komi = best_kalah(3, 2)
    assert found["tuned"] == {"komi": komi} and found["tuning"]["confirmed"]
    assert found["variants"][0]["proved"] == [] and found["findings"][0]["verdict"] == "proved"
    for each in found["tuning"]["tried"]:
        assert each["proved"] == ([] if each["value"] == komi else [each["value"] > komi])
    assert "Tuning komi" in Path("r.html").read_text("utf-8")


@pytest.mark.thorough
def test_a_negative_komi_is_found_by_the_solver_and_by_bots_alone(playtest):
    komi = -best_lead([3, 9, 1, 2, 8, 7, 3, 4])
    for proof in ("", "--proof 0"):
        flags = f"--tune komi=-9..-4 --games 10 {proof}"
        found = playtest("coins", flags, swap=("[0, self.komi]", "[self.komi, 0]"))
        assert found["tuned"] == {"komi": komi}


@pytest.mark.thorough
def test_with_no_level_value_one_at_a_turn_is_taken(playtest):
    found = playtest("nim", "--tune size=5..8 --games 6")
    assert (
        found["tuned"]["size"] in (7, 8) and "between 7 and 8" in found["findings"][0]["headline"]
    )
    found = playtest("nim", "--tune size=5..7 --games 6")
    assert not found["tuning"]["confirmed"]


def test_a_difficulty_is_met_and_the_games_go_where_the_doubt_is(playtest):
    found = playtest("fuse", "--tune target=20..24 --games 50", TOGETHER)
    assert best_fuse(found["tuned"]["target"]) == 0.5 == found["variants"][0]["best_play"]
    games = {each["value"]: each["games"] for each in found["tuning"]["tried"]}
    assert found["tuning"]["confirmed"] and games[21] > 2 * games[24]


def test_a_wide_range_is_narrowed_to_a_mean_score(playtest):
    """Random play keeps a fair die, whose mean is 3.5."""
    found = playtest("throws", "--tune bonus=-50..50 --target=-17.5 --bot random --games 100")
    assert found["tuned"] == {"bonus": -21} and len(found["tuning"]["tried"]) < 20


@pytest.mark.thorough
def test_a_target_out_of_reach_is_not_confirmed(playtest):
    found = playtest("fuse", "--tune target=17..18 --target 10% --games 12")
    assert not found["tuning"]["confirmed"] and "misses" in found["findings"][0]["headline"]


@pytest.mark.parametrize(
    ("name", "flags", "said"),
    [
        ("coins", "--tune komi", "as NAME=LOW..HIGH"),
        ("coins", "--tune komi=0-8", "Write a range as LOW..HIGH"),
        ("coins", "--vary komi=8..0", "Write a range as LOW..HIGH"),
        ("coins", "--tune komi=0..99", "Choose from: -20 to 20"),
        ("coins", "--tune komi=3..3", "only one value"),
        ("coins", "--tune comi=0..3", "no option 'comi'"),
        ("coins", "--tune komi=0..3 -o komi=1", "both set and tuned"),
        ("coins", "--tune komi=0..3 --vary komi=1,2", "Tune one option"),
        ("coins", "--tune komi=0..3 --target 50%", "co-operative and solo"),
        ("coins", "--target 50%", "goes with --tune"),
        ("coins", "--vary komi=-20..20", "41 variants"),
        ("gamble", "--tune goal=0..3", "Choose from: points, win"),
        ("fuse", "--tune target=9..12 --target 120%", "below 100%"),
        ("throws", "--tune bonus=0..3", "Give the mean to aim at"),
    ],
)
def test_a_bad_range_or_target_gets_one_message(command, tmp_path, name, flags, said):
    done = command(f"playtest '{small_game(tmp_path, name)}' {flags}")
    assert done.status and said in done.err and not done.out


def test_a_range_is_varied_and_margins_are_reported(playtest):
    found = playtest("coins", "--vary komi=-1..0,9 --games 6 --proof 0")
    lead = best_lead([3, 9, 1, 2, 8, 7, 3, 4])
    assert [each["label"] for each in found["variants"]] == ["komi=-1", "komi=0", "komi=9"]
    assert [each["points"]["lead"]["median"] for each in found["variants"]] == [
        lead + 1,
        lead,
        lead - 9,
    ]
    assert found["variants"][2]["points"]["margin"]["median"] == 9 - lead and found["tuned"] == {}


def test_the_spread_of_points_is_that_of_a_die(playtest):
    [found] = playtest("throws", "--bot random --games 600")["variants"]
    [scored] = found["points"]["scored"]
    assert scored["mean"]["value"] == pytest.approx(3.5, abs=0.28)  # four standard errors
    assert scored["deviation"] == pytest.approx((35 / 12) ** 0.5, abs=0.1)
    assert (scored["low"], scored["high"]) == (1, 6) and found["best_play"] == pytest.approx(14 / 3)
    with Path("r.csv").open(encoding="utf-8") as file:
        assert {"points", "points_deviation", "best_play"} < {row[1] for row in csv.reader(file)}


@pytest.mark.parametrize("name", ["nim", SOLVED / "teams.py"])
def test_the_winning_pair_is_named(playtest, name):
    found = playtest(name, "--games 6")
    assert found["findings"][0]["headline"] == "North and South win by force."
    [summary] = found["variants"]
    assert (
        summary["favoured"] == [0, 2] and sum(each["sole_wins"] for each in summary["teams"]) == 6
    )


def test_a_bot_fills_a_team_in_a_match_or_is_a_partner(command, tmp_path):
    def bots(name, more, specs):
        path = small_game(tmp_path, name, more)
        return json.loads(
            command(f"match '{path}' {specs} --games 4 --jobs 1 --seed 1 --json").out
        )["bots"]

    strong, weak = bots("nim", "", "expert:nodes=300 random")
    assert strong["wins"] + weak["wins"] == 4 == 4 * (strong["score"] + weak["score"])
    for specs in ("expert", "expert master:nodes=200"):
        assert {(each["score"], each["elo"]) for each in bots("fuse", TOGETHER, specs)} == {
            (1, None)
        }
    assert bots("fuse", TOGETHER, "random random")[0]["draws"] == 0


def test_the_solver_and_the_coach_speak_of_points(command, tmp_path):
    path = small_game(tmp_path, "throws")
    assert json.loads(command(f"solve '{path}' --json").out)["points"] == pytest.approx(14 / 3)
    Path("one.tablier").write_text('[Game "throws"] 1 keep', "utf-8")
    # Two more throws are worth 4.25.
    assert re.search(r"it costs about 3\.[23]", command(f"review one.tablier '{path}'").out)
    assert "plays to beat the others" in command(f"train '{path}'").err
