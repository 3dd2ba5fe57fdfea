"""The limits of docs/limits.md on records and bots, and the largest inputs within them."""

import subprocess
from threading import Event

import pytest

import tablier
from tablier.records import read, scanner

from support.processes import COMMAND, PATIENCE

TAG = '[Game "ticgotac"]\n'
ACCENTS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING GRAVE ACCENT BELOW}"


def test_a_record_file_holds_100_megabytes():
    with pytest.raises(tablier.TablierError, match="at most 100 MB"):
        read(bytes(100_000_001))


@pytest.mark.parametrize("name", ["/dev/zero", "-"])
def test_an_endless_stream_is_refused(name):
    with open("/dev/zero", "rb") as zeros:
        done = subprocess.run(
            [*COMMAND, "replay", name], stdin=zeros, capture_output=True, timeout=PATIENCE
        )
    assert done.returncode == 2 and b"at most 100 MB" in done.stderr


def test_the_limit_on_a_games_pieces_is_for_each_game(monkeypatch):
    monkeypatch.setattr(scanner, "MOST_PIECES", 4)
    assert len(read(f"{TAG}pa1 {{good}} pb2\n" * 3)) == 3
    with pytest.raises(tablier.TablierError, match="Line 3: One game holds at most 4 "):
        read(f"{TAG}pa1 {{good}} pb2\npc3")


def test_a_bot_spec_holds_4096_characters():
    assert tablier.bot("mcts:seconds=".ljust(4095, "0") + "1")
    with pytest.raises(tablier.TablierError, match="at most 4096 characters"):
        tablier.bot("mcts:seconds=".ljust(4096, "0") + "1")


def test_long_runs_of_one_character_are_read():
    """Work that grew with the square of either run would not end within the suite's time."""
    with pytest.raises(tablier.TablierError, match=r"^Line 1000003: Move 1, 'z9'"):
        read(TAG + "\r" * 1_000_000 + " \r\r\nz9")
    with pytest.raises(tablier.TablierError, match=r"^Line 2: Move 1"):
        read(TAG + ACCENTS * 500_000)


def test_a_level_may_be_allowed_more_memory_than_there_is():
    state = tablier.load("ticgotac", size=3).parse("P.p/B../.bb d 3,3 3,2")
    bot = tablier.bot("master:nodes=1000000000000000,memory=1000000")
    (stop := Event()).set()
    assert set(bot.chances(state, stop=stop)) == set(state.legal_moves())
