"""The store is private, and can be read out when it is damaged or its disk is full."""

import os
import resource
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

import tablier
from tablier import records
from tablier.app.storage import database, exporting

from support.playing import random_game
from support.processes import COMMAND, PATIENCE, run
from support.serving import Browser, Server, serving

PAGE, COUNT = 4096, 60
LEAVES = (0x0A, 0x0D)  # the first byte of a leaf of an index, and of a table


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A database of sixty matches."""
    game, tags = tablier.load("ticgotac", size=4), '[Game "ticgotac"][Options "size=4"]'
    texts = [f'{tags}[Seat0 "P{n}"] {" ".join(random_game(game, n)[1])}\n' for n in range(COUNT)]
    with serving(tmp_path_factory.mktemp("sixty")) as server:
        server.imported("".join(texts), server.cookie())
        server.stop()
    return server.folder / "matches.sqlite3"


def damaged(source, folder, page):
    folder.mkdir(exist_ok=True)
    data = bytearray(source.read_bytes())
    data[page * PAGE : (page + 1) * PAGE] = bytes(PAGE)
    (folder / "matches.sqlite3").write_bytes(data)
    return folder


def leaves(source):
    data = source.read_bytes()
    with closing(sqlite3.connect(source)) as sound:
        assert sound.execute("PRAGMA page_size").fetchone() == (PAGE,)
    pages = {n: data[n * PAGE : (n + 1) * PAGE] for n in range(1, len(data) // PAGE)}
    return {n: page for n, page in pages.items() if page[0] in LEAVES and b"CREATE" not in page}


def test_whichever_leaf_is_lost_every_match_is_exported_or_named(stopped, tmp_path):
    whole, losses = set(exporting.exported(stopped.parent, pytest.fail)), []
    for number, page in leaves(stopped).items():
        warnings = []
        texts = [*exporting.exported(damaged(stopped, tmp_path, number), warnings.append)]
        named = {warning.partition(":")[0] for warning in warnings}
        assert set(texts) <= whole and len(texts) + len(named) == COUNT
        assert all(len(each) == 20 and each.encode() in page for each in named)
        losses.append(len(named))
    assert min(losses) == 0 < max(losses)


def test_a_damaged_store_is_unhealthy_and_its_message_leads_to_a_rescue(stopped, tmp_path):
    number = next(n for n, page in leaves(stopped).items() if b'"P30"' in page)
    server = Server(tmp_path)
    damaged(stopped, server.folder, number)
    server.start()
    try:
        answer = server.get("/health")
    finally:
        server.stop()
    assert answer.refusal == (503, "damaged-database")
    assert "tablier export" in answer.json["message"] and "tablier export" in server.complaints()
    backup = run("backup", tmp_path / "copy", "--data-dir", server.folder)
    assert backup.returncode == 1 and b"tablier export" in backup.stderr
    done = run("export", tmp_path / "rescued.tablier", "--data-dir", server.folder)
    saved = records.read((tmp_path / "rescued.tablier").read_bytes())
    assert done.returncode == 0 and len(saved) + done.stderr.count(b"damaged part") == COUNT


def without_room(*arguments):
    """Run a command that can make no file longer than a few bytes. A pipe has no length."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )


def test_on_a_full_disk_the_server_says_so_and_the_matches_can_be_read_out(stopped, tmp_path):
    shutil.copy(stopped, tmp_path)
    for command in (
        ["serve", "--port", 0, "--no-browser"],
        ["export", tmp_path / "here"],
        ["backup", tmp_path / "here"],
    ):
        done = without_room(*command, "--data-dir", tmp_path)
        assert (done.returncode, done.stderr.count(b"\n")) == (1, 1), done.stderr
        assert b"is full" in done.stderr
    done = without_room("export", "/dev/stdout", "--data-dir", tmp_path)
    assert (done.returncode, done.stdout.count(b"[Game")) == (0, COUNT)


def test_export_leaves_out_a_friends_live_hand_and_says_so(own_server, tmp_path):
    host = Browser(own_server)
    live, over = (host.create("turnstile", ["human", "friend"], [name]) for name in "AB")
    host.create("turnstile", ["human", "human"], ["C"])
    for match in (live, over):
        Browser(own_server).join(match, 1)
    over.post("resignation", 0)
    done = run("export", tmp_path / "all", "--data-dir", own_server.folder)
    assert [each.tags["Seat0"] for each in records.read((tmp_path / "all").read_text())] == [*"BC"]
    assert done.stderr.decode().startswith(f"{live.id}: This match is left out")


@pytest.mark.parametrize("exists", [False, True])
def test_the_database_and_its_log_are_their_owners_alone(stopped, tmp_path, exists):
    (tmp_path / "data").mkdir(0o755)
    if exists:
        os.chmod(shutil.copy(stopped, tmp_path / "data"), 0o644)
    with serving(tmp_path) as server:
        server.create("turnstile")
        found = {p.name: stat.S_IMODE(p.stat().st_mode) for p in server.folder.glob("matches*")}
    assert found == {f"matches.sqlite3{end}": 0o600 for end in ("", "-wal", "-shm")}


def test_a_commit_passes_the_drives_cache_on_macos_too(tmp_path):
    with closing(database.connect(tmp_path)) as opened:
        assert opened.execute("PRAGMA fullfsync").fetchone() == (1,)
