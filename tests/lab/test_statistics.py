"""Intervals, ratings and the sequential test, against SciPy and against simulated truth."""

import random
from itertools import combinations
from math import inf, log, log10

import pytest
from scipy import optimize, special, stats

from tablier.lab.ratings import ratings
from tablier.lab.rotations import RotationTable
from tablier.lab.statistics import Scores, SequentialTest, wilson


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


def test_scores_of_0_and_1_get_wilsons_interval():
    for wins in (0, 1, 7, 20):
        theirs = stats.binomtest(wins, 20).proportion_ci(method="wilson")
        ours = Scores.of([(1, wins), (0, 20 - wins)]).interval(20)
        assert ours == pytest.approx(tuple(theirs), abs=1e-12)


def test_many_rotations_get_the_interval_of_their_own_spread():
    scores = random.Random(1).choices([0, 0.5, 1], [1, 8, 2], k=20_000)
    theirs = stats.ttest_1samp(scores, 0).confidence_interval()
    ours = Scores.of((score, 1) for score in scores).interval(len(scores))
    assert ours == pytest.approx(tuple(theirs), abs=1e-4)


@pytest.mark.parametrize("rotations", [5, 20, 50])
def test_intervals_of_rotations_cover_the_truth_however_the_pairs_fall(rotations):
    """Exactly, by the multinomial's chances. Where the opening decides, most pairs are split."""
    ends = [
        (lost, split, rotations - lost - split)
        for lost in range(rotations + 1)
        for split in range(rotations + 1 - lost)
    ]
    found = [Scores.of(zip((0, 0.5, 1), end, strict=True)).interval(rotations) for end in ends]
    for odds in [(1, 2, 1), (1, 0, 1), (1, 18, 1), (0, 9, 1), (1, 4, 15), (0, 1, 4), (1, 0, 9)]:
        odds = [each / sum(odds) for each in odds]
        covers = [low <= odds[1] / 2 + odds[2] <= high for low, high in found]
        assert stats.multinomial(rotations, odds).pmf(ends) @ covers > 0.915


def table_of(bots, winners):
    """Return a table whose games, all different, had these winners."""
    table = RotationTable(bots)
    for number, winner in enumerate(winners):
        table.add((str(number),), {bot: float(bot == winner) for bot in bots})
    return table


