"""What is claimed, on made-up games whose truth we know."""

import random
from dataclasses import replace

import pytest

import tablier
from tablier.lab.playtest.analysis import openings
from tablier.lab.playtest.analysis.results import gathered
from tablier.lab.playtest.play.leads import Story
from tablier.lab.playtest.play.plan import Plan, first_moves
from tablier.lab.playtest.play.playing import Outcome
from tablier.lab.playtest.play.strengths import Strength
from tablier.lab.playtest.play.tally import GameTally, Score
from tablier.lab.playtest.play.variants import variants

from support.designing import EXAMPLES

GAME = str(EXAMPLES / "tic_tac_toe.py")
LENGTHS = range(5, 10)


def plan_of(compared, games, *sizes):
    judges = Strength("expert:nodes=9", games), Strength("master:nodes=36", -(-games // 2))
    return Plan(
        compared, judges[0].spec, games, *sizes, strengths=judges, confirming_games=judges[1].games
    )


def simulated(plan, seed, chance=lambda series, move: 0.5, draws=0.1):
    """Return the results of games in which the first seat wins with this chance, if either does."""
    rng, tallies = random.Random(seed), [GameTally(2) for _variant in plan.variants]
    for series in plan.series:
        moves = first_moves(plan.variants[series.variant])
        for number in range(series.games):
            move, first = moves[number % len(moves)], rng.random() < chance(series, None)
            if series.part == "openings":
                first = rng.random() < chance(series, move)
            winner = (number % 2 if series.part == "ladder" else 0) ^ (not first)
            winners = () if rng.random() < draws else (winner,)
            scores = (1.0 - winner, float(winner)) if winners else (0.5, 0.5)
            length = rng.choice(LENGTHS)
            outcome = Outcome((str(rng.random()),), scores, winners, "end", length, 1, 9, (0, move))
            tallies[series.variant].add(series, number, outcome)
    return gathered(plan, tallies)


def verdicts(results, topic):
    return [each.verdict for each in results.findings if each.topic == topic]


@pytest.fixture(scope="module")
def one():
    return variants([GAME], {})


@pytest.fixture(scope="module")
def three():
    return variants(["ticgotac"], {"size": "3"}, ["supply=4,5,6"])


def test_among_fair_variants_hardly_one_report_in_twenty_claims_anything(three):
    plan = plan_of(three, 60, 64, (0, 1, 2), 20)
    reports = [simulated(plan, seed) for seed in range(60)]
    assert sum(any(each.verdict == "found" for each in one.findings) for one in reports) <= 3
    # The intervals alone would often have: these are the very games that tempt.
    tempting = [one for one in reports if any(c.change.excludes(0) for c in one.changes)]
    assert len(tempting) > 3


def test_a_planted_bias_is_found_and_given_to_the_right_seat(one):
    for seed in range(10):
        (first, *_rest) = simulated(plan_of(one, 1000), seed, lambda *_: 0.4).findings
        assert (first.verdict, first.headline) == ("found", "O has an advantage.")


def test_many_fair_games_are_called_even(one):
    assert verdicts(simulated(plan_of(one, 4000), 1), "seats") == ["even"]


def test_too_few_games_say_how_many_would_do(one):
    first = simulated(plan_of(one, 40), 3, lambda *_: 0.58).findings[0]
    assert first.headline.startswith("Too few games to tell")
    assert f"About {first.games_needed:,} games" in first.detail
    score = simulated(plan_of(one, 40), 3, lambda *_: 0.58).variants[0].seats[0].score.value
    again = plan_of(one, first.games_needed)
    told = [verdicts(simulated(again, seed, lambda *_: score, 0), "seats") for seed in range(20)]
    assert told.count(["unsure"]) <= 8


def test_a_variant_that_matters_is_told_from_one_that_does_not(three):
    results = simulated(
        plan_of(three, 4000), 1, lambda series, move: 0.5 if series.variant == 2 else 0.7
    )
    assert verdicts(results, "variants") == ["even", "found"]
    assert results.findings[0].headline == "The fairest is supply=6."


def test_where_no_variant_is_fair_that_comes_first(three):
    first = simulated(plan_of(three, 100), 1, lambda *_: 0.95).findings[0]
    assert (first.verdict, first.headline) == (
        "found",
        "Every variant is uneven, by over 5 points.",
    )


@pytest.mark.parametrize(
    ("first_wins", "comebacks", "early", "misjudged"),
    [(100, 40, 0, False), (100, 150, 0, True), (200, 0, 200, False), (200, 0, 0, True)],
)
def test_a_judge_of_the_lead_is_held_to_the_results(one, first_wins, comebacks, early, misjudged):
    plan, tally = plan_of(one, 200), GameTally(2)
    for number in range(200):
        winner, story = int(number >= first_wins), Story(1, number < comebacks, number >= early)
        game = Outcome((str(number),), (1 - winner, winner), (winner,), "end", 9, 1, 9, None)
        tally.add(plan.series[0], number, replace(game, story=story))
        tally.add(plan.series[1], number, game)
    results = gathered(plan, [tally])
    (lead,) = [each for each in results.findings if each.topic == "lead"]
    assert ("misjudge" in lead.headline) == misjudged
    figures = results.variants[0].lead
    given = [figures.changes, figures.comebacks, figures.decided, figures.decided_by]
    assert [*map(bool, given), "%" in lead.detail] == [not misjudged] * 5


def test_among_many_draws_a_few_more_one_sided_wins_would_tell(one):
    first = simulated(plan_of(one, 50), 1, lambda *_: 1, draws=0.93).findings[0]
    assert first.verdict == "unsure"
    again = plan_of(one, first.games_needed)
    assert again.games < 300
    assert verdicts(simulated(again, 1, lambda *_: 1, draws=0.93), "seats") == ["found"]


def test_two_games_each_show_no_difference(three):
    for seed in range(30):
        assert verdicts(simulated(plan_of(three, 2), seed), "variants") == ["unsure"] * 2


def test_a_planted_opening_and_a_planted_skill_are_found(one):
    def chance(series, move):
        return 0.8 if move == "b2" or (series.part, series.rung) == ("ladder", 1) else 0.5

    results = simulated(plan_of(one, 10, 1800, (0, 10, 100), 150), 1, chance)
    moves = results.variants[0].openings.moves
    assert [(each.move, each.stands_out) for each in moves if each.stands_out] == [("b2", "better")]
    assert "Thinking surely pays at 1 of the 2 steps." in [f.headline for f in results.findings]


def test_the_best_of_fifty_equal_openings_is_not_believed():
    rng, claimed, raw, estimated = random.Random(1), 0, 0, 0
    for _trial in range(40):
        scores = {str(n): Score(sum(rng.choices([0, 1], k=20)), 20) for n in range(50)}
        moves = openings.ranked(scores, {}, 0.05, controlled=True).moves
        claimed += any(each.stands_out for each in moves)
        raw, estimated = raw + moves[0].score.value, estimated + moves[0].estimate
    assert claimed <= 2
    assert raw / 40 > 0.7
    assert estimated / 40 < 0.53


def test_mirror_images_are_one_opening():
    start = tablier.load("ticgotac", size=3).start()
    alike = openings.mirror_images(start, start.legal_moves())
    corners = {kind + square for kind in "pb" for square in ("a1", "a3", "c1", "c3")}
    found = [{first, *others} for first, others in alike.items()]
    assert sorted(found, key=corners.__ne__) == [corners, {*start.legal_moves()} - corners]
