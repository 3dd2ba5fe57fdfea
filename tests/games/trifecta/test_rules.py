"""Trifecta's rules, one a test, where the shared cases leave a gap."""

from itertools import pairwise

import pytest

import tablier
from tablier.games.trifecta.rules import footprints

from support.cases import refusal_code
from support.playing import played, random_game

SIZES = ["classic", "grand", "imperial"]


def position(armies, gigas="h8.i8.i10 -", rest="0 0 -", **options):
    return tablier.load("trifecta", **options).parse(f"{armies} {gigas} {rest}")


def fields(state):
    return state.position.split(" ")


def census(army):
    """Return how many Fowl, Beasts and Bears an army's text holds."""
    lengths = [piece.count(".") for piece in army.split(",") if piece != "-"]
    return [lengths.count(dots) for dots in range(3)]


@pytest.mark.parametrize("size", SIZES)
def test_pieces_leave_only_by_a_rival_capture_which_resets_the_quiet_count(size):
    states, _ = random_game(tablier.load("trifecta", size=size), 3)
    assert [census(army) for army in fields(states[0])[:3]] == [[5, 1, 1]] * 3
    for before, after in pairwise(states[:-1]):
        old, new = ([census(army) for army in fields(state)[:3]] for state in (before, after))
        assert new[before.player] == old[before.player]
        assert all(new[seat][kind] <= old[seat][kind] for seat in range(3) for kind in range(3))
        assert int(fields(after)[6]) == (int(fields(before)[6]) + 1 if old == new else 0)


@pytest.mark.parametrize(
    ("token", "action"),
    [("d6-e8", 288), ("c3-c4.c5", 154), ("d3-d4.d5.e6", 277), ("b2=sight", 51)],
)
@pytest.mark.parametrize("size", SIZES)
def test_action_ids_do_not_depend_on_the_size(size, token, action):
    assert tablier.load("trifecta", size=size).start().action(token) == action


@pytest.mark.parametrize(("size", "count"), [("classic", 1621), ("imperial", 4501)])
def test_the_pass_is_the_last_action(size, count):
    state = position("b2=st* b1=sw,b3=sw e5=st", size=size)
    assert (state.game.actions, state.action("pass")) == (count, count - 1)


def test_a_pass_still_presses():
    state = position("b2=st* b1=sw,b3=sw,i16=st i2=st").play("pass")
    assert fields(state)[1] == "i16=st"


def test_a_piece_already_under_pressure_falls_to_a_move_elsewhere():
    state = position("b2=st,e5=st e6=sw,i16=st i2=st").play("b2-b1")
    assert fields(state)[1] == "i16=st"


def test_a_piece_that_leaves_no_longer_presses():
    state = position("e5=st e6=sw,i16=st i2=st").play("e5-e4")
    assert fields(state)[1] == "e6=sw,i16=st"


def test_a_piece_counts_once_however_many_edges_it_shares():
    state = position("b2=st,f5.f6.f7 g5.g6.g7,i16=st i2=st").play("b2-b1")
    assert fields(state)[1] == "g5.g6.g7,i16=st"


def test_the_unbound_gigas_contests_nothing():
    state = position("e7=sw f7=sw,i16=st i2=st", "f6.g6.g8 -").play("e7-f8")
    assert fields(state)[1] == "f7=sw,i16=st"


def test_a_commanded_gigas_contests():
    state = position("e7=sw f7=sw,i16=st i2=st", "f6.g6.g8 2").play("e7-f8")
    assert fields(state)[1] == "i16=st"


def test_its_commander_does_not_make_the_gigas_contested():
    state = position("e4=st,f5=si g9=sw i2=st", "f6.g6.g8 1").play("e4-e5")
    assert fields(state)[4] == "1"


def test_the_gigas_does_not_press_on_the_turn_it_is_taken():
    state = position("e4=st,f5=si g9=sw,i16=st i2=st", "f6.g6.g8 -", "0 7 -").play("e4-e5")
    assert fields(state)[1:7] == ["g9=sw,i16=st", "i2=st", "f6.g6.g8", "0", "1", "8"]


