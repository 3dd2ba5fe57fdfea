"""Matches outlast crashes, upgrades and each other's damage."""

import random
import sqlite3
from contextlib import closing

import pytest

from tablier import records

from support.processes import run
from support.serving import serving


def database(server):
    return closing(sqlite3.connect(server.folder / "matches.sqlite3", isolation_level=None))


def test_an_answered_move_survives_a_kill_with_the_same_dice(own_server):
    match, rng = own_server.create("trictrac"), random.Random(0)
    for _move in range(5):
        answered = match.step(rng.choice)
    own_server.kill()
    own_server.start()
    assert match.look(answered["seat"]) == answered


def test_the_dice_to_come_do_not_change_with_a_restart(own_server, tmp_path_factory):
    match = own_server.create("trictrac")
    folder = tmp_path_factory.mktemp("copy")
    (folder / "data").mkdir()
    copied = folder / "data" / "matches.sqlite3"
    with database(own_server) as source, closing(sqlite3.connect(copied)) as copy:
        source.backup(copy)
    original = [match.step() for _move in range(6)]
    with serving(folder) as match.server:
        assert [match.step() for _move in range(6)] == original


def test_a_bot_that_was_thinking_resumes_after_a_restart(own_server):
    match = own_server.create("ticgotac", ["human", "mcts:seconds=0.5"])
    match.step()
    own_server.kill()
    own_server.start()
    assert match.until(lambda seen: seen["ply"] == 2)["player"] == 0


def test_no_key_is_stored(own_server):
    cookie = own_server.cookie()
    match = own_server.create("ticgotac", cookie=cookie)
    with database(own_server) as stored:
        dump = "".join(stored.iterdump())
    assert match.id in dump
    assert not [key for key in (*match.keys, match.owner, cookie.split("=")[1]) if key in dump]


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "matches.sqlite3"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    for command in (["serve", "--port", "0", "--no-browser"], ["export", tmp_path / "out"]):
        done = run(*command, "--data-dir", tmp_path)
        assert done.returncode == 2
        assert b"newer Tablier" in b" ".join(done.stderr.split())
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (before, [path])


def test_a_file_that_is_no_database_gets_one_message(tmp_path):
    (tmp_path / "matches.sqlite3").write_text("These are not matches. " * 50)
    done = run("serve", "--port", "0", "--no-browser", "--data-dir", tmp_path)
    assert done.returncode == 2
    assert b"--data-dir" in done.stderr
    assert b"Traceback" not in done.stderr


UNPLAYABLE = [
    "UPDATE matches SET setup = '{' WHERE id = ?",
    "UPDATE matches SET setup = CAST(x'fffe' AS TEXT) WHERE id = ?",
    "UPDATE matches SET setup = replace(setup, 'ticgotac', 'uninstalled') WHERE id = ?",
    "UPDATE matches SET setup = replace(setup, 'human', 'retired') WHERE id = ?",
    "UPDATE matches SET setup = json_remove(setup, '$.seats[1]') WHERE id = ?",
    "UPDATE matches SET comments = '7' WHERE id = ?",
    "UPDATE matches SET resigned = 9 WHERE id = ?",
    "UPDATE matches SET created = 'never' WHERE id = ?",
    "UPDATE moves SET token = 'nonsense' WHERE match = ?",
    "UPDATE moves SET token = x'00' WHERE match = ?",
    "DELETE FROM moves WHERE match = ?",
]
UNLISTABLE = [
    "UPDATE matches SET player = 9 WHERE id = ?",
    "UPDATE matches SET updated = 1e300 WHERE id = ?",
    """UPDATE matches SET ending = '{"winners": [9], "reason": ""}' WHERE id = ?""",
]


@pytest.mark.slow
def test_a_damaged_match_hides_no_other(own_server, tmp_path):
    server, cookie = own_server, own_server.cookie()
    damaged = {harm: server.create("ticgotac", cookie=cookie) for harm in UNPLAYABLE + UNLISTABLE}
    sound = server.create("ticgotac", cookie=cookie)
    others = [*damaged.values()]
    for match in (*others[5:], sound, *others[:5]):  # Home has room for six, the latest first
        match.step()
    server.kill()
    with database(server) as stored:
        for harm, match in damaged.items():
            stored.execute(harm, [match.id])
    server.start()
    for page in ("/", "/matches"):
        assert f"/match/{sound.id}" in server.get(page, Cookie=cookie).text
    assert sound.step()["ply"] == 2
    done = run("export", tmp_path / "all.tablier", "--data-dir", server.folder)
    assert done.returncode == 0, done.stderr
    assert len(records.read((tmp_path / "all.tablier").read_bytes())) == 1 + len(UNLISTABLE)
    for harm in UNPLAYABLE:
        match = damaged[harm]
        assert server.get(match.path).refusal == (409, "damaged-match"), harm
        assert server.ask("DELETE", match.path, key=match.owner).status == 204
