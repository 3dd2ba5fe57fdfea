import math
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import tablier
from tablier.adapters import openspiel

from support.adapting import all_games, rewards, short_games
from support.playing import label, random_game, random_token
from support.twins import twins

pyspiel = pytest.importorskip("pyspiel")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")

OPEN = [game for game in short_games() if not game.hidden]
HIDDEN = [game for game in short_games() if game.hidden]


def loaded(game):
    """Register the game at its defaults, and ask OpenSpiel for it with its options."""
    default = type(game)()
    (name,) = openspiel.register(default)
    changed = [f"{key}={value}" for key, value in game.options.items() - default.options.items()]
    return pyspiel.load_game(f"{name}({','.join(changed)})")


def after(game, moves):
    state = loaded(game).new_initial_state()
    for token in moves:
        state.apply_action(state.string_to_action(token))
    return state


def finish(state, choose):
    rng = random.Random(1)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(choose(state))
    return state


def follow(game, moves):
    state, theirs, rng = game.start(), loaded(game).new_initial_state(), random.Random(1)
    for _ in range(moves):
        assert theirs.current_player() == (-4 if state.player == tablier.OVER else state.player)
        assert theirs.returns() == pytest.approx(rewards(state))
        assert [*map(theirs.action_to_string, theirs.legal_actions())] == state.legal_moves()
        assert theirs.chance_outcomes() == [(state.action(t), odds) for t, odds in state.chances()]
        seat = rng.randrange(game.seats)
        assert theirs.observation_string(seat) == state.view(seat)
        assert tuple(theirs.observation_tensor(seat)) == pytest.approx(state.observation(seat))
        if state.player == tablier.OVER:
            break
        token = random_token(state, rng)
        theirs.apply_action(state.action(token))
        state = state.play(token)
    assert str(theirs) == state.position
    return theirs


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_openspiel_accepts_it(game):
    pyspiel.random_sim_test(loaded(game), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_a_whole_game_agrees_with_the_library(game):
    assert follow(game, 1000).is_terminal()


@pytest.mark.parametrize("game", all_games(), ids=label)
def test_every_option_agrees_with_the_library(game):
    theirs = follow(game, 3).get_game()
    assert pyspiel.load_game(str(theirs)).game == game
    assert theirs.observation_tensor_shape() == list(game.observation_shape)
    assert (theirs.num_players(), theirs.num_distinct_actions()) == (game.seats, game.actions)


def test_the_installed_games_are_registered_with_their_rules_version():
    assert openspiel.register() == [f"tablier_{name}" for name in tablier.names()]
    assert "rules v1" in pyspiel.load_game("tablier_trifecta(size=grand)").get_type().long_name
    assert pyspiel.load_game("tablier_ticgotac(supply=-1)").game.options["supply"] == "auto"
    with pytest.raises(tablier.TablierError, match="size cannot be 2"):
        pyspiel.load_game("tablier_ticgotac(size=2)")


@pytest.mark.parametrize("game", OPEN, ids=label)
def test_its_own_searches_play_an_open_game(game):
    theirs, rng = loaded(game), np.random.RandomState(1)
    python = mcts.MCTSBot(theirs, 2, 2, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    compiled = pyspiel.MCTSBot(
        theirs, pyspiel.RandomRolloutEvaluator(1, 1), 2, 3, 10, False, 1, False
    )
    searches = [python.step, lambda state: compiled.mcts_search(state).best_child().action]

    def choose(state):
        return searches.pop()(state) if searches else rng.choice(state.legal_actions())

    assert sum(finish(theirs.new_initial_state(), choose).returns()) == pytest.approx(0)
    assert not searches


@pytest.mark.parametrize("game", HIDDEN, ids=label)
def test_its_is_mcts_plays_a_hidden_game(game):
    theirs, rng = loaded(game), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(theirs, mcts.RandomRolloutEvaluator(1, rng), 2, 3, random_state=rng)
    assert sum(finish(theirs.new_initial_state(), bot.step).returns()) == 0


@pytest.mark.parametrize("seat", [0, 1])
def test_twin_deals_give_a_seat_the_same_knowledge_and_the_same_samples(seat):
    game = tablier.load("turnstile", rounds=3)
    one, other = (after(game, moves) for moves in twins(seat, seed=3, share=0.6))
    for ask in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(one, ask)(seat) == getattr(other, ask)(seat)
        assert getattr(one, ask)(1 - seat) != getattr(other, ask)(1 - seat)
    worlds = [state.resample_from_infostate(seat, lambda: 0.25) for state in (one, other)]
    for tell in (
        str,
        pyspiel.State.history,
        lambda state: state.information_state_string(1 - seat),
    ):
        assert tell(worlds[0]) == tell(worlds[1])
    assert str(worlds[0]) != str(one.resample_from_infostate(seat, lambda: 0.5))
    again = pickle.loads(pickle.dumps(worlds[0]))
    assert again.information_state_string(seat) == one.information_state_string(seat)


def test_an_information_state_recalls_what_a_view_forgets():
    game = tablier.load("ticgotac")
    one, other = after(game, ["pa1", "pe5", "pb1"]), after(game, ["pb1", "pe5", "pa1"])
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)


def test_an_information_state_recalls_what_no_move_told(tmp_path):
    (tmp_path / "peek.py").write_text(
        "import tablier\n"
        "class Peek(tablier.Rules):\n"
        "    def start(self): self.card, self.player = '', tablier.CHANCE\n"
        "    def chances(self): return ['ace', 'king']\n"
        "    def moves(self): return ['on']\n"
        "    def play(self, move):\n"
        "        if self.player == 1: self.finish()\n"
        "        else: self.card, self.player = move * (move != 'on'), self.player + 1\n"
        "    def hide(self, seat): self.card = self.card and (self.card if seat == 0 else '?')\n"
        "    def guess(self, random): self.card = self.card.replace('?', 'ace')\n"
        "    def seen(self, move, seat): return '?'\n"
    )
    one, other = (after(tablier.load(tmp_path / "peek.py"), [c, "on"]) for c in ("ace", "king"))
    assert str(one) == str(other)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)


