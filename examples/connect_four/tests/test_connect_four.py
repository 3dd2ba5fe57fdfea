"""Connect Four's rules, through Tablier's public interface."""

import pytest

import tablier

GAME = tablier.load("connect_four")
EMPTY_ROW = "......./"


def played(moves):
    state = GAME.start()
    for token in moves:
        state = state.play(token)
    return state


def test_perft_gives_the_known_counts():
    counts = [GAME.start().perft(depth) for depth in range(1, 9)]
    assert counts == [7, 49, 343, 2401, 16807, 117649, 823536, 5673234]


def test_seat_0_starts_in_any_of_seven_columns():
    assert (GAME.start().player, GAME.start().legal_moves()) == (0, list("1234567"))


def test_a_disc_falls_to_the_lowest_empty_cell():
    assert played("443").position == 4 * EMPTY_ROW + "...y.../..rr..."


@pytest.mark.parametrize(
    ("moves", "winner"),
    [("1212121", 0), ("4455667", 0), ("12233434474", 0), ("76655454414", 0), ("17172737", 1)],
    ids=["upright", "across", "rising", "falling", "yellow"],
)
def test_four_in_a_line_win(moves, winner):
    assert (played(moves).winners, played(moves).reason) == ((winner,), "four-in-a-row")


def test_a_line_does_not_run_from_the_top_of_one_column_into_the_next():
    assert GAME.parse("r....../r....../y....../r....../yr...../yr....y").winners is None


def test_a_full_grid_is_a_draw():
    state = GAME.parse("yryryr./yryryry/ryryryr/ryryryr/yryryry/ryryryr").play("7")
    assert (state.winners, state.reason) == ((), "full-grid")


@pytest.mark.parametrize(
    ("moves", "token", "code"),
    [("111111", "1", "column-full"), ("", "8", "unknown-move"), ("1212121", "3", "game-over")],
)
def test_a_refusal_names_its_cause(moves, token, code):
    with pytest.raises(tablier.IllegalMove) as caught:
        played(moves).play(token)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("bottom_rows", "cause"),
    [
        (".......", "six rows"),
        ("r....../.......", "empty cell"),
        ("......./y......", "as many discs"),
        ("yyy..../rrrr..y", "after four"),
    ],
)
def test_an_impossible_position_is_refused(bottom_rows, cause):
    with pytest.raises(tablier.InvalidPosition, match=cause):
        GAME.parse(4 * EMPTY_ROW + bottom_rows)


def test_an_observation_is_from_the_seats_own_side():
    red, yellow = (played("2").observation(seat) for seat in (0, 1))
    assert [index for index, value in enumerate(red) if value] == [1]
    assert [index for index, value in enumerate(yellow) if value] == [43, *range(84, 126)]


def test_mcts_blocks_a_line_of_three():
    assert tablier.bot("mcts", seed=1).choose(played("51525")) == "5"
