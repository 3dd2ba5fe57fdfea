"""Intervals, ratings and the sequential test, against SciPy and against simulated truth."""

import random
from itertools import combinations
from math import log

import pytest
from scipy import optimize, special, stats

from tablier.lab.ratings import ratings
from tablier.lab.statistics import SequentialTest, wilson


def shares(elos):
    strengths = [10 ** (elo / 400) for elo in elos]
    return [strength / sum(strengths) for strength in strengths]


@pytest.mark.parametrize("games", [1, 7, 100, 12345])
def test_wilson_intervals_are_scipys(games):
    for wins in {0, 1, games // 3, games - 1, games}:
        theirs = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert wilson(wins, games) == pytest.approx(tuple(theirs), abs=1e-12)


@pytest.mark.parametrize(("win", "draw", "most"), [(0.5, 0, 0.965), (0.1, 0, 0.965), (0.4, 0.3, 1)])
def test_wilson_intervals_cover_the_truth_and_with_draws_more_often(win, draw, most):
    rng, odds = random.Random(1), [win, draw, 1 - win - draw]
    found = [wilson(sum(rng.choices([1, 0.5, 0], odds, k=200)), 200) for _ in range(3000)]
    assert 0.935 < sum(low <= win + draw / 2 <= high for low, high in found) / 3000 <= most


def round_robin(elos, seats, games, rng):
    totals, tables = [0] * len(elos), dict.fromkeys(combinations(range(len(elos)), seats), games)
    wins = {table: rng.choices(table, shares(elos[b] for b in table), k=games) for table in tables}
    for winners in wins.values():
        for winner in winners:
            totals[winner] += 1
    return totals, tables


def test_three_wins_in_four_are_191_elo():
    first, second = ratings([75_000, 25_000], {(0, 1): 100_000})
    assert (first.elo, second.elo) == pytest.approx((95.42, -95.42), abs=0.01)


@pytest.mark.parametrize("seats", [2, 3])
def test_ratings_are_the_likeliest_that_scipy_finds(seats):
    totals, tables = round_robin([-200, -50, 0, 250], seats, 5000, random.Random(1))

    def surprise(logs):
        lost = sum(games * special.logsumexp(logs[list(table)]) for table, games in tables.items())
        return (lost - logs @ totals) / 5000

    best = optimize.minimize(surprise, [0.0] * 4).x
    elos = (best - best.mean()) * 400 / log(10)
    assert [rating.elo for rating in ratings(totals, tables)] == pytest.approx(elos, abs=0.1)


@pytest.mark.parametrize("seats", [2, 3])
def test_rating_intervals_cover_the_truth(seats):
    rng, elos, covered = random.Random(1), [-200, -50, 0, 250], 0
    for _ in range(600):
        found = ratings(*round_robin(elos, seats, 60, rng))
        covered += sum(
            r.interval[0] <= e <= r.interval[1] for r, e in zip(found, elos, strict=True)
        )
    assert 0.935 < covered / 2400 < 0.965


@pytest.mark.parametrize("games", [0, 1, 10**6])
def test_a_clean_sweep_has_finite_ratings_in_order(games):
    tables = dict.fromkeys(combinations(range(5), 2), games)
    elos = [rating.elo for rating in ratings([games * bot for bot in range(5)], tables)]
    assert elos == pytest.approx(sorted(elos)) and max(elos) < 10_000
    assert (elos[4] > elos[3] + 1) == (games > 0)


@pytest.mark.parametrize(("lead", "wrong"), [(0, "above"), (100, "below")])
@pytest.mark.parametrize(
    ("biases", "draw", "least"),
    [((0, 0), 0, 0.025), ((0, 0, 0), 0, 0.025), ((0.3, -0.3), 0, 0), ((0, 0), 0.4, 0)],
    ids=["two", "three", "uneven", "draws"],
)
def test_the_sequential_test_errs_at_most_once_in_twenty(lead, wrong, biases, draw, least):
    rng, seats, answers = random.Random(1), len(biases), []
    mean = shares([lead] + [0] * (seats - 1))[0]
    for _ in range(1500):
        test = SequentialTest(0, 100, seats)
        while not test.answer:
            for bias in biases:
                luck = rng.random()
                test.add(0.5 if luck < draw else luck < mean + bias + draw / 2)
        answers.append(test.answer)
    assert least <= answers.count(wrong) / 1500 < 0.06  # 0.05, and the simulation's own error
