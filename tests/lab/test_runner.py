"""The runner gives the same results however it runs, stops and resumes."""

import json
import os
import re
import shlex
import signal
import socket
import sys
from contextlib import closing
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest

import tablier
from tablier import TablierError
from tablier.bots.specs import Roster
from tablier.cli import jobs
from tablier.lab.jobs import cluster, edition
from tablier.lab.jobs.journal import Journal, describe
from tablier.lab.jobs.runner import Runner
from tablier.lab.tournament import Played, Tournament

from support.designing import stones, written
from support.processes import run, terminal
from support.tasks import REFUSING, Failing, Killing, first_move, square

SQUARES = [number**2 for number in range(300)]
RUN = describe({"command": "squares"})


@pytest.fixture
def runner(request):
    address = request.getfixturevalue("scheduler") if request.param == "cluster" else None
    with Runner(2 if request.param == "two" else 1, address) as made:
        yield made


def on(*places):
    return pytest.mark.parametrize("runner", places, indirect=True)


def journalled(path, task, count, jobs=1):
    with closing(Journal(path, RUN, 1)) as journal, Runner(jobs, journal=journal) as runner:
        return list(runner.run(task, count, int))


@on("one", "two", "cluster")
def test_results_come_in_order_from_an_endless_run_and_the_next(runner):
    with closing(runner.run(abs, 10**15, int)) as results:
        assert list(islice(results, 300)) == list(range(300))
    assert list(runner.run(square, 300, int)) == SQUARES


@on("two", "cluster")
def test_a_killed_worker_changes_nothing(runner, tmp_path):
    assert list(runner.run(Killing(square, 150, tmp_path / "died"), 300, int)) == SQUARES
    assert (tmp_path / "died").exists()


@on("two")
def test_a_task_that_kills_every_worker_ends_the_run(runner):
    with pytest.raises(TablierError, match="took up task 1 died"):
        list(runner.run(Killing(square, 1, None), 3, int))


@on("one", "two", "cluster")
def test_the_first_error_comes_as_one_message_after_the_results_before_it(runner):
    for task, message in [
        (REFUSING, "No such move."),
        (Failing(KeyError("x")), "Task 40 failed: KeyError: 'x'"),
    ]:
        results = []
        with pytest.raises(TablierError) as caught:
            results.extend(runner.run(task, 300, int))
        assert (results, str(caught.value)) == (list(range(40)), message)


def test_without_dask_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(TablierError, match=r"folder, run: pip install '\.\[cluster\]'"):
        cluster.Cluster("127.0.0.1:0")


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(TablierError, match=f"No Dask scheduler answers at '{address}'"):
            cluster.Cluster(address)


@on("cluster")
def test_a_worker_with_other_code_is_refused_before_its_results_count(runner, monkeypatch):
    monkeypatch.setattr(cluster, "edition", lambda: "9.9+abc")
    with pytest.raises(TablierError, match=r"another version of Tablier: 0\..* has 9\.9\+abc"):
        next(runner.run(square, 3, int))


def test_an_edition_follows_the_code_though_the_version_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(edition, "PACKAGE", tmp_path)
    found = []
    for name, text in [("a.py", b"1\n"), ("a.py", b"1\r\n"), ("a.py", b"2"), ("b.network", b"")]:
        (tmp_path / name).write_bytes(text)
        found.append(edition.edition.__wrapped__())
    assert found[0] == found[1] and len(set(found)) == 3


@on("cluster")
def test_a_workers_agent_does_not_outlast_the_run(runner, scheduler, tmp_path):
    path = written(tmp_path, "from model import MOVE\ndef act(turn): return MOVE")
    for move, each in [("pa1", runner), ("pb1", Runner(1, scheduler))]:
        written(tmp_path, f"MOVE = {move!r}", "model.py")
        with each:
            task = partial(first_move, Roster.reading([str(path)]), str(path))
            assert set(each.run(task, 8, str)) == {move}


def test_the_manuals_dask_commands_listen_on_loopback_alone_with_no_dashboard():
    text = (Path(__file__).parents[2] / "docs" / "long-runs.md").read_text().replace("\\\n", "")
    commands = [shlex.split(line, comments=True) for line in re.findall(r"(?m)^dask (.*)", text)]
    assert [words[0] for words in commands] == ["scheduler", "worker"]
    for name, *words in commands:
        given = import_module(f"distributed.cli.dask_{name}").main.make_context(name, words).params
        # Without a dashboard, Dask still serves its metrics at that address.
        assert (given["host"], given["dashboard"]) == ("127.0.0.1", False)
        assert given["dashboard_address"] == "127.0.0.1:0"


def test_a_journal_cut_at_any_byte_resumes_with_the_same_results(tmp_path):
    path = tmp_path / "journal"
    journalled(path, square, 4)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        ran = []
        assert journalled(path, lambda n, ran=ran: ran.append(n) or n * n, 4) == SQUARES[:4]
        assert ran == list(range(max(whole[: length + 1].count(b"\n") - 1, 0), 4))
        assert journalled(path, None, 4) == SQUARES[:4]


