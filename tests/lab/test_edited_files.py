"""Journals, checkpoints and weights whose checksums hold, though no run could have written them."""

import zlib

import msgspec
import pytest

import tablier
from tablier.cli import jobs
from tablier.lab.training import checkpoints
from tablier.lab.training.model import AVERAGE, SPREAD
from tablier.lab.training.run import Course, Round, TrainingPlan
from tablier.search.network.weights import Heading


def looked_up(path):
    with jobs.started(jobs.Where(1, journal=path), {}, 7) as (runner, _seed):
        return ["ab"[each] for each in runner.run(abs, 2, int)]


@pytest.mark.parametrize("body", [b"[1,0,[", b'[1,0,["a"]]', b"[1,0,[2]]"])
def test_results_of_the_wrong_shape_or_range_are_refused_and_kept(tmp_path, body):
    path = tmp_path / "journal"
    assert looked_up(path) == ["a", "b"]
    edited = b"%s\n%08x %s\n" % (path.read_bytes().splitlines()[0], zlib.crc32(body), body)
    path.write_bytes(edited)
    with pytest.raises(tablier.TablierError, match=r"cannot be used.*--fresh"):
        looked_up(path)
    assert path.read_bytes() == edited


def test_a_journal_cannot_change_the_seed_that_was_given(tmp_path):
    looked_up(path := tmp_path / "journal")
    path.write_bytes(path.read_bytes().replace(b":7}\n", b":6}\n"))
    with pytest.raises(tablier.TablierError, match="not the journal of this run"):
        looked_up(path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda course: course.model.state[AVERAGE].fill(float("nan")),
        lambda course: course.model.state[SPREAD].fill(-1),
        lambda course: course.model.scales.fill(1e30),
        lambda course: course.curve.append(Round(1, 0, 0, score=1e300)),
    ],
)
def test_a_checkpoint_with_impossible_numbers_is_refused(tmp_path, spoil):
    game, path = tablier.load("ticgotac", size=3), tmp_path / "checkpoint"
    checkpoints.save(path, course := Course.begun(game, TrainingPlan(1, 2, 4, 32, 1)))
    assert checkpoints.load(path, game).plan == course.plan
    spoil(course)
    checkpoints.save(path, course)
    with pytest.raises(tablier.TablierError, match="no checkpoint"):
        checkpoints.load(path, game)


@pytest.mark.parametrize("name", ["tic\ngotac", "\x1b[2J", "a" * 3000])
def test_names_in_a_weights_file_or_its_path_cannot_garble_the_message(name):
    game = tablier.load("ticgotac", size=3)
    heading = msgspec.structs.replace(Heading.of(game, 32), game=name)
    with pytest.raises(tablier.TablierError, match="Cannot use the weights") as refused:
        tablier.bot(f"club:weights={name}").choose(game.start())
    for message in (heading.misfit(game), str(refused.value)):
        assert message.isprintable() and len(message) < 200
