"""Learning by self-play, the compiled network, and its file."""

import json
import math
import re
import zlib
from functools import reduce
from pathlib import Path

import numpy as np
import pytest

import tablier
from tablier.bots.learned import strategy_with
from tablier.lab.training.model import AVERAGE, Layers, softmax
from tablier.lab.training.run import Course, TrainingPlan
from tablier.lab.training.samples import Samples
from tablier.lab.training.selfplay import DECAY, SelfPlay, SelfPlayStep, experience, targets
from tablier.search.network import weights
from tablier.search.network.inference import Inference

from support.playing import random_game
from support.processes import run
from support.serving import SHORT

EXAMPLES = Path(__file__).parents[2] / "examples"
TINY = ["ticgotac", "-o", "size=3", "--games", "10", "--nodes", "5", "--seed", "1"]


def scrambled(game):
    """Return a model whose every weight matters."""
    model = Course.begun(game, TrainingPlan(1, 1, 1, 64, 1)).model
    model.state[:] = np.random.default_rng(1).normal(0, 0.15, model.state[0].shape)
    return model


def evaluation_with(game, network, wide=True):
    strategy = strategy_with(game, network)
    evaluation = strategy.evaluation(strategy.weights())
    evaluation.refiner = Inference(network, wide)
    return evaluation


@pytest.mark.parametrize("name", SHORT)
def test_wide_portable_and_fresh_sums_agree_exactly(name):
    game = tablier.load(name, **SHORT[name])
    network = scrambled(game).network()
    wide, portable = (evaluation_with(game, network, each) for each in (True, False))
    plain = game.strategy().evaluation(game.strategy().weights())
    boards = [state.board() for state in random_game(game, 1)[0][:-1]][-40:]
    found = [wide.chances(board) for board in boards]
    assert found == [portable.chances(board) for board in reversed(boards)][::-1]
    assert found == [evaluation_with(game, network).chances(board) for board in boards]
    assert found != [plain.chances(board) for board in boards] and not portable.refiner.wide


def samples_of(game, network, boards):
    lessons = [(board, [1 / game.seats] * game.seats) for board in boards]
    return Samples.of([experience(evaluation_with(game, network), lessons)], game.seats)


def unpacked(samples, part, images):
    """Return some positions' inputs in full, each input at its place in `images`."""
    found = np.zeros((len(part), len(images)), np.float32)
    for row, at in zip(found, part, strict=True):
        numbers, values = samples.inputs[samples.starts[at] : samples.starts[at + 1]].T
        row[images[numbers]] = values / weights.INPUT_UNIT
    return found


@pytest.mark.parametrize("name", SHORT)
def test_the_compiled_network_is_the_one_that_was_trained(name):
    game = tablier.load(name, **SHORT[name])
    model = scrambled(game)
    boards = [state.board() for state in random_game(game, 1)[0][:-1]][-9:]
    evaluation = evaluation_with(game, model.network())
    trained = softmax(model.strengths(samples_of(game, model.network(), boards)))
    for board, expected in zip(boards, trained, strict=True):
        compiled = evaluation.chances(board)
        assert np.roll(compiled, -evaluation.refiner.viewer) == pytest.approx(expected, abs=0.003)


def test_a_game_with_no_description_shows_each_seats_observation_from_the_mover_on():
    game = tablier.load(EXAMPLES / "tic_tac_toe.py")
    state, network = random_game(game, 1)[0][3], scrambled(game).network()
    samples = samples_of(game, network, [state.board()])
    (inputs,) = unpacked(samples, np.arange(1), np.arange(network.heading.inputs))
    observed = [*state.observation(1), *state.observation(0)]
    assert (state.player, list(inputs[: len(observed)]), inputs[-1]) == (1, observed, 1)


def mirrored_ticgotac(token):
    return token[:-2] + "edcba"["abcde".index(token[-2])] + token[-1]


def mirrored_tricala(token):
    return token[0] + str("abcdef".index(token[0]) + 2 - int(token[1]))


