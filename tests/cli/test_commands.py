"""The commands other than `play`, and bad input to all of them."""

import json
import re
from pathlib import Path

import pytest

import tablier
from tablier.cli import arguments
from tablier.cli.commands import bench
from tablier.cli.main import COMMANDS
from tablier.records import files

WON = '[Game "ticgotac"]\n[Options "size=4"]\n\npa1 pd4 pa2 pd3 pa3 pd2 pa4\n'


def test_tests_keep_out_of_the_users_data_folder(data_home):
    assert arguments.data_folder().is_relative_to(data_home)


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_command_has_help(command, name):
    done = command(f"{name} --help")
    assert done.status == 0 and done.out.startswith(f"Usage: tablier {name}")


def test_games_lists_each_game_with_its_options(command):
    assert [game["name"] for game in json.loads(command("games --json").out)] == tablier.names()
    assert re.search(r"-o size=5 .*\(3 to 9\)", command("games").out)


@pytest.mark.parametrize("name", tablier.names())
def test_rules_are_shown_with_their_credit(command, name):
    done = command(f"rules {name.upper()}")
    assert done.status == 0 and tablier.load(name).credit in done.out and "```" not in done.out


def test_perft_counts_from_any_position(command):
    assert command("perft trictrac 2").out == "630\n"
    position = "--position '..../..../.P../.... l 5,6 6,6' -o size=4 -o supply=6"
    assert json.loads(command(f"perft ticgotac 1 {position} --json").out)["nodes"] == 2 * 15


def test_bench_multiplies_simulations_by_the_length_of_a_game(command, monkeypatch):
    monkeypatch.setattr(bench, "SECONDS", 0.01)
    [row] = json.loads(command("bench ticgotac -o size=3 --json").out)
    assert row["moves_per_second"] == row["simulations_per_second"] * row["mean_length"] > 0


def test_match_keeps_the_bots_in_order_and_saves_games_that_replay(command):
    done = command("match ticgotac random mcts --games 6 --seed 1 --jobs 1 --save m --json")
    report = json.loads(done.out)
    weak, strong = report["bots"]
    assert (report["games"], weak["spec"], strong["spec"], done.err) == (6, "random", "mcts", "")
    assert weak["wins"] + strong["wins"] + weak["draws"] == 6
    assert strong["interval"][0] < strong["score"] <= strong["interval"][1]
    ends = json.loads(command("replay m --json").out)
    assert strong["wins"] == sum(end["winners"] == [1 - n % 2] for n, end in enumerate(ends)) > 3


def test_match_keeps_what_its_file_held(command):
    Path("m").write_text("mine")
    assert command("match ticgotac random nobody --save m").status == 2
    assert Path("m").read_text() == "mine"
    assert "m.1.bak" in command("match ticgotac random random --games 1 --save m").err
    assert Path("m.1.bak").read_text() == "mine" and len(files.load(Path("m"))) == 1


def test_replay_gives_each_final_position(command):
    won, open_ = json.loads(command("replay - --json", WON + '[Game "ticgotac"]').out)
    assert won["position"].startswith("P..p/P..p/P..p/P... -")
    assert (won["game"], won["winners"], won["reason"]) == ("ticgotac", [0], "line")
    assert (open_["winners"], open_["reason"]) == (None, None)


def test_replay_tells_the_moves_and_the_verdict(command):
    out = command("replay - --moves", WON + "{well done}").out
    assert "1. Dark puts a peg on a1." in out and "well done" in out and "Dark wins" in out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("paly", "No such command"),
        ("games --colour", "No such option"),
        ("rules", "Missing argument"),
        ("rules chess", "There is no game 'chess'"),
        ("play ticgotac -o size", "NAME=VALUE"),
        ("play ticgotac -o size=2", "3 to 9"),
        ("play ticgotac --seats you", "2 seats"),
        ("play ticgotac --seats you,nobody", "There is no bot"),
        ("play ticgotac --seed x", "--seed"),
        ("play ticgotac --position x", "A position"),
        ("play ticgotac --save no/such/folder", "Cannot write"),
        ("play ticgotac --save loop", "Cannot write"),
        ("play --resume won --save loop", "Cannot write"),
        ("play --resume missing", "Cannot read"),
        ("play tricala --resume won", "holds Ticgotac"),
        ("play --resume won -o size=5", "keeps its options"),
        ("match trifecta random random", "3 bots"),
        ("match ticgotac random mcts:simulations=0", "whole number"),
        ("match ticgotac random random --games 0", "--games"),
        ("match ticgotac random random --sprt 5 5", "the lower first"),
        ("match ticgotac random random --sprt 0 nan", "the lower first"),
        ("match ticgotac random random random --sprt 0 5", "one table"),
        ("match ticgotac random random --cluster ''", "a host and a port"),
        ("match ticgotac random random --jobs 2 --cluster x", "not both"),
        ("match ticgotac random random --save j --journal j", "a file each"),
        ("match ticgotac random random --journal no/such", "Cannot write"),
        ("solve ticgotac --plan zz", "'zz', is never legal"),
        ("solve ticgotac --jobs 1 --seconds 1", "no time limit"),
        ("match ticgotac random random --jobs 0", "--jobs"),
        ("match ticgotac random random --save loop", "Cannot write"),
        ("replay bad --json", "bad: Line 5: Move 8, 'pb1'"),
        ("replay -", "no game here"),
        ("replay .", "directory"),
        ("replay loop", "Cannot read"),
        ("perft ticgotac 1001", "0 to 1000"),
        ("perft ticgotac two", "DEPTH"),
        ("bench -o size=3", "Name it too"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(command, line, said):
    Path("won").write_text(WON)
    Path("bad").write_text(WON + "pb1")
    Path("loop").symlink_to("loop")
    done = command(line)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert said in done.err


@pytest.mark.parametrize(
    "line", ["{}", "rules {}", "replay {}", "replay odd --moves", "play --resume odd --save {}"]
)
def test_a_users_text_is_never_obeyed_by_the_terminal(command, line):
    text = "\x1b]0;title\x07\x9b2J\u202e[bold]"
    Path("odd").write_text(f'[Game "ticgotac"][Seat0 "{text}"] {{{text}}}', encoding="utf-8")
    done = command(line.format(text), typed=f"{text}\nsave no/{text}\n")
    assert "\\x1b]0;" in done.out + done.err
    assert (done.out + done.err).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("variables", "french"),
    [
        ({"LANG": "fr_FR.UTF-8"}, True),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, False),
        ({"LANG": "en_US", "LC_MESSAGES": "fr_CA"}, True),
        ({"LANGUAGE": "xx:fr", "LC_ALL": "en_GB"}, True),
        ({}, False),
    ],
)
def test_the_terminal_follows_the_locale(command, monkeypatch, variables, french):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert ("Choisissez parmi" if french else "Choose from") in command("rules chess").err
