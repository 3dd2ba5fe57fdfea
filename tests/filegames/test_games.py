"""A game in one file works like any other."""

import pickle
import subprocess
import sys
from collections import Counter

import pytest

import tablier
from tablier.core.rng import Rng
from tablier.filegames.rules import caller
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.designing import EXAMPLES, stones
from support.playing import played, random_game

NOUGHTS = tablier.load(EXAMPLES / "tic_tac_toe.py")
PIG = tablier.load(str(EXAMPLES / "pig.py"), target=20, seats="3")


def test_tic_tac_toe_has_its_known_counts_and_is_a_draw():
    counts = [NOUGHTS.start().perft(depth) for depth in range(1, 10)]
    assert counts == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert solve(NOUGHTS.start(), Budget(10**6), 10**7).value == "draw"


def test_an_ending_has_its_winner_and_reason():
    end = played(NOUGHTS.start(), "a1 a2 B1 b2 c1")
    assert (end.player, end.winners, end.reason) == (tablier.OVER, (0,), "three-in-a-row")
    assert NOUGHTS.verdict(end.board()) == "X wins. Reason: three in a row."
    assert NOUGHTS.parse(end.position).winners == (0,)


def test_pig_has_chance_three_seats_and_options():
    assert (PIG.name, PIG.seats, PIG.options) == ("pig", 3, {"seats": 3, "target": 20})
    assert played(PIG.start(), "roll").chances() == [(face, 1 / 6) for face in "123456"]
    state = played(PIG.start(), "roll 5 hold roll 6 roll 1 roll 4")
    assert state.position == "player=2 scores=[5,0,0] pot=4 roller=2"
    assert played(state, "roll 6 roll 6 roll 4").winners == (2,)


@pytest.mark.parametrize(
    "outcomes",
    ['["1", "2", "2"]', '{"1": 5, "2": 10, "3": 0}', '{"1": 1 / 3, "2": 2 / 3}'],
)
def test_chance_is_weighted_by_repeats_counts_or_probabilities(tmp_path, outcomes):
    more = f"""
    def start(self):
        self.left, self.player = 7, tablier.CHANCE
    def chances(self):
        return {outcomes}
    def play(self, move):
        self.finish()
    """
    state, rng = tablier.load(stones(tmp_path, more)).start(), Rng(1)
    assert state.chances() == [("1", 1 / 3), ("2", 2 / 3)]
    drawn = Counter(state.move(state.board().random_action(rng)) for _ in range(3000))
    assert 900 < drawn["1"] < 1100


@pytest.mark.parametrize("spec", ["mcts", "club", "expert", "master:nodes=300,threads=2"])
def test_bots_block_a_row_of_two(spec):
    assert tablier.bot(spec, seed=1).choose(played(NOUGHTS.start(), "a1 b2 b1")) == "c1"


def test_an_evaluation_makes_a_level_hold_a_large_pot_and_roll_a_small_one():
    game, bot = tablier.load(EXAMPLES / "pig.py"), tablier.bot("expert", seed=1)
    pots = [game.parse(f"player=0 scores=[0,0] pot={pot} roller=0") for pot in (8, 35)]
    assert [bot.choose(state) for state in pots] == ["roll", "hold"]


def test_a_pickle_carries_the_text_of_the_file_and_not_its_folder(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    path = stones(tmp_path)
    state = tablier.load(path).start().play("2")
    data = pickle.dumps(state)
    assert data == pickle.dumps(tablier.load(stones(tmp_path / "elsewhere")).start().play("2"))
    assert data != pickle.dumps(tablier.load(stones(tmp_path, "# edited")).start().play("2"))
    assert pickle.loads(data) == state
    path.unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play('1').position)"
    answer = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert answer.stdout.strip() == b"player=0 left=4"


def test_a_full_cache_is_emptied_and_changes_no_move(monkeypatch):
    def moves():
        NOUGHTS.caller.forget()
        game, bot = NOUGHTS, tablier.bot("club", seed=2)
        return random_game(game, 0, lambda state, rng: bot.choose(state))[1], {*game.caller._nodes}

    roomy, many = moves()
    monkeypatch.setattr(caller, "CACHE_BYTES", 20_000)
    cramped, few = moves()
    assert cramped == roomy
    assert len(few) < 40 < 1000 < len(many)