def test_a_gigas_seized_as_its_commander_falls_is_not_unbound():
    state = position("e4=st,f5=si,g9=sw e6=sw i2=st", "f6.g6.g8 1").play("e4-e5")
    assert (fields(state)[1], fields(state)[4], state.player) == ("-", "0", 2)


def test_a_capture_on_the_last_quiet_move_saves_the_game():
    state = position("e4=st e6=sw,i16=st i2=st", rest="0 149 -").play("e4-e5")
    assert state.player == 1


def test_the_last_faction_wins_even_at_the_quiet_limit():
    state = position("- e5=st -", rest="1 150 -")
    assert (state.winners, state.reason) == ((1,), "last-standing")


def test_a_bear_rotates_into_a_keep_only_through_a_clear_gate():
    assert "h13-i17" in position("h13.h14.i14 e5=st i2=st").legal_moves()
    assert refusal_code(position("h13.h14.i14 i16=st i2=st"), "h13-i17") == "keep-out-of-reach"


def test_no_piece_is_ever_in_reach_of_two_keeps():
    nearness = {ground // footprints.NEAR for size in footprints.GROUND for ground in size}
    assert max(seats.bit_count() for seats in nearness) == 1


def test_an_eliminated_factions_gate_is_a_plain_tile_even_when_arrival_wins():
    state = position("h15=st - i2=st", storm="arrival").play("h15-i16")
    assert (fields(state)[0], state.player) == ("i16=st", 2)


def test_a_conquest_changes_only_its_own_field():
    state = position("h15=si i16=st i2=st", rest="0 4 -")
    assert fields(state.play("h15-i17")) == [*fields(state)[:7], "h15-i17"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("e5=st i16=st i2=st h8.i8.i10 - 0 0", "eight fields"),
        ("j5=st i16=st i2=st h8.i8.i10 - 0 0 -", "tiles of this board"),
        ("e5 i16=st i2=st h8.i8.i10 - 0 0 -", "not a Fowl"),
        ("e5.e6=st i16=st i2=st h8.i8.i10 - 0 0 -", "not a Fowl"),
        ("f6.g6.g8 i16=st i2=st h8.i8.i10 - 0 0 -", "not a Fowl"),
        ("e5.e7 i16=st i2=st h8.i8.i10 - 0 0 -", "shape"),
        ("c1.c2,e5.e6 i16=st i2=st h8.i8.i10 - 0 0 -", "at most"),
        ("e1=st,e2=st,e3=st,e4=st,e5=st,e6=st i16=st i2=st h8.i8.i10 - 0 0 -", "at most"),
        ("e5=st - i2=st h8.i8.i10 1 0 0 -", "commander"),
        ("e5=st i16=st i2=st h8.i8.i10 - 0 151 -", "quiet count"),
        ("h15=si i16=st i2=st h8.i8.i10 - 0 150 h15-i17", "conquest"),
        ("h15=si i16=st i2=st h8.i8.i10 - 0 0 h15-h13", "conquest"),
    ],
)
def test_an_invalid_position_names_its_fault(text, cause):
    with pytest.raises(tablier.InvalidPosition, match=cause):
        tablier.load("trifecta").parse(text)


def test_an_observation_counts_seats_from_the_observer():
    state = played(tablier.load("trifecta").start(), "b2=sight")

    def tiles(seat, plane):
        numbers = state.observation(seat)[81 * plane : 81 * (plane + 1)]
        return [tile for tile, number in enumerate(numbers) if number]

    assert tiles(0, 2) == tiles(2, 9 + 2) == tiles(1, 18 + 2) == [1, 2, 3]
    assert tiles(0, 6) == [2]
    assert [tiles(seat, 7) for seat in range(3)] == [[0], [80], [64]]
    assert [len(tiles(seat, 8)) for seat in range(3)] == [0, 81, 0]
    assert tiles(0, 27) == [30, 41, 43]
