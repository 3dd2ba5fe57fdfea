"""What every level promises, in every registered game. Budgets are in nodes, so all repeats."""

import random
import threading

import pytest

import tablier
from tablier.bots.levels import LEVELS
from tablier.lab.tournament import Tournament, TournamentTally
from tablier.search.endgames import files

from support.playing import any_options, label, random_game, some_states

GAMES = [*map(tablier.load, tablier.names()), tablier.load("tricala", players=3)]
OPEN = [game for game in GAMES if not (game.hidden or game.chance_actions)]
every_game = pytest.mark.parametrize("game", GAMES, ids=label)


@pytest.fixture(autouse=True)
def no_tables(monkeypatch):
    """The full endgame tables take too long to build here, and have tests of their own."""
    monkeypatch.setattr(files, "built", lambda *arguments: None)


def turns(game, count, seed=0):
    return [state for state in some_states(game, count, seed) if state.player >= 0]


def turn_ends(state):
    for token in state.legal_moves():
        after = state.play(token)
        yield from turn_ends(after) if after.player == state.player else [after]


def can_win(state):
    return any(end.winners == (state.player,) for end in turn_ends(state))


def is_safe(end, seat):
    return not can_win(end) if end.winners is None else not end.winners or seat in end.winners


def whole_turn(bot, state):
    seat = state.player
    while state.player == seat:
        state = state.play(bot.choose(state))
    return state


@pytest.mark.parametrize("name", tablier.names())
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_legal_moves_under_any_options_and_repeats(name, level):
    rng = random.Random(name + level)
    for state in turns(any_options(name, rng), 8):
        one, other = (tablier.bot(f"{level}:nodes=400", seed=3).choose(state) for _ in range(2))
        assert one == other
        assert one in state.legal_moves()


@every_game
@pytest.mark.parametrize("threads", [1, 2])
def test_every_legal_move_gets_a_winning_chance(game, threads):
    for state in turns(game, 8):
        chances = tablier.bot(f"master:nodes=1500,threads={threads}", seed=1).chances(state)
        assert sorted(chances) == sorted(state.legal_moves())
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert 0 <= min(chances.values()) <= max(chances.values()) <= 1


@every_game
def test_a_search_that_is_told_to_stop_still_answers(game):
    stop = threading.Event()
    stop.set()
    for state in turns(game, 4):
        bot = tablier.bot("master:seconds=100000,threads=2,memory=1")
        assert bot.choose(state, stop=stop) in state.legal_moves()


@pytest.mark.parametrize("game", OPEN, ids=label)
@pytest.mark.parametrize("level", ["club", "master"])
def test_a_sound_level_takes_a_win_and_allows_none_even_with_no_time(game, level):
    wins = dangers = 0
    for seed in range(10):
        states, _ = random_game(game, seed)
        for state in states[-5:-1]:
            seat, ends = state.player, list(turn_ends(state))
            if len(ends) > 120:
                continue
            end = whole_turn(tablier.bot(f"{level}:nodes=1", seed=seed), state)
            if can_win(state):
                wins += 1
                assert end.winners == (seat,)
            elif not is_safe(end, seat):
                assert not any(is_safe(other, seat) for other in ends)
            else:
                dangers += not is_safe(ends[0], seat)
    assert wins + dangers


@pytest.mark.parametrize("game", OPEN, ids=label)
def test_a_small_master_beats_random(game):
    tally, specs = TournamentTally("master"), ("master:nodes=300", *["random"] * (game.seats - 1))
    for played in Tournament(game, specs, 1).run(12, 1):
        tally.add(played, 0)
    assert tally.interval[0] > 1 / game.seats


def test_a_turn_that_goes_on_to_the_end_of_the_game_is_not_searched_whole():
    """Light has no pieces left, so all Dark's moves make one turn, and every way of it loses."""
    game = tablier.load("ticgotac", size=9)
    board = game.start().play("pa1").play("pb2").board()
    board.hands, board.captures = [[4, 4], [0, 0]], [0, 9]
    state = tablier.State(game, board)
    assert tablier.bot("master:nodes=100", seed=1).choose(state) in state.legal_moves()