@pytest.mark.parametrize("jobs", [1, 2])
def test_only_damaged_and_missing_work_is_done_again(tmp_path, jobs):
    path = tmp_path / "journal"
    journalled(path, square, 10)
    path.write_bytes(path.read_bytes().replace(b"[25]", b"[26]"))
    assert journalled(path, abs, 12, jobs) == [0, 1, 4, 9, 16, 5, 36, 49, 64, 81, 10, 11]


def test_each_stage_resumes_its_own_results(tmp_path):
    for tasks in [(square, abs), (None, None)]:
        with closing(Journal(tmp_path / "journal", RUN, 1)) as journal:
            runner = Runner(journal=journal)
            assert [list(runner.run(task, 3, int)) for task in tasks] == [[0, 1, 4], [0, 1, 2]]


def test_another_runs_journal_or_any_other_file_is_refused_and_kept(tmp_path):
    path = tmp_path / "journal"
    journalled(path, square, 3)
    ours = path.read_bytes()
    for held in (ours.replace(b"squares", b"cubes"), ours.replace(b"l 1", b"l 2"), b"\xff", b"12"):
        path.write_bytes(held)
        with pytest.raises(TablierError, match="not the journal of this run"):
            Journal(path, RUN, 1, fresh=True)
        assert path.read_bytes() == held


def test_a_journal_serves_one_run_at_a_time(tmp_path):
    with closing(Journal(tmp_path / "j", RUN, 1)), pytest.raises(TablierError, match="is using"):
        Journal(tmp_path / "j", RUN, 1)


def test_a_games_options_tell_runs_apart():
    runs = [describe({"game": tablier.load("tricala", stones=stones)}) for stones in (3, 3, 6)]
    assert runs[0] == runs[1] != runs[2]


def test_an_edited_game_file_makes_another_run(tmp_path):
    runs = [describe({"game": tablier.load(stones(tmp_path, more))}) for more in ("", "", "x = 1")]
    assert runs[0] == runs[1] != runs[2]


@on("cluster")
def test_a_game_file_reaches_workers_that_cannot_read_it(runner, tmp_path):
    match = Tournament(tablier.load(path := stones(tmp_path)), ("random", "random"), 1)
    path.unlink()
    assert list(runner.run(match.play, 6, Played)) == [match.play(number) for number in range(6)]


@pytest.mark.parametrize("fresh", [False, True])
def test_a_run_with_no_seed_resumes_with_its_own_and_then_leaves_nothing(data_home, fresh):
    with pytest.raises(KeyboardInterrupt), jobs.started(jobs.Where(1), {}, None) as first:
        list(first[0].run(square, 3, int))
        raise KeyboardInterrupt
    with jobs.started(jobs.Where(1, fresh=fresh), {}, None) as (runner, seed):
        assert list(runner.run(abs, 4, int)) == ([0, 1, 2, 3] if fresh else [0, 1, 4, 3])
    assert (seed == first[1]) != fresh
    assert not list(data_home.rglob("*.journal"))


@on("two", "cluster")
def test_games_are_the_same_wherever_they_run_though_a_worker_is_killed(runner, tmp_path):
    match = Tournament(tablier.load("turnstile"), ("random", "random"), 1)
    games = runner.run(Killing(match.play, 5, tmp_path / "died"), 10, Played)
    assert list(games) == [match.play(number) for number in range(10)]


@pytest.mark.parametrize(
    ("line", "decided"),
    [
        ("match ticgotac mcts:simulations=30 random --sprt 0 200 --seed 1", b'"answer": "above"'),
        ("solve ticgotac -o size=3 --plan pa1", b'"value": "win"'),
    ],
    ids=["sprt", "proof"],
)
def test_a_command_prints_the_same_with_one_job_two_or_a_cluster(scheduler, line, decided):
    places = ["--jobs", 1], ["--jobs", 2], ["--cluster", scheduler]
    ends = [run(*line.split(), *place, "--json") for place in places]
    assert len({(done.returncode, done.stdout, done.stderr) for done in ends}) == 1
    assert decided in ends[0].stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_match_with_no_seed_resumes_to_the_figures_of_an_unbroken_one(number, data_home):
    line = "match", "tricala", "random", "random", "--games", 600, "--json"
    os.mkfifo(pipe := data_home / "pipe")  # it fills long before the match can end
    with terminal(*line, "--jobs", 1, "--save", pipe) as screen, pipe.open("rb") as games:
        games.readline()
        screen.signal(number)
        games.read()
        assert screen.status() != 0
    resumed = run(*line, "--jobs", 2)
    assert b"Going on" in resumed.stderr and not list(data_home.rglob("*.journal"))
    assert resumed.stdout == run(*line, "--seed", json.loads(resumed.stdout)["seed"]).stdout
