"""`tablier play`, with its input piped."""

import json
import re
from pathlib import Path

import pytest

import tablier
from tablier.core.errors import TablierError
from tablier.records import files

TWO = "play ticgotac -o size=4 --seats you,you --save game"
SHORT = {
    "trictrac": "-o holes=1 -o marking=manual",
    "turnstile": "-o rounds=3",
    "trifecta": "-o limit=30",
}


def saved(path="game"):
    [record] = files.load(Path(path))
    return record


def where(done):
    return re.findall("The game is saved in (.+)", done.out)[-1]


@pytest.mark.parametrize("between", ["\r\n", " "])
@pytest.mark.parametrize("name", tablier.names())
def test_a_whole_game_can_be_piped(command, name, between):
    line, seats = f"play {name} {SHORT.get(name, '')} --seed 4", tablier.load(name).seats
    command(f"{line} --seats {','.join(['random'] * seats)} --save bots")
    moves, states = saved("bots").moves, saved("bots").states()
    typed = [move for move, state in zip(moves, states, strict=False) if state.player >= 0]
    done = command(f"{line} --seats {','.join(['you'] * seats)} --save game", between.join(typed))
    assert (done.status, done.err, saved().moves) == (0, "", moves)
    assert states[-1].game.verdict(states[-1].board()) in " ".join(done.out.split())


def test_the_menu_asks_until_it_is_given_a_game(command):
    done = command("play --save game", "chess\nTexas Turnstile\n")
    assert "Type a game's number or name." in done.out and saved().start.game.name == "turnstile"


def test_a_refusal_is_explained_and_asked_again(command):
    done = command(TWO, "pb2\npb2\nwhat\n\nPEG C3\n")
    with pytest.raises(tablier.IllegalMove) as refused:
        saved().states()[1].play("pb2")
    assert str(refused.value) in done.out and "Type moves" in done.out
    assert saved().moves == ("pb2", "pc3")


def test_the_legal_half_of_an_illegal_move_is_not_played(command):
    Path("game").write_text('[Game "trictrac"][Seat0 "Ada"] o52 21')
    command("play --resume game", "1-4 1-3\n")
    assert saved().moves == ("o52", "21")


def test_help_moves_and_rules_change_nothing(command):
    out = command(TWO, "HELP\nmoves\nrules\nboard\nquit\npb2\n").out
    assert "Take back your last move." in out and "pa1 pb1 pc1" in out
    assert tablier.load("ticgotac").credit in out and saved().moves == ()


def test_undo_takes_back_the_bots_answer_too(command):
    out = command("play ticgotac --seats you,random --save game", "undo\npb2\nundo\n").out
    assert "no move to take back" in out and "Taken back: pb2" in out and saved().moves == ()


def test_undo_does_not_roll_the_dice_again(command):
    for path, typed in [("once", "1-6.1-7\n"), ("twice", "1-6.1-7\nundo\n1-6.1-7\n")]:
        Path(path).write_text('[Game "trictrac"] o52 65')
        command(f"play --resume {path} --seats you,random --seed 1", typed)
    assert saved("once").moves == saved("twice").moves and len(saved("once").moves) > 3


def test_between_people_undo_stops_at_chance(command):
    Path("game").write_text('[Game "trictrac"] o52 65')
    assert "a move stands" in command("play --resume game --seats you,you", "1-6.1-7\nundo\n").out
    assert saved().moves[2] == "1-6.1-7"
    assert "Taken back: pb2" in command(TWO, "pb2\nundo\n").out


def test_the_end_of_input_saves_a_game_that_resumes(command, data_home):
    done = command("play ticgotac --seats you,mcts:simulations=5,threads=2", "pb2\n")
    assert done.status == 0 and Path(where(done)).is_relative_to(data_home)
    first = saved(where(done))
    resume = re.search("To go on with it: tablier (.+)", done.out)[1]
    command(resume, first.states()[-1].legal_moves()[0])
    assert saved(where(done)).moves[:2] == first.moves and len(saved(where(done)).moves) == 4


def test_resuming_keeps_tags_comments_and_the_files_other_games(command):
    other = '[Game "ticgotac"][Options "size=4"] pa1 pd4 pa2 pd3 pa3 pd2 pa4\n'
    tags = '[Game "ticgotac"][Seat0 "Ada"][Club "Lyon"][Result "*"]'
    Path("game").write_text(f"{other}{tags} pb2 {{bold}}\n{other}")
    command("play --resume game", "pc3\n")
    before, record, after = files.load(Path("game"))
    assert before == after and len(before.moves) == 7
    assert (record.moves, record.comments) == (("pb2", "pc3"), ((1, "bold"),))
    assert [record.tags[name] for name in ("Seat0", "Club", "Result")] == ["Ada", "Lyon", "*"]


