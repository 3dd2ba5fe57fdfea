"""The swap rule: after Red's first turn, Silver may take over Red's side."""

import pytest

import tablier
from tablier import IllegalMove, InvalidPosition
from tablier.bots.levels import LEVELS, LevelBot

from support.playing import played

GAME = tablier.load("tricala", swap="on")
SET_UP = "e5 f2 b1 c1 e1 f2 e3 d3 c3 f2 b2 e1 b2 d4 c2 c2 d4 e4"
FIRST_TURN = f"{SET_UP} c2-c3 s c3-d4"  # captures three stones in d4
OFFERED = played(GAME.start(), FIRST_TURN)


def test_a_swap_exchanges_stones_and_piles_and_gives_red_the_turn():
    assert OFFERED.position == "./r,rs/s,.,rs/.,.,r,./ss,.,r,s,r/.,rss,.,.,.,. s 3,0 0 - swap"
    swapped = "./s,rs/r,.,rs/.,.,s,./rr,.,s,r,s/.,rrs,.,.,.,. r 0,3 0 -"
    assert OFFERED.play("swap").position == swapped


def test_silver_may_sow_instead_as_if_there_were_no_swap():
    plain = played(tablier.load("tricala").start(), FIRST_TURN)
    assert OFFERED.legal_moves() == [*plain.legal_moves(), "swap"]
    assert OFFERED.play("e1-f1").position == plain.play("e1-f1").position


@pytest.mark.parametrize(
    "moves",
    [
        "e5 f2 b1",
        SET_UP,
        f"{SET_UP} c2-c3",
        f"{FIRST_TURN} swap",
        f"{FIRST_TURN} swap e1-f1",
        f"{FIRST_TURN} f2-f3",
        f"{FIRST_TURN} e1-f1 e5-f6",
    ],
)
def test_the_swap_is_offered_at_no_other_moment(moves):
    with pytest.raises(IllegalMove) as refusal:
        played(GAME.start(), moves).play("swap")
    assert refusal.value.code == "no-swap-now"


@pytest.mark.parametrize("options", [{}, {"swap": "on", "players": 3}])
def test_there_is_no_swap_by_default_or_with_three_players(options):
    with pytest.raises(IllegalMove) as refusal:
        tablier.load("tricala", **options).start().play("swap")
    assert refusal.value.code == "no-swap-rule"


def test_a_win_on_the_first_turn_stands():
    end = played(GAME.start(), "c1 b1 b2 d2 d2 d2 d4 d4 f5 d3 d3 d3 f3 f3 e1 e3 e3 e3 c1-b1")
    assert (end.winners, GAME.parse(end.position)) == ((0,), end)


@pytest.mark.parametrize(
    "position",
    [
        GAME.start().position.removesuffix(" swap"),
        OFFERED.play("swap").position + " swap",
        OFFERED.play("f2-f3").position + " swap",
        OFFERED.position.replace("3,0 0", "3,0 1"),
    ],
)
def test_a_position_ends_in_swap_only_while_the_swap_is_open(position):
    with pytest.raises(InvalidPosition, match="The word swap"):
        GAME.parse(position)


def test_the_swap_is_told_in_words():
    assert OFFERED.describe("swap", 0) == [
        "Silver swaps sides: the stones change colour, and the piles change hands."
    ]


@pytest.mark.parametrize(
    ("pits", "counts", "swaps"),
    [
        ("./.,./.,rr,r/.,r,rr,./.,.,rr,.,./.,.,.,.,ss,. ", "s 8,0 0", True),
        ("./.,./.,rrrrrrrr,s/.,s,ss,./.,ss,s,s,./.,.,.,.,.,. ", "s 2,0 0", False),
    ],
)
def test_a_bot_takes_the_better_side(pits, counts, swaps):
    state = GAME.parse(f"{pits}{counts} - swap")
    master = LevelBot(LEVELS["master"], 1, nodes=5000, tables=False)  # they take long to build
    assert (master.choose(state) == "swap") == swaps
