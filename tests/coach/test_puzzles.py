import json
import math
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

import tablier
from tablier.cli.main import main
from tablier.coach.exercises.puzzlefiles import puzzles, read, write
from tablier.coach.exercises.puzzles import GRADES, Puzzle, after
from tablier.coach.mining import clear_best, forced_wins, miner
from tablier.core.errors import TablierError
from tablier.core.players import OVER
from tablier.search.proving.win_in import Unproved, WinIn

FORCED, LUCKY = ("ticgotac", "tricala", "trifecta"), ("trictrac", "turnstile")
PLAIN_NODES = 40_000


class Minimax:
    """The definition of a forced win, with no table, ordering or compiled search."""

    def __init__(self, solver):
        self.solver, self.nodes = solver, 0

    def wins(self, board, move, turns):
        self.nodes += 1
        if self.nodes > PLAIN_NODES:
            raise Unproved
        reached = board.after(move)
        if reached.player == OVER:
            return reached.winners == 1 << self.solver
        turns -= board.player == self.solver != reached.player
        enough = any if reached.player == self.solver else all
        return turns > 0 and enough(self.wins(reached, each, turns) for each in reached.actions())


def reprove(puzzle, prover):
    """Along the line, no quicker win exists, and `answer` takes exactly the moves that win."""
    state, turns, solver = puzzle.state, puzzle.turns, puzzle.state.player
    previous = None
    for at, token in enumerate(puzzle.line):
        board = state.board()
        if state.player == solver != previous:
            if turns > 1:
                assert not any(prover.wins(board, move, turns - 1) for move in board.actions())
            ends = winning_ends(puzzle, prover, puzzle.line[:at], turns)
            assert len(ends) == 1 or (ends and turns == 1 < puzzle.turns)
            turns -= 1
        previous, state = state.player, state.play(token)


def winning_ends(puzzle, prover, played, turns):
    state, ends = after(puzzle.state, played), set()
    for token in state.legal_moves():
        wins = prover.wins(state.board(), state.action(token), turns)
        assert (puzzle.answer([*played, token]) is not None) == wins
        if wins and state.play(token).player == state.player:
            ends |= winning_ends(puzzle, prover, [*played, token], turns)
        elif wins:
            ends.add(state.play(token))
    return ends


@pytest.mark.parametrize("name", FORCED + LUCKY)
def test_a_game_has_thirty_puzzles_of_every_grade_easiest_first(name):
    grades = [puzzle.grade for puzzle in puzzles(name)]
    assert len(grades) >= 30
    assert grades == sorted(grades, key=GRADES.index)
    assert min(Counter(grades)[grade] for grade in GRADES) >= 5
    assert {puzzle.goal for puzzle in puzzles(name)} == {"win" if name in FORCED else "best"}


@pytest.mark.parametrize("name", FORCED + LUCKY)
def test_every_line_is_legal_and_is_answered_move_by_move(name):
    for puzzle in puzzles(name):
        assert puzzle.intro and puzzle.start.game == tablier.load(name)
        played, solver = [], puzzle.state.player
        while not puzzle.solved(played):
            assert after(puzzle.state, played).player == solver
            played.append(puzzle.line[len(played)])
            played += puzzle.answer(played)
        assert tuple(played) == puzzle.line
        assert puzzle.goal == "best" or after(puzzle.state, played).winners == (solver,)


@pytest.mark.parametrize("name", FORCED)
def test_every_win_is_forced_and_has_one_answer(name):
    for puzzle in puzzles(name):
        game = puzzle.state.game
        reprove(puzzle, WinIn(puzzle.state.board(), game.seats, game.actions, 10**8))


@pytest.mark.parametrize("name", FORCED)
def test_plain_minimax_agrees_where_it_is_quick_enough(name):
    proved = 0
    for puzzle in puzzles(name):
        with suppress(Unproved):
            if puzzle.turns <= 2:
                reprove(puzzle, Minimax(puzzle.state.player))
                proved += 1
    assert proved >= 5