@pytest.mark.parametrize(
    ("name", "mirrored"), [("ticgotac", mirrored_ticgotac), ("tricala", mirrored_tricala)]
)
def test_one_symmetry_turns_a_position_into_its_mirror_image(name, mirrored):
    game = tablier.load(name)
    states, moves = random_game(game, 3)
    image = reduce(tablier.State.play, map(mirrored, moves[:12]), game.start())
    network, symmetries = scrambled(game).network(), game.strategy().symmetries()
    samples = samples_of(game, network, [states[12].board(), image.board()])
    unmoved = np.arange(network.heading.inputs)
    wanted = unpacked(samples, np.array([1]), unmoved)
    turned = [
        unpacked(samples, np.array([0]), np.array([*each, *unmoved[len(each) :]]))
        for each in symmetries
    ]
    assert sum(np.array_equal(each, wanted) for each in turned) == 1
    assert all(sorted(each) == list(range(game.strategy().described)) for each in symmetries)


def test_every_faction_sees_trifectas_opening_alike():
    game = tablier.load("trifecta")
    network = scrambled(game).network()
    boards = [game.start().board().copy() for _seat in range(3)]
    for seat, board in enumerate(boards):
        board.player = seat
    inputs = unpacked(
        samples_of(game, network, boards), range(3), np.arange(network.heading.inputs)
    )
    assert inputs[0, : network.heading.described].sum() == 33
    assert np.array_equal(inputs[0], inputs[1]) and np.array_equal(inputs[0], inputs[2])


def test_slopes_agree_with_finite_differences():
    game = tablier.load("ticgotac", size=3)
    model = scrambled(game)
    samples = Samples.of([SelfPlay(game, model.network(), 5, 1)(n) for n in range(5)], 2)
    part, images = np.arange(len(samples)), np.arange(model.heading.inputs, dtype=np.int32)[::-1]
    inputs, found = unpacked(samples, part, images), np.zeros_like(model.state[AVERAGE])
    slopes = Layers.of(model.heading, found)
    Layers.of(model.heading, model.state[AVERAGE]).slopes(samples, part, images.copy(), slopes)
    layers = Layers.of(model.heading, model.state[AVERAGE].astype(np.float64))

    def loss():
        second = np.maximum(np.maximum(inputs @ layers.first, 0) @ layers.second + layers.biases, 0)
        return (
            -(samples.targets * np.log(softmax(samples.base + second @ layers.last))).sum(1).mean()
        )

    for layer, slope in zip(layers, slopes, strict=True):
        place, before = np.unravel_index(np.abs(slope).argmax(), slope.shape), loss()
        layer[place] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope[place], rel=0.01) != 0


def test_targets_leave_out_luck_and_what_follows_a_random_move():
    path = [
        SelfPlayStep("before a slip", 0, True, [0.7, 0.3], strayed=True),
        SelfPlayStep("before a lucky roll", 0, True, [0.5, 0.5], [0.9, 0.1]),
        SelfPlayStep("within a turn", 0, False, [0.9, 0.1]),
    ]
    found = {board: chances[0] for board, chances in targets(path, [1, 0])}
    assert found == {"before a slip": 0.7, "before a lucky roll": pytest.approx(0.5 + DECAY * 0.1)}


def test_a_greater_decay_carries_the_result_further_back():
    path = [SelfPlayStep(ply, 0, True, [0.5, 0.5]) for ply in range(10)]
    assert targets(path, [1, 0], 0.9)[-1] == (
        0,
        pytest.approx([0.5 + 0.9**10 / 2, 0.5 - 0.9**10 / 2]),
    )


def test_only_the_latest_samples_are_kept():
    game = tablier.load("ticgotac", size=3)
    play = SelfPlay(game, scrambled(game).network(), 5, 1)
    old, new = (Samples.of([play(n) for n in range(k, k + 5)], 2) for k in (0, 5))
    kept, unmoved = old.joined(new, len(new) + 2), np.arange(play.network.heading.inputs)
    parts = [(old, np.arange(len(old))[-2:]), (new, np.arange(len(new)))]
    wanted = np.concatenate([unpacked(each, part, unmoved) for each, part in parts])
    assert np.array_equal(unpacked(kept, np.arange(len(kept)), unmoved), wanted)


