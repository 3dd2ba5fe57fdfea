"""How the levels play Trictrac: plain plays, hold or go, and marking by hand."""

import pytest

import tablier
from tablier.bots.levels import LEVELS
from tablier.core.rng import Rng
from tablier.games.trictrac.rules.board import declared

FRESH_JAN = "1:1,3:1,5:1,7:2,8:2,9:2,10:2,11:2,12:2"
SPENT_JAN = "8:1,9:1,10:3,11:4,12:6"
MANY_WAYS = (
    "1:1,4:1,5:1,7:3,8:2,9:2,10:2,11:1,12:2 1:2,2:1,3:1,4:1,5:1,7:1,8:1,9:2,10:2,11:1,12:2"
    " 0:10 0:4b 0 mark 64 33 0"
)
strong = pytest.mark.parametrize("spec", ["expert", "master:nodes=5000"])


def choice(spec, position, **options):
    return tablier.bot(spec, seed=1).choose(tablier.load("trictrac", **options).parse(position))


def judge(game):
    strategy = game.strategy()
    return strategy.evaluation(strategy.weights())


def white_chance(position, **options):
    game = tablier.load("trictrac", **options)
    return judge(game).chances(game.read(position))[0]


def test_master_takes_the_coin():
    position = "1:11,6:1,7:1,9:2 1:11,8:2,10:2 0:0 0:0 0 play 65 33 0"
    assert choice("master:nodes=5000", position) == "6-12.7-12"


@strong
def test_the_only_blot_is_covered_when_a_hit_would_lose_the_match(spec):
    position = "1:8,8:2,9:2,11:1,12:2 1:5,8:2,9:2,10:2,11:2,12:2 0:0 0:10b 0 play 64 33 0"
    assert choice(spec, position, holes=1) == "1-11"


@strong
def test_a_fresh_grand_jan_is_held_against_a_spent_one(spec):
    assert choice(spec, f"{FRESH_JAN} {SPENT_JAN} 1:2b 0:0 0 choose 21 33 0") == "hold"


@strong
def test_a_spent_grand_jan_goes_against_a_fresh_one(spec):
    assert choice(spec, f"{SPENT_JAN} {FRESH_JAN} 1:2b 0:0 0 choose 21 33 0") == "go"


@strong
def test_a_gift_that_would_lose_the_match_is_not_paid(spec):
    checkers = "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2"
    assert choice(spec, f"{checkers} 2:0 10:0 0 choose 66 33 0") == "go"


def test_the_seats_are_judged_alike():
    one = white_chance(f"{FRESH_JAN} {SPENT_JAN} 3:4 5:6b 0 roll - 33 0")
    other = white_chance(f"{SPENT_JAN} {FRESH_JAN} 5:6b 3:4 1 roll - 33 0")
    assert one + other == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("holes", [3, 7, 12])
def test_each_hole_raises_the_chance(holes):
    chances = [
        white_chance(f"1:15 1:15 {won}:0 1:0 0 roll - 00 0", holes=holes) for won in range(holes)
    ]
    assert chances == sorted(set(chances))
    assert 0.5 < chances[1] < 0.6


def test_miscounts_miss_a_way_or_an_item_or_are_a_little_out():
    game = tablier.load("trictrac", marking="manual")
    board, evaluation = game.read(MANY_WAYS), judge(game)
    (move,) = evaluation.worthwhile(board)
    assert declared(move) == 38
    assert {declared(slip) for slip in evaluation.miscounts(board, move)} == {26, 32, 34, 36, 40}


@pytest.mark.parametrize("level", LEVELS)
def test_only_the_lower_levels_miscount_in_a_match_marked_by_hand(level):
    game = tablier.load("trictrac", marking="manual", opening="keep", contre="on", exit="strict")
    bot, dice = tablier.bot(f"{level}:nodes=300", seed=1), Rng(1)
    state, errors = game.start(), []
    while state.winners is None:
        board, phase = state.board(), state.position.split()[5]
        rolling = phase in ("open", "roll")
        token = game.token(board, board.random_action(dice)) if rolling else bot.choose(state)
        if phase in ("mark", "claim"):
            errors.append(token != f"mark:{board.gain if phase == 'mark' else board.due}")
        state = state.play(token)
    assert sum(errors) <= LEVELS[level].miscounts * len(errors)
    assert any(errors) or level not in ("novice", "casual")