def test_an_illegal_action_raises_and_a_clone_goes_its_own_way():
    state = after(tablier.load("tricala"), ["b1"])
    position, twin = str(state), state.clone()
    with pytest.raises(tablier.IllegalMove):
        state.apply_action(0)
    twin.apply_action(twin.legal_actions()[0])
    assert (str(state), state.history(), len(twin.history())) == (position, [1], 2)


def test_our_levels_are_its_bots():
    state = loaded(tablier.load("ticgotac", size=4)).new_initial_state()
    bots = [pyspiel.make_uniform_random_bot(0, 1), openspiel.bot("club:nodes=500", seed=1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [-1, 1]
    hidden = loaded(tablier.load("turnstile", rounds=1)).new_initial_state()
    assert finish(hidden, openspiel.bot("club:nodes=20", seed=1).step).is_terminal()


def test_a_game_unpickles_in_a_fresh_process_which_ends_cleanly():
    game = loaded(tablier.load("trifecta", size="grand"))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).new_initial_state())"
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(game), capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().strip() == game.game.start().position


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_the_information_state_tensor_has_the_seat_its_view_and_its_latest_moves(game):
    theirs, (states, moves) = loaded(game), random_game(game, 1)
    state, size = after(game, moves[:-1]), math.prod(game.observation_shape)
    for seat in range(game.seats):
        tensor = np.float32(state.information_state_tensor(seat))
        seats, view, past = np.split(tensor, [game.seats, game.seats + size])
        assert len(tensor) == theirs.information_state_tensor_size()
        assert np.flatnonzero(seats).tolist() == [seat]
        assert np.array_equal(view, np.float32(states[-2].observation(seat)))
        seen = [each.seen(move, seat) for each, move in zip(states, moves[:-1], strict=False)][-32:]
        rows = [row.tobytes() for row in past.reshape(32, 32) if row[0]][::-1]
        assert [*map(rows.index, rows)] == [*map(seen.index, seen)]


def test_a_rivals_secrets_are_not_in_the_information_state_tensor():
    state = after(tablier.load("turnstile"), random_game(tablier.load("turnstile"), 1)[1][:62])
    twin = state.resample_from_infostate(0, random.Random(1).random)
    assert twin.information_state_tensor(0) == state.information_state_tensor(0)
    assert twin.information_state_tensor(1) != state.information_state_tensor(1)


@pytest.mark.parametrize("game", short_games(), ids=label)
def test_openspiels_playthrough_generator_gets_every_observer(game):
    playthrough = pytest.importorskip("open_spiel.python.algorithms.generate_playthrough")
    text = playthrough.playthrough(str(loaded(game)), None, seed=1)
    assert "InformationStateTensor(0).moves" in text
    assert ("PrivateObservationString(1)" in text) == game.hidden


def test_a_private_observation_is_what_a_spectator_lacks():
    game = tablier.load("turnstile")
    state, kinds = after(game, random_game(game, 1)[1][:42]), pyspiel.PrivateInfoType
    hands = state.game_state.position.split()[3].split("/")
    for kind, seen in ((kinds.NONE, []), (kinds.SINGLE_PLAYER, [0]), (kinds.ALL_PLAYERS, [0, 1])):
        wanted = pyspiel.IIGObservationType(False, False, kind)
        text = state.get_game().make_py_observer(wanted).string_from(state, 0)
        assert [seat for seat in (0, 1) if hands[seat] in text] == seen