def round_robin(elos, seats, games, rng, alike=1):
    """Return the totals and the tables. So many games in a row have the same winner."""
    totals, tables = [0] * len(elos), []
    for bots in combinations(range(len(elos)), seats):
        drawn = rng.choices(bots, shares(elos[bot] for bot in bots), k=games // alike)
        tables.append(table_of(bots, [winner for winner in drawn for _ in range(alike)]))
        for winner in drawn:
            totals[winner] += alike
    return totals, tables


def test_three_wins_in_four_are_191_elo():
    first, second = ratings([table_of((0, 1), [0, 0, 0, 1] * 25_000)])
    assert (first.elo, second.elo) == pytest.approx((95.42, -95.42), abs=0.01)


@pytest.mark.parametrize("seats", [2, 3])
def test_ratings_are_the_likeliest_that_scipy_finds(seats):
    totals, tables = round_robin([-200, -50, 0, 250], seats, 5000, random.Random(1))

    def surprise(logs):
        lost = sum(5000 * special.logsumexp(logs[list(table.bots)]) for table in tables)
        return (lost - logs @ totals) / 5000

    best = optimize.minimize(surprise, [0.0] * 4).x
    elos = (best - best.mean()) * 400 / log(10)
    assert [rating.elo for rating in ratings(tables)] == pytest.approx(elos, abs=0.1)


@pytest.mark.parametrize(("seats", "alike"), [(2, 1), (2, 2), (3, 3)])
def test_rating_intervals_cover_the_truth_though_a_rotation_is_one_result(seats, alike):
    rng, elos, covered = random.Random(1), [-200, -50, 0, 250], 0
    for _ in range(100):
        found = ratings(round_robin(elos, seats, 60, rng, alike)[1])
        covered += sum(
            r.interval[0] <= e <= r.interval[1] for r, e in zip(found, elos, strict=True)
        )
    assert 0.93 < covered / 400 < 0.99


@pytest.mark.parametrize("games", [0, 1, 20_000])
def test_a_clean_sweep_has_finite_ratings_in_order(games):
    tables = [table_of(bots, [bots[1]] * games) for bots in combinations(range(5), 2)]
    found = ratings(tables)
    elos = [rating.elo for rating in found]
    assert elos == pytest.approx(sorted(elos)) and max(elos) < 10_000
    assert (elos[4] > elos[3] + 1) == (games > 0)
    assert (found[4].interval[1], found[0].interval[0]) == (inf, -inf)
    assert all(rating.interval[0] <= rating.elo <= rating.interval[1] for rating in found)


@pytest.mark.parametrize("rotations", [1, 5, 500])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_sweeps_rating_has_no_upper_bound_and_the_lower_bound_of_its_score(seats, rotations):
    least = stats.binomtest(rotations, rotations).proportion_ci(method="wilson").low
    lead = 400 * log10((seats - 1) * least / (1 - least))
    winner, *losers = ratings([table_of(range(seats), [0] * seats * rotations)])
    assert winner.interval == pytest.approx((lead * (seats - 1) / seats, inf), abs=0.01)
    assert all(loser.interval[0] == -inf for loser in losers)


@pytest.mark.parametrize("winners", [[0] * 9 + [1], [0, 1] * 30, [0, 0, 1, 0, 1, 1, 0] * 9])
def test_the_ratings_of_two_bots_have_the_bounds_of_their_scores(winners):
    table = table_of((0, 1), winners)
    scores = Scores.of((each[0], times) for each, times in table.results())
    leads = [200 * log10(score / (1 - score)) for score in scores.interval(len(winners) / 2)]
    assert ratings([table])[0].interval == pytest.approx(leads, abs=0.01)


def test_a_bot_that_sweeps_the_anchors_takes_no_bound_from_them():
    tables = [table_of((0, 1), [0] * 20), table_of((0, 2), [0] * 20), table_of((1, 2), [1, 2] * 10)]
    sweeper, one, other = ratings(tables, anchors=[1, 2])
    assert 0 < sweeper.interval[0] < sweeper.interval[1] == inf
    assert -100 < one.interval[0] < 0 < other.interval[1] < 100


@pytest.mark.parametrize(("lead", "wrong"), [(0, "above"), (100, "below")])
@pytest.mark.parametrize(
    ("biases", "draw", "alike", "least"),
    [
        ((0, 0), 0, False, 0.025),
        ((0, 0), 0, True, 0.025),
        ((0, 0, 0), 0, False, 0.025),
        ((0.3, -0.3), 0, False, 0),
        ((0, 0), 0.4, False, 0),
    ],
    ids=["two", "alike", "three", "uneven", "draws"],
)
def test_the_sequential_test_errs_at_most_once_in_twenty(lead, wrong, biases, draw, least, alike):
    """If `alike`, the games of a rotation have the same luck, and so mostly the same result."""
    rng, seats, answers = random.Random(1), len(biases), []
    mean = shares([lead] + [0] * (seats - 1))[0]
    for _ in range(1500):
        test = SequentialTest(0, 100, seats)
        while not test.answer:
            lucks = [rng.random()] * seats if alike else [rng.random() for _ in biases]
            scores = [
                0.5 if luck < draw else luck < mean + bias + draw / 2
                for luck, bias in zip(lucks, biases, strict=True)
            ]
            test.add(sum(scores) / seats)
        answers.append(test.answer)
    assert least <= answers.count(wrong) / 1500 < 0.06  # 0.05, and the simulation's own error


def test_on_whole_wins_and_losses_the_test_is_walds():
    test, high = SequentialTest(0, 100, 2), shares([100, 0])[0]
    for score in [1, 0, 1, 1, 1, 0, 1]:
        test.add(score)
    assert test.evidence == pytest.approx(5 * log(high / 0.5) + 2 * log((1 - high) / 0.5))
