import json
from pathlib import Path

import pytest

from tablier.records import read

# Dark could win at once with the fifth move, and lets Light win instead.
THROWN = '[Game "ticgotac"]\n[Options "size=3"]\n\npa1 pa3 pb1 pb3 bc2 pc3\n'


def test_each_move_gets_its_best_and_its_loss(command):
    moves = json.loads(command("review - --json", THROWN).out)["moves"]
    assert [(each["ply"], each["seat"]) for each in moves] == [(n, n % 2) for n in range(6)]
    assert [moves[4][key] for key in ("move", "best", "loss")] == ["bc2", "pc1", 1]
    assert moves[5]["loss"] == moves[0]["loss"] == 0


def test_the_text_gives_reasons_and_the_saved_record_has_them(command):
    shown = command("review - --out told.tablier", THROWN).out
    reason = "Light then completes a line at c3."
    assert (
        f"5. Dark: bc2\n    Blunder: the winning chance falls from 100% to 0%.\n    {reason}"
        in shown
    )
    (record,) = read(Path("told.tablier").read_bytes())
    assert [ply for ply, comment in record.comments if reason in comment] == [5]


@pytest.mark.parametrize("text", ['[Game "ticgotac"]', '[Game "trictrac"] o65'])
def test_a_game_with_no_choice_in_it_has_no_verdict(command, text):
    assert command("review -", text).status == 0
    assert json.loads(command("review - --json", text).out)["moves"] == []


def test_one_game_of_several_is_chosen(command):
    two = f'{THROWN}\n[Game "ticgotac"]\n[Options "size=3"]\n\npa1'
    assert "first of 2 games" in command("review -", two).err
    assert len(json.loads(command("review - --game 2 --json", two).out)["moves"]) == 1
    refused = command("review - --game 3", two)
    assert (refused.status, refused.err) == (2, "There is no game 3 in this file: it holds 2.\n")
