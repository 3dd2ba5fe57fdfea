"""Bots against bots: seats, tallies, intervals and seeds."""

import json
from collections import Counter

import pytest

import tablier
from tablier.lab.statistics import wilson
from tablier.lab.tournament import Played, Tournament, TournamentTally
from tablier.records import read

from support.processes import run


# Each bound is a p at which wins / games lies 1.96 * sqrt(p * (1 - p) / games) from p.
@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
        (20, 20, (0.8389, 1)),
        (0, 0, (0, 1)),
    ],
)
def test_wilson_intervals_have_their_known_values(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=0.00005)


def test_a_draw_is_shared():
    tally = TournamentTally("random")
    for winners, scores in [((0,), (1, 0)), ((0,), (1, 0)), ((), (0.5, 0.5)), ((1,), (0, 1))]:
        tally.add(Played((), winners, dict(enumerate(scores))), 0)
    assert (tally.games, tally.wins, tally.draws, tally.score) == (4, 2, 1, 2.5 / 4)


def test_three_bots_take_every_seating_and_keep_their_own_results():
    specs = ("random", "mcts:simulations=2", "mcts:simulations=3")
    seatings = Counter()
    match = Tournament(tablier.load("tricala", players=3), specs, 1)
    for played in match.run(12, 1):
        seated = tuple(map(match.record(played).seat_name, range(3)))
        end = match.record(played).states()[-1]
        assert {specs[bot]: score for bot, score in played.scores.items()} == dict(
            zip(seated, end.scores, strict=True)
        )
        assert {specs[bot] for bot in played.winners} == {seated[seat] for seat in end.winners}
        seatings[seated] += 1
    assert list(seatings.values()) == [2] * 6


@pytest.mark.parametrize(
    "game",
    [
        ["turnstile"],
        ["trictrac", "-o", "holes=1"],
        ["trifecta", "random"],
    ],
    ids=lambda game: game[0],
)
def test_one_seed_gives_the_same_records_in_any_process(game, tmp_path):
    results = []
    for jobs in ("1", "2"):
        path = tmp_path / jobs
        settings = ["--games", 3, "--seed", 7, "--jobs", jobs, "--save", path, "--json"]
        done = run("match", *game, "mcts:simulations=3", "random", *settings, PYTHONHASHSEED=jobs)
        assert (done.returncode, done.stderr) == (0, b"")
        results.append((done.stdout, [record.moves for record in read(path.read_bytes())]))
    assert results[0] == results[1]
    assert len(set(results[0][1])) == 3


def test_another_seed_gives_another_game():
    matches = [Tournament(tablier.load("ticgotac"), ("random", "random"), seed) for seed in (1, 2)]
    assert matches[0].play(0).moves != matches[1].play(0).moves


@pytest.mark.parametrize(("players", "tables", "seatings"), [(2, 6, 12), (3, 4, 24)])
def test_a_round_robin_seats_every_choice_of_bots_in_every_order(players, tables, seatings):
    match = Tournament(tablier.load("tricala", players=players), ("random",) * 4, 1)
    seated = {tuple(played.scores) for played in match.run(seatings, 1)}
    assert (len(match.tables), match.cycle, len(seated)) == (tables, seatings, seatings)


def test_a_round_robin_rates_the_longer_thinker_higher():
    bots = "mcts:simulations=20", "random", "mcts:simulations=400"
    done = run("match", "ticgotac", *bots, "--games", 30, "--seed", 1, "--jobs", 1, "--json")
    result = json.loads(done.stdout)
    middle, weak, strong = result["bots"]
    assert (result["games"], weak["games"]) == (90, 60)
    assert weak["elo"] < middle["elo"] < strong["elo"]
    assert weak["elo_interval"][1] < 0 < strong["elo_interval"][0]
