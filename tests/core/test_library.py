"""What outside programs may rely on."""

import copy
import pickle
import re
from importlib import import_module
from pathlib import Path

import pytest

import tablier

from support.playing import played, random_game

FIVE = ["ticgotac", "tricala", "trictrac", "trifecta", "turnstile"]
every_game = pytest.mark.parametrize("name", tablier.names())


def first_load():
    states, _moves = random_game(tablier.load("turnstile"), 1)
    return next(state for state in states if state.player >= 0)


def test_names_are_a_sorted_list_that_holds_the_five():
    assert tablier.names() == sorted(tablier.names())
    assert [name for name in tablier.names() if name in FIVE] == FIVE


def test_options_are_strings_or_plain_values_in_any_case():
    game = tablier.load("ticgotac", size=4, line="path")
    assert game == tablier.load("TicGoTac", SIZE="4", Line="PATH") != tablier.load("ticgotac")
    assert (game.options["size"], game.options["line"]) == (4, "path")


def test_options_hold_the_defaults_and_cannot_be_changed():
    game = tablier.load("ticgotac")
    game.options["size"] = 9
    assert game.options == {
        "size": 5,
        "board": "shared",
        "line": "straight",
        "supply": "auto",
        "tiebreak": "captures",
    }


@pytest.mark.parametrize(
    ("name", "seats", "actions", "chance_actions"),
    [
        ("ticgotac", 2, 50, 0),
        ("tricala", 2, 150, 0),
        ("trictrac", 2, 670, 21 + 30),
        ("trifecta", 3, 1621, 0),
        ("turnstile", 2, 521, 52),
    ],
)
def test_a_game_gives_its_sizes(name, seats, actions, chance_actions):
    game = tablier.load(name)
    assert (game.seats, game.actions, game.chance_actions) == (seats, actions, chance_actions)
    assert len(random_game(game, 1)[1]) <= game.max_length


def test_a_player_is_a_seat_or_chance_or_over():
    assert (tablier.CHANCE, tablier.OVER) == (-1, -2)
    assert tablier.load("ticgotac").start().player == 0
    assert tablier.load("trictrac").start().player == tablier.CHANCE


def test_chance_lists_its_outcomes_with_their_probabilities():
    state = tablier.load("trictrac").start().play("o52")
    odds = dict(state.chances())
    assert list(odds) == state.legal_moves()
    assert (len(odds), odds["65"], odds["33"]) == (21, 2 / 36, 1 / 36)
    assert state.play("65").chances() == []


def test_play_returns_a_new_state_and_reads_any_case():
    start = tablier.load("ticgotac").start()
    after = start.play("PB2")
    assert start.position == "...../...../...../...../..... d 10,10 10,10"
    assert after.position == "...../...../...../.P.../..... l 9,10 10,10"


def test_an_illegal_move_has_a_code_and_survives_a_pickle():
    with pytest.raises(tablier.IllegalMove) as caught:
        tablier.load("tricala").start().play("a1")
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (twin.code, str(twin)) == ("corner-in-setup", str(caught.value))


def test_play_and_parse_take_only_the_exact_text():
    state = played(tablier.load("trictrac").start(), "o52 65")
    assert "1-6.1-7" in state.legal_moves()
    for loose in ("1/6 1/7", "1-7.1-6", " 1-6.1-7"):
        with pytest.raises(tablier.IllegalMove):
            state.play(loose)
    with pytest.raises(tablier.InvalidPosition):
        state.game.parse(state.position + " ")


def test_views_and_seen_moves_mask_what_a_seat_cannot_know():
    state = first_load()
    mover, token = state.player, state.legal_moves()[0]
    assert (state.seen(token, mover), state.seen(token, 1 - mover)) == (token, "load:??")
    assert len({state.position, state.view(0), state.view(1), state.view(None)}) == 4


def test_with_nothing_hidden_the_view_is_the_position():
    state = tablier.load("ticgotac").start().play("pb2")
    assert state.view(0) == state.view(1) == state.position
    assert state.seen("pd4", 0) == "pd4"


def test_a_sample_agrees_with_the_view_and_follows_its_seed():
    state = first_load()
    one, same, other = (state.game.sample(state.view(0), 0, seed=seed) for seed in (1, 1, 2))
    assert one == same != other
    assert other.view(0) == state.view(0)
    assert other.observation(0) == state.observation(0)


@every_game
def test_the_outcome_is_none_until_the_end(name):
    game = tablier.load(name)
    *_, before, end = random_game(game, 2)[0]
    assert (before.winners, before.reason, before.scores) == (None, None, None)
    assert type(end.winners) is tuple and end.reason in game.reasons
    assert len(end.scores) == game.seats and sum(end.scores) == pytest.approx(1)
    assert all(end.scores[seat] == max(end.scores) for seat in end.winners)
    assert end.legal_moves() == []


def test_tokens_and_action_ids_convert_both_ways():
    state = tablier.load("ticgotac").start()
    assert (state.action("pb2"), state.move(6)) == (6, "pb2")
    with pytest.raises(tablier.IllegalMove):
        state.move(50)


def test_perft_counts_sequences_with_chance():
    assert [tablier.load("trictrac").start().perft(depth) for depth in range(3)] == [1, 30, 30 * 21]


@every_game
def test_states_are_values(name):
    game = tablier.load(name)
    state = game.start().play(game.start().legal_moves()[0])
    twins = [game.parse(state.position), pickle.loads(pickle.dumps(state)), copy.deepcopy(state)]
    assert {state, *twins, eval(repr(state))} == {state}
    assert state != game.start() and state != state.position
    state.legal_moves().clear()
    assert state.legal_moves()
    for field in ("player", "position", "winners", "anything"):
        with pytest.raises(AttributeError):
            setattr(state, field, 0)


def test_the_same_position_under_other_options_is_another_state():
    one, other = (tablier.load("ticgotac", line=line).start() for line in ("straight", "path"))
    assert one.position == other.position and one != other


def test_print_draws_the_board():
    assert " 2  .  (P)  .   .   ." in str(tablier.load("ticgotac").start().play("pb2"))


def test_errors_are_value_errors():
    assert issubclass(tablier.TablierError, ValueError)
    assert issubclass(tablier.IllegalMove, tablier.TablierError)
    assert issubclass(tablier.InvalidPosition, tablier.TablierError)


def test_a_bot_takes_a_spec_a_seed_and_a_history():
    state = tablier.load("ticgotac").start()
    bot = tablier.bot("Master:seconds=0.01,threads=2", seed=1)
    assert bot.choose(state, history=()) in state.legal_moves()


@pytest.mark.parametrize("module", ["tablier", "tablier.records"])
def test_what_is_exported_is_what_the_manual_promises(module):
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    rows = re.findall(rf"(?m)^\| `{re.escape(module)}` \|(.*?)\|", page)
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted(import_module(module).__all__)
