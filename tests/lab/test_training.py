"""Learning by self-play, the compiled network, and its file."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import tablier
from tablier.bots.learned import strategy_with
from tablier.lab.training.course import Course, Plan
from tablier.lab.training.model import Samples, surprise
from tablier.lab.training.selfplay import SelfPlay
from tablier.search import networks
from tablier.search.inference import Inference

from support.playing import random_game
from support.processes import run
from support.serving import SHORT

EXAMPLES = Path(__file__).parents[2] / "examples"
TINY = ["ticgotac", "-o", "size=3", "--games", "10", "--nodes", "5", "--seed", "1"]


def scrambled(game):
    """Return a model whose every weight matters."""
    model = Course.begun(game, Plan(1, 1, 1, 12)).model
    model.state[0] = np.random.default_rng(1).normal(0, 0.1, model.state[0].shape)
    return model


def evaluation_with(game, network, wide=True):
    strategy = strategy_with(game, network)
    evaluation = strategy.evaluation(strategy.weights())
    evaluation.refiner = Inference(network, game.seats, wide)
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


@pytest.mark.parametrize("name", ["trictrac", "trifecta"])
def test_the_compiled_network_is_the_one_that_was_trained(name):
    game = tablier.load(name, **SHORT[name])
    model = scrambled(game)
    network, board = model.network(), random_game(game, 1)[0][9].board()
    evaluation = evaluation_with(game, network)
    compiled = evaluation.chances(board)
    data = b"".join(map(evaluation.refiner.inputs, range(game.seats)))
    inputs = np.frombuffer(data, np.int16).reshape(1, game.seats, -1)
    assert inputs[0, 0, : network.observed] / 64 == pytest.approx(
        tablier.State(game, board).observation(0), abs=0.01
    )
    samples = Samples(inputs, np.array([evaluation.unrefined(board)], np.float32), None, None)
    assert compiled == pytest.approx(model.chances(samples)[0], abs=0.002)


def test_slopes_agree_with_finite_differences():
    game = tablier.load("ticgotac", size=3)
    model = scrambled(game)
    model.state = model.state.astype(np.float64)
    samples = Samples.of([SelfPlay(game, model.network(), 5, 1)(0)], model.network().rows)
    slopes = model.slopes(samples, np.arange(len(samples.base)))
    before = surprise(model.chances(samples), samples.targets)
    for row in (int(np.abs(slopes[:-2]).sum(axis=1).argmax()), -2, -1):
        column = np.abs(slopes[row]).argmax()
        model.state[0, row, column] += 1e-6
        rise = surprise(model.chances(samples), samples.targets) - before
        model.state[0, row, column] -= 1e-6
        assert rise / 1e-6 == pytest.approx(slopes[row, column], rel=0.01) != 0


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


def checksummed(data):
    return data + zlib.crc32(data).to_bytes(4, "little")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: b"", "not a file that `tablier train` wrote"),
        (lambda data: data[:-100], "damaged"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "damaged"),
        (lambda data: checksummed(data[:-6]), "damaged"),
        (lambda data: checksummed(data[:-4].replace(b'"hidden":12', b'"hidden":99')), "damaged"),
        (lambda data: data.replace(b"network 1", b"network 2"), "newer Tablier"),
        (lambda data: checksummed(data[:-4].replace(b'"size":3', b'"size":4')), "ticgotac size=4"),
        (lambda data: checksummed(data[:-4].replace(b'"base":{"', b'"base":{"x')), "has changed"),
    ],
)
def test_a_damaged_or_foreign_file_gets_one_clear_message(tmp_path, harm, cause):
    game, path = tablier.load("ticgotac", size=3), tmp_path / "weights"
    path.write_bytes(harm(networks.encoded(scrambled(game).network())))
    with pytest.raises(tablier.TablierError, match=f"^Cannot use the weights in .*{cause}"):
        tablier.bot(f"master:nodes=10,weights={path}").choose(game.start())


def test_a_file_keeps_the_weights_that_it_was_trained_on_top_of(tmp_path):
    game, path = tablier.load("ticgotac", size=3), tmp_path / "weights"
    network = scrambled(game).network()
    network.heading.base.update(dict.fromkeys(network.heading.base, 0.25))
    path.write_bytes(networks.encoded(network))
    assert networks.read(path) == network
    assert set(strategy_with(game, networks.read(path)).weights()) == {0.25}