def test_a_resigned_game_is_shown_as_over_and_its_file_is_left_alone(command):
    tags = '[Seat0 "Ada"][Seat1 "Bob"][Result "1-0"][Termination "resignation"]'
    Path("game").write_text(text := f'[Game "ticgotac"]{tags} pb2')
    for line in ("play --resume game", "replay game"):
        assert "Bob resigns, and Ada wins." in command(line, "pc3\n").out
    (facts,) = json.loads(command("replay game --json").out)
    assert (facts["winners"], facts["reason"]) == ([0], "resignation")
    assert Path("game").read_text() == text


def test_undo_returns_a_whole_load_and_never_passes_a_reveal(command):
    state, moves = tablier.load("turnstile").start(), []
    while not any(move.startswith("cover") for move in state.legal_moves()):
        moves.append(state.legal_moves()[0])
        state = state.play(moves[-1])
    loads = [at for at, move in enumerate(moves) if move.startswith("load")]
    Path("game").write_text(f'[Game "turnstile"] {" ".join(moves[: loads[3]])}')
    command("play --resume game --seats you,you", "undo\n")
    assert len(saved("game").moves) == loads[0]
    cover = next(move for move in state.legal_moves() if move.startswith("cover"))
    Path("game").write_text(f'[Game "turnstile"] {" ".join(moves)} {cover}')
    assert "a reveal" in command("play --resume game --seats you,you", "undo\n").out
    assert saved("game").moves[-1] == cover


def test_save_moves_the_game_and_keeps_what_the_file_held(command):
    Path("my game").write_text("mine")
    done = command(TWO, "pb2\nsave no/such/folder\nsave a\0b\nsave 'my game'\npc3\n")
    assert "Cannot write" in done.out and "--resume 'my game'" in done.out
    assert saved("my game").moves == ("pb2", "pc3")
    assert Path("my game.1.bak").read_text() == "mine"


def test_a_game_whose_file_is_read_only_is_saved_elsewhere(command):
    Path("game").write_text('[Game "ticgotac"] pb2')
    Path("game").chmod(0o444)
    done = command("play --resume game --seats you,you", "pc3\n")
    assert done.err.count("Cannot write game") == 1
    assert (saved().moves, saved(where(done)).moves) == (("pb2",), ("pb2", "pc3"))


def test_a_game_that_can_be_saved_nowhere_is_printed(command, monkeypatch):
    def full_disk(path, texts):
        raise TablierError("full")

    monkeypatch.setattr(files, "save_texts", full_disk)
    out = command("play ticgotac --seats you,you", "pb2\npc3\n").out
    assert tablier.records.read(out.partition("Copy it from here:")[2])[0].moves == ("pb2", "pc3")
    assert not list(Path().iterdir())


def test_the_bots_cards_are_not_shown(command):
    out = command("play turnstile --seats you,random --seed 1").out
    assert "North draws 8 cards." in " ".join(out.split())


def test_a_move_may_be_typed_as_the_app_names_it(command):
    done = command(TWO, "a peg on b2 un bloc en c3\npeg z9\n")
    assert saved().moves == ("pb2", "bc3")
    assert "The fault is in 'z9'." in " ".join(done.out.split())


def test_the_score_sheet_is_shown_in_play_and_in_a_replay(command):
    Path("game").write_text(
        '[Game "trictrac"][Options "partie=ecrire"]'
        '[Position "1:15 1:15 9:0p 8:0 0 choose 21 00 0 0:0,0:0 1 0"] go'
    )
    row = "Score sheet 1. Black led. Holes 9 to 8, petite bredouille. White wins (9 + 2)"
    for line in ("replay game", "play --resume game --seats you,you"):
        assert row in " ".join(command(line, "").out.split())


def test_a_piped_play_is_blamed_for_its_garbled_half(command):
    Path("game").write_text('[Game "trictrac"] o52 65')
    out = " ".join(command("play --resume game --seats you,you", "1/7 1/x\n").out.split())
    assert "'1/7 1/x' is refused. That is not a trictrac move. The fault is in 'x'." in out