@pytest.mark.parametrize("name", LUCKY)
def test_a_best_move_stands_out_in_a_new_search(name):
    for puzzle in puzzles(name):
        assert puzzle.best - puzzle.second >= clear_best.MARGIN - 0.001
        history = clear_best.seen_by_solver(puzzle.start, puzzle.intro)
        chances = tablier.bot("master:nodes=6000", seed=99).chances(puzzle.state, history)
        right = [chance for token, chance in chances.items() if puzzle.solved([token])]
        wrong = [chance for token, chance in chances.items() if puzzle.answer([token]) is None]
        assert len(right) + len(wrong) == len(chances)
        assert min(right) - max(wrong) >= clear_best.MARGIN / 2


def test_a_best_move_with_cards_needs_no_reading_of_the_rival():
    for puzzle in puzzles("turnstile"):
        chances = clear_best.by_even_deals(puzzle.state, 99)
        assert puzzle.solved([max(chances, key=chances.get)])


def test_a_best_move_does_not_depend_on_the_hidden_cards():
    puzzle = next(each for each in puzzles("turnstile") if each.best - each.second > 0.2)
    state = puzzle.state
    twins = [state.game.sample(state.view(state.player), state.player, seed=s) for s in (1, 2)]
    assert twins[0] != twins[1]
    one, other = (clear_best.clear_best(twin, (), 1) for twin in twins)
    assert (one.line, one.best, one.second) == (other.line, other.best, other.second)


def test_moves_as_good_as_the_best_are_right():
    tied = [puzzle for puzzle in puzzles("turnstile") if puzzle.also]
    assert tied
    assert all(puzzle.solved(way) for puzzle in tied for _turn, way in puzzle.also)


def test_a_turn_may_be_played_in_any_order_that_leads_to_the_same_position():
    position = "./r,./.,.,./rs,.,rs,./s,r,r,s,./.,r,s,s,.,. r 0,0 0 -"
    start = tablier.load("tricala", stones=6).parse(position)
    one, other = ("d1-d2", "s"), ("d3-d2", "s")
    assert after(start, one) == after(start, other)
    puzzle = forced_wins.forced_win(start, (), 3)
    assert puzzle.answer(one[:1]) == puzzle.answer(other[:1]) == ()
    assert puzzle.answer(one) == puzzle.answer(other) != ()
    assert puzzle.solved(one + puzzle.line[2:]) and puzzle.solved(other + puzzle.line[2:])
    reprove(puzzle, WinIn(start.board(), 2, start.game.actions, 10**8))


@pytest.fixture
def win_in_two():
    return next(puzzle for puzzle in puzzles("ticgotac") if puzzle.turns == 2)


def test_nonsense_is_wrong_and_solves_nothing(win_in_two):
    first, _reply, last = win_in_two.line
    for played in (
        ["zz"],
        [first, "zz", last],
        [*win_in_two.line[:2], "zz"],
        [*win_in_two.line, last],
    ):
        assert win_in_two.answer(played) is None
        assert not win_in_two.solved(played)
    assert not win_in_two.solved([]) and not win_in_two.solved([first])


def test_either_of_two_winning_last_moves_is_right():
    def endings(puzzle):
        state = after(puzzle.state, puzzle.line[:-1])
        won = (puzzle.state.player,)
        return [token for token in state.legal_moves() if state.play(token).winners == won]

    puzzle = next(each for name in FORCED for each in puzzles(name) if len(endings(each)) > 1)
    assert all(puzzle.solved([*puzzle.line[:-1], token]) for token in endings(puzzle))


def test_a_position_with_two_answers_is_no_puzzle():
    start = tablier.load("ticgotac", size=4).start()
    one_way = ("pa1", "bd4", "pa2", "bc3", "pa3", "bd2")
    assert forced_wins.forced_win(start, one_way, 2).line == ("pa4",)
    two_ways = (*one_way, "pb1", "bb4", "pc1", "pc4")
    assert {after(start, [*two_ways, last]).winners for last in ("pa4", "pd1")} == {(0,)}
    assert forced_wins.forced_win(start, two_ways, 2) is None


def test_a_proof_that_runs_out_of_nodes_claims_nothing(win_in_two):
    board = win_in_two.state.board()
    with pytest.raises(Unproved):
        WinIn(board, 2, win_in_two.state.game.actions, 3).wins(
            board, win_in_two.state.action(win_in_two.line[0]), 2
        )


