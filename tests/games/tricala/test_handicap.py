"""The handicap: red stones that start in Silver's pile."""

import pytest

import tablier
from tablier import InvalidPosition

from support.playing import played, random_game

GAME = tablier.load("tricala", handicap=2)


@pytest.mark.parametrize(
    ("options", "placers", "piles"),
    [
        ({"handicap": 1}, "00 111 000 111 000 111", "0,1"),
        ({"handicap": 2}, "0 111 000 111 000 111", "0,2"),
        ({"handicap": 3}, "111 000 111 000 111", "0,3"),
        ({"handicap": 3, "stones": 3}, "00 111", "0,1"),
        ({"handicap": 1, "stones": 3, "players": 3}, "000 111 222", "0,0,0"),
    ],
)
def test_the_given_stones_count_as_the_first_that_red_places(options, placers, piles):
    game, seats = tablier.load("tricala", **options), placers.replace(" ", "")
    states = random_game(game, 1)[0][: len(seats) + 1]
    assert "".join(str(state.player) for state in states[:-1]) == seats
    assert states[-1].position.endswith(f" r {piles} 0 -") and "-" in states[-1].legal_moves()[0]
    assert [game.parse(state.position) for state in states] == states


def test_the_given_stones_count_toward_silvers_win():
    set_up = "f2 c2 c2 b1 c2 c2 c2 c2 e5 e5 f5 f4 f3 e5 e5 e5"
    end = played(GAME.start(), f"{set_up} f2-e1 b1-c2")  # takes six stones, and the one that falls
    assert (end.winners, end.reason, end.position.split()[2]) == ((1,), "captures", "0,9")


def test_a_set_up_must_hold_the_handicap():
    with pytest.raises(InvalidPosition, match="Silver's pile is the handicap: 2"):
        GAME.parse(tablier.load("tricala").start().position)


def test_red_is_told_how_many_stones_are_left_to_place():
    assert "7 to place" in str(GAME.start())
