"""`random` and `mcts`."""

from collections import Counter
from threading import Event

import pytest

import tablier
from tablier.lab.speed import first_choice
from tablier.lab.tournament import Tournament

from support.playing import played, random_game

# Dark holds a1 to a3, and Light threatens d1.
WIN_IN_ONE = played(tablier.load("ticgotac", size=4).start(), "pa1 pd4 pa2 pd3 pa3 pd2")
every_game = pytest.mark.parametrize("name", tablier.names())


def test_random_plays_each_move_about_as_often():
    state, bot = tablier.load("tricala").start(), tablier.bot("random", seed=1)
    counts = Counter(bot.choose(state) for _ in range(1800))
    assert sorted(counts) == sorted(state.legal_moves())
    assert all(60 < count < 140 for count in counts.values())  # 100, give or take four deviations


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("spec", ["mcts", "mcts:simulations=2000,threads=2"])
def test_mcts_finds_a_win_in_one(spec, seed):
    assert WIN_IN_ONE.play(tablier.bot(spec, seed=seed).choose(WIN_IN_ONE)).winners == (0,)


@pytest.mark.parametrize("name", ["ticgotac", "tricala"])
def test_mcts_beats_random(name):
    match = Tournament(tablier.load(name), ("mcts:simulations=300", "random"), 1)
    assert sum(game.scores[0] for game in match.run(20, 1)) >= 16  # by luck, 6 times in 1,000


@every_game
def test_mcts_repeats_with_a_seed_on_two_threads(name):
    state = first_choice(tablier.load(name))

    def choices():
        bot = tablier.bot("mcts:simulations=60,threads=2", seed=5)
        return [bot.choose(state) for _ in range(5)]

    assert choices() == choices()


def test_mcts_plays_on_when_its_memory_is_full():
    bot = tablier.bot("mcts:simulations=100000,memory=1", seed=1)
    start = tablier.load("ticgotac", size=4).start()
    assert bot.choose(start) in start.legal_moves()
    assert WIN_IN_ONE.play(bot.choose(WIN_IN_ONE)).winners == (0,)


@every_game
@pytest.mark.parametrize("threads", [1, 2])
def test_mcts_answers_when_told_to_stop(name, threads):
    state, stop = first_choice(tablier.load(name)), Event()
    stop.set()
    bot = tablier.bot(f"mcts:seconds=1000000,threads={threads}", seed=1)
    assert bot.choose(state, stop=stop) in state.legal_moves()


@pytest.mark.parametrize("spec", ["random", "mcts"])
def test_a_bot_moves_only_for_a_seat(spec):
    with pytest.raises(tablier.TablierError, match="Chance is to act"):
        tablier.bot(spec).choose(tablier.load("trictrac").start())
    with pytest.raises(tablier.TablierError, match="over"):
        tablier.bot(spec).choose(random_game(tablier.load("ticgotac"), 1)[0][-1])
