"""Which seat is named, on made-up games at two strengths."""

import random
from dataclasses import replace

import pytest

from tablier.lab.playtest.analysis.results import gathered
from tablier.lab.playtest.analysis.seats import Contest, sides_of
from tablier.lab.playtest.play.plan import Plan
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.proving import Proved
from tablier.lab.playtest.play.strengths import Strength
from tablier.lab.playtest.play.tally import GameTally
from tablier.lab.playtest.play.variants import variants

from support.designing import EXAMPLES, SOLVED

JUDGES = Strength("expert:nodes=9", 200), Strength("master:nodes=36", 100)
SKILL = "Who is ahead depends on skill."


def plan_of(name=EXAMPLES / "tic_tac_toe.py", vary=(), weak=None, **options):
    strengths = (Strength(weak, 200), *JUDGES) if weak else JUDGES
    compared = variants([str(name)], options, vary)
    return Plan(compared, strengths[0].spec, 200, strengths=strengths, confirming_games=100)


def game(winners, seats=2, line=None):
    """With no `line`, it is unlike any other."""
    scores = tuple((seat in winners) / len(winners) for seat in range(seats))
    return Outcome((line or str(random.random()),), scores, winners, "end", 1, 1, 2, None)


def tally_of(plan, *shares, at=0, challenged=None):
    """At each strength, the first of two seats wins that share of the games."""
    tally = GameTally(2)
    series = [*plan.by_strength(at), *[plan.challenge(at, [1])] * (challenged is not None)]
    for each, share in zip(series, [*shares, challenged], strict=False):
        for number in range(each.games):
            tally.add(each, number, game((int(number >= share * each.games),)))
    return tally


def told(plan, tally):
    results = gathered(plan, [tally])
    return results.variants[0].favoured, results.findings[0].headline


@pytest.mark.parametrize(
    ("usual", "strongest", "favoured", "headline"),
    [
        (0.7, 0.7, [0], "X has an advantage."),
        (0.3, 0.1, [1], "O has an advantage."),
        (0.3, 0.7, [], SKILL),
        (0.2, 0.5, [], SKILL),
        (0.5, 0.9, [], SKILL),
        (0.6, 0.55, [], "Too few games to tell whether the seats are even."),
    ],
)
def test_a_seat_is_named_only_where_the_strongest_agree(usual, strongest, favoured, headline):
    plan = plan_of()
    assert told(plan, tally_of(plan, usual, strongest)) == (favoured, headline)


@pytest.mark.parametrize(("challenged", "favoured"), [(0.6, [0]), (0.5, []), (0.1, [])])
def test_an_advantage_must_outlast_a_stronger_rival(challenged, favoured):
    plan = plan_of()
    assert Contest(plan, 0, tally_of(plan, 0.8, 0.8)).challengers() == [1]
    assert told(plan, tally_of(plan, 0.8, 0.8, challenged=challenged))[0] == favoured


@pytest.mark.parametrize(
    ("bot", "shares", "favoured"),
    [
        ("random", (0.1, 0.5, 0.5), []),
        ("random", (0.1, 0.8, 0.8), [0]),
        ("novice", (0.9, 0.5, 0.5), []),
        ("master:seconds=9", (0.1, 0.8, 0.8), []),
    ],
)
def test_a_bot_of_unknown_strength_can_veto_a_seat_but_not_name_one(bot, shares, favoured):
    plan = plan_of(weak=bot)
    assert told(plan, tally_of(plan, *shares))[0] == favoured


@pytest.mark.parametrize(
    ("winners", "headline"), [((0,), "X wins by force."), ((), "Best play is a draw.")]
)
def test_a_proof_outranks_every_bot(winners, headline):
    plan = plan_of()
    tally = tally_of(plan, 0, 0)
    tally.proof = Proved(winners, "b2", 9)
    assert told(plan, tally) == (list(winners), headline)


@pytest.mark.parametrize(("share", "favoured"), [(0.5, []), (0.68, []), (0.9, [0])])
def test_with_secrets_only_a_gap_that_no_bluff_would_close_is_claimed(share, favoured):
    plan = plan_of(SOLVED / "kuhn.py")
    results = gathered(plan, [tally_of(plan, share, share)])
    assert results.variants[0].favoured == favoured
    assert results.findings[0].verdict == ("found" if favoured else "note")


@pytest.mark.parametrize(("name", "unused"), [("kuhn.py", []), ("nim.py", ["fold"])])
def test_a_move_that_bots_shun_is_called_idle_only_with_no_secrets(name, unused):
    plan, tally = plan_of(SOLVED / name), GameTally(2)
    for series in plan.by_strength(0):
        for number in range(series.games):
            tally.add(series, number, replace(game((number % 2,)), offered=("fold",)))
    results = gathered(plan, [tally])
    assert [use.move for use in results.variants[0].unused] == unused
    assert any("never mattered" in each.text for each in results.findings) == bool(unused)


def test_one_game_played_many_times_names_no_seat():
    plan, tally = plan_of(), GameTally(2)
    for series in plan.by_strength(0):
        for number in range(series.games):
            tally.add(
                series, number, game((1,), line="same") if number % 5 else game((number % 2,))
            )
    results = gathered(plan, [tally])
    (found,) = results.variants
    assert (found.seat_wins, found.counted, found.favoured) == ([20, 180], 41, [])
    assert found.seats[1].score.count == found.length.count == 41


@pytest.mark.parametrize("seats", [2, 3])
def test_fair_seats_are_seldom_called_uneven(seats):
    plan, rng, leaning = plan_of(EXAMPLES / "pig.py", seats=str(seats)), random.Random(seats), 0
    for _trial in range(400):
        tally = GameTally(seats)
        for winner in rng.choices(range(seats), k=200):
            tally.main.played[(winner,)] += 1
        tally.main.counted = tally.main.played
        leaning += Contest(plan, 0, tally).leans
    assert 0 < leaning <= 12  # 8 are allowed for, and luck may add a few


@pytest.mark.parametrize(
    ("results", "sides"),
    [
        ([(0, 2), ()], [(0, 2), (1, 3)]),
        ([(0,), (1, 2, 3)], [(0,), (1, 2, 3)]),
        ([(0,), (0, 1)], [(0,), (1,), (2,), (3,)]),
        ([(0, 1, 2, 3), ()], [(0, 1, 2, 3)]),
        ([()], [(0,), (1,), (2,), (3,)]),
    ],
)
def test_seats_that_always_win_together_are_a_side(results, sides):
    assert sides_of(results, 4) == sides


def test_one_against_two_is_even_when_each_side_wins_half():
    plan, tally = plan_of(EXAMPLES / "pig.py", seats="3"), GameTally(3)
    for series in plan.by_strength(0):
        for number in range(series.games):
            tally.add(series, number, game([(0,), (1, 2)][number % 2], 3))
    assert told(plan, tally)[0] == []


def test_the_fairest_variant_must_be_so_for_the_strongest_bot_too():
    plan = plan_of(EXAMPLES / "pig.py", ["target=20,30"])
    for strongest, verdict in (((0.8, 0.5), "found"), ((0.5, 0.8), "depends")):
        tallies = [tally_of(plan, (0.9, 0.5)[at], strongest[at], at=at) for at in (0, 1)]
        first = gathered(plan, tallies).findings[0]
        assert (first.topic, first.verdict) == ("fairest", verdict)