@pytest.mark.parametrize(
    ("goal", "length", "missed", "grade"),
    [("win", 3, 0.25, "easy"), ("win", 3, 0.3, "medium"), ("best", 1, 0.5, "hard")],
)
def test_a_grade_follows_the_share_of_tries_missed(win_in_two, goal, length, missed, grade):
    assert (
        Puzzle(win_in_two.start, win_in_two.intro, win_in_two.line[:length], goal, missed).grade
        == grade
    )


def run(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["tablier", "puzzles", *map(str, words)])
    return main()


def test_mining_repeats_by_the_command_that_its_file_names(monkeypatch, capsys, tmp_path):
    path = tmp_path / "mined.json"
    assert (
        run(monkeypatch, "ticgotac", "-o", "size=4", "--count", 3, "--seed", 5, "--out", path) == 0
    )
    mined = read(path, "ticgotac")
    assert len(mined) == 3 and mined[0].start.game.options["size"] == 4
    for puzzle in mined:
        reprove(puzzle, WinIn(puzzle.state.board(), 2, puzzle.state.game.actions, 10**8))
    assert run(monkeypatch, *json.loads(path.read_text())["command"].split()[2:]) == 0
    assert capsys.readouterr().out == path.read_text()


def test_mining_needs_no_evaluation(monkeypatch):
    game = tablier.load("ticgotac", size=4)
    monkeypatch.setattr(type(game), "strategy", lambda game: None)
    monkeypatch.setattr(miner, "LEVEL_NODES", 200)
    [puzzle] = miner.mine(game, 1, 1)
    reprove(puzzle, WinIn(puzzle.state.board(), 2, game.actions, 10**8))


def test_mining_finds_a_best_move_with_dice(monkeypatch, capsys):
    assert run(monkeypatch, "trictrac", "-o", "holes=2", "--count", 1, "--seed", 1) == 0
    [entry] = json.loads(capsys.readouterr().out)["puzzles"]
    assert entry["best"] - entry["second"] >= clear_best.MARGIN - 0.001


def test_a_file_that_cannot_be_written_is_refused(monkeypatch, capsys, tmp_path):
    assert run(monkeypatch, "ticgotac", "--out", tmp_path / "absent" / "mined.json") == 2
    assert "Cannot write" in capsys.readouterr().err


def test_a_game_without_the_file_has_no_puzzles(monkeypatch):
    class Bare(type(tablier.load("ticgotac"))):
        pass

    monkeypatch.setattr("tablier.coach.exercises.puzzlefiles.load", lambda name: Bare())
    assert puzzles.__wrapped__("bare") == ()


def test_a_damaged_file_says_what_is_wrong(win_in_two, tmp_path):
    text = partial(write, win_in_two.start.game, command="", seed=1)
    sound, path = text([win_in_two]), tmp_path / "puzzles.json"
    path.write_text(sound)
    assert read(path, "ticgotac") == (win_in_two,)
    for damaged, cause in [
        (sound[:-9], "truncated"),
        ('{"format": 2}', "format 2"),
        (sound.replace('"ticgotac"', '"tricala"'), "another game"),
        (sound.replace('"size": 5', '"size": 50'), "size"),
        (sound.replace('"goal"', '"aim"'), "aim"),
        (text([win_in_two, win_in_two]), "twice"),
        (text([replace(win_in_two, missed=math.pi)]), "missed"),
        (sound.replace('"intro": "', '"intro": "zz '), "Puzzle 1 is damaged"),
        (text([replace(win_in_two, line=())]), "does not reach its goal"),
        (text([replace(win_in_two, line=win_in_two.line[:1])]), "does not reach its goal"),
        (text([replace(win_in_two, also=((7, win_in_two.line[:1]),))]), "does not reach its goal"),
        (
            text([replace(win_in_two, goal="best", line=win_in_two.line[:1])]),
            "does not reach its goal",
        ),
    ]:
        path.write_text(damaged)
        with pytest.raises(TablierError, match=rf"puzzles\.json: .*{cause}"):
            read(path, "ticgotac")
