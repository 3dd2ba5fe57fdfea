"""Our intervals, against SciPy's and against what they promise."""

import random

import pytest
from scipy import stats

from tablier.lab import intervals
from tablier.lab.intervals import Moments, difference, games_needed, quantile, share


def moments(values):
    found = Moments()
    for value in values:
        found.add(value)
    return found


@pytest.mark.parametrize("alpha", [0.05, 1e-5])
@pytest.mark.parametrize(
    ("wins", "games"), [(0, 1), (1, 1), (0, 40), (3, 7), (39, 40), (585, 1000), (2, 10**6)]
)
def test_a_share_has_scipys_exact_interval(wins, games, alpha):
    expected = stats.binomtest(wins, games).proportion_ci(1 - alpha, "exact")
    found = share(wins, games, alpha)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize("count", [2, 3, 30, 20_000])
def test_a_mean_has_scipys_interval(count):
    rng = random.Random(count)
    values = [1000 + rng.expovariate(0.2) for _ in range(count)]
    found = moments(values).figure()
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), rel=1e-8)


def test_one_number_has_no_interval():
    assert moments([7]).figure() is None


@pytest.mark.parametrize("chance", [0.01, 0.2, 0.5])
@pytest.mark.parametrize("games", [5, 60])
def test_a_share_keeps_its_promise_however_few_the_games(games, chance):
    missed = [wins for wins in range(games + 1) if share(wins, games).excludes(chance)]
    assert stats.binom.pmf(missed, games, chance).sum() <= 0.05


def test_a_score_with_draws_is_covered():
    rng = random.Random(1)
    totals = [sum(rng.choices([1, 0.5, 0], [0.5, 0.2, 0.3], k=50)) for _ in range(600)]
    assert sum(share(total, 50).excludes(0.6) for total in totals) <= 0.05 * 600


def test_a_skewed_mean_and_a_difference_are_covered_about_95_times_in_100():
    rng, trials = random.Random(2), 600

    def length():
        return moments(rng.gammavariate(3, 10) for _ in range(100)).figure()

    pairs = [(length(), length()) for _ in range(trials)]
    assert 15 <= sum(one.excludes(30) for one, _other in pairs) <= 45
    assert 15 <= sum(difference(*pair).excludes(0) for pair in pairs) <= 45


def test_the_advised_games_show_the_gap_four_times_in_five():
    games = games_needed(0.05, 0.25, intervals.ALPHA)
    least = next(wins for wins in range(games // 2, games) if share(wins, games).low > 0.5)
    assert stats.binom.sf(least - 1, games, 0.55) == pytest.approx(0.8, abs=0.03)


def test_the_median_of_counts():
    assert quantile({9: 2, 5: 2, 7: 1}, 0.5) == 7