def test_a_plain_game_is_learned_until_it_beats_random_without_looking_ahead(tmp_path):
    game, weights = EXAMPLES / "tic_tac_toe.py", tmp_path / "Noughts.network"
    scores = []
    for rounds in (1, 9):
        flags = ["--games", "100", "--nodes", "1", "--seed", "1", "--jobs", "1"]
        done = run("train", game, *flags, "--rounds", rounds, "--out", weights)
        assert done.returncode == 0, done.stderr
        bots = [f"casual:nodes=1,weights={weights}", "random"]
        played = run("match", game, *bots, "--games", "200", "--seed", "1", "--jobs", "1", "--json")
        scores.append(json.loads(played.stdout)["bots"][0])
    assert scores[1]["interval"][0] > max(scores[0]["score"], 0.7)


def test_a_resumed_run_equals_an_unbroken_one_whatever_the_jobs(tmp_path):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    assert run("train", *TINY, "--rounds", "3", "--jobs", "1", "--out", whole).returncode == 0
    run("train", *TINY, "--rounds", "1", "--jobs", "2", "--out", broken)
    assert whole.read_bytes() != broken.read_bytes()
    other = run("train", *TINY, "--nodes", "6", "--out", broken)
    assert (other.returncode, b"--nodes 5" in other.stderr) == (2, True)
    run("train", *TINY[:3], "--rounds", "3", "--jobs", "1", "--out", broken)
    assert whole.read_bytes() == broken.read_bytes()


def test_a_cluster_learns_the_same(tmp_path, scheduler):
    for name, *where in (["here", "--jobs", "1"], ["there", "--cluster", scheduler]):
        done = run("train", *TINY, "--rounds", "2", *where, "--out", tmp_path / name)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()


def checksummed(data):
    return data + zlib.crc32(data).to_bytes(4, "little")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: b"", "not a file that `tablier train` wrote"),
        (lambda data: data[:-100], "damaged"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "damaged"),
        (lambda data: checksummed(data[:-6]), "damaged"),
        (lambda data: checksummed(data[:-4].replace(b'"hidden":64', b'"hidden":96')), "damaged"),
        (lambda data: data.replace(b"network 1", b"network 2"), "newer Tablier"),
        (lambda data: checksummed(data[:-4].replace(b'"size":3', b'"size":4')), "ticgotac size=4"),
        (lambda data: checksummed(data[:-4].replace(b'"base":{"', b'"base":{"x')), "has changed"),
    ],
)
def test_a_damaged_or_foreign_file_gets_one_clear_message(tmp_path, harm, cause):
    game, path = tablier.load("ticgotac", size=3), tmp_path / "weights"
    path.write_bytes(harm(weights.encoded(scrambled(game).network())))
    with pytest.raises(tablier.TablierError, match=f"^Cannot use the weights in .*{cause}"):
        tablier.bot(f"master:nodes=10,weights={path}").choose(game.start())


def test_a_file_keeps_the_weights_that_it_was_trained_on_top_of(tmp_path):
    game, path = tablier.load("ticgotac", size=3), tmp_path / "weights"
    network = scrambled(game).network()
    network.heading.base.update(dict.fromkeys(network.heading.base, 0.25))
    path.write_bytes(weights.encoded(network))
    assert weights.read(path) == network
    assert set(strategy_with(game, weights.read(path)).weights()) == {0.25}


def test_fitting_gives_weights_that_judge_fresh_games_better_than_none(tmp_path):
    own = tablier.load("ticgotac").strategy().file
    before, out = own.read_bytes(), tmp_path / "weights.json"
    done = run(
        "fit", "ticgotac", "--games", 60, "--rounds", 1, "--nodes", 20, "--jobs", 1, "--out", out
    )
    first, last = map(float, re.findall(rb"loss of (\d\.\d+)", done.stdout))
    assert first == pytest.approx(math.log(2), abs=1e-4) and last < first
    assert own.read_bytes() == before != out.read_bytes()
    assert json.loads(out.read_text())["variants"].keys() == json.loads(before)["variants"].keys()
