"""Whatever goes wrong in a file gets one message, with its line and the moves that led there."""

import codecs
import math
import pickle

import pytest

import tablier
from tablier.bots import baselines
from tablier.coach.advice.hints import hint
from tablier.coach.advice.moments import Moment
from tablier.core.errors import RulesError
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.designing import STONES, stones, written
from support.playing import played, random_game

LATE = """
def play(self, move):
    self.take(move)
    if self.left == 1 and ARMED:
        raise ARMED
"""
JUDGED = "def evaluate(self, seat):\n    return 0\n"
SEARCHES = {
    "mcts": lambda state: tablier.bot("mcts:seconds=1000,threads=2").choose(state),
    "master": lambda state: tablier.bot("master:seconds=1000").choose(state),
    "club": lambda state: tablier.bot("club").choose(state),
    "solver": lambda state: solve(state, Budget(seconds=1000), 10**6),
    "perft": lambda state: state.perft(6),
    "hint": lambda state: hint(Moment(state.game, state.board())),
}


def armed(folder, error, more=""):
    """Return a game that fails only once it is loaded, so that nothing is cached."""
    path = written(folder, stones(folder, LATE + more).read_text() + "\nARMED = None", "stones.py")
    game = tablier.load(path).careful()
    game.strategy()
    game.design.kind.play.__globals__["ARMED"] = error
    return game


@pytest.mark.parametrize("more", ["", JUDGED], ids=["playouts", "evaluation"])
@pytest.mark.parametrize("search", SEARCHES)
def test_an_exception_stops_any_search(search, more, tmp_path):
    game = armed(tmp_path, KeyError("oops"), f"{more}# {search}")
    with pytest.raises(RulesError) as caught:
        SEARCHES[search](game.start().play("1"))
    place, code, moves = str(caught.value).split("\n")
    assert (place, code) == ("stones.py, line 17: KeyError: 'oops'", "    raise ARMED")
    assert moves.endswith(": " + " ".join(caught.value.moves))
    assert (caught.value.moves[0], sum(map(int, caught.value.moves))) == ("1", 6)
    assert game.start().play("2").legal_moves() == ["1", "2"]  # nothing is left pending


def test_ctrl_c_in_the_rules_stays_ctrl_c(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        SEARCHES["mcts"](armed(tmp_path, KeyboardInterrupt()).start())


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("def moves(self)\n    pass", "line 14: SyntaxError: expected ':'"),
        ("size = nine", "line 14: NameError"),
        ("exit()", "line 14: SystemExit"),
        ("play = None", r"has no method play\(\)"),
        ("def __init__(self): pass", r"Set the attributes in start\(\)"),
        ("def hide(self, seat): pass", r"has no method guess\(\)"),
        ("seats = 0", "seats is a number from 1 to 8"),
        ("size = tablier.option(3, [4, 5])", "The option size needs a default and choices"),
        ("seats = 'A', 'A'", "a different name for each"),
        ("player = tablier.option(0, [0, 1])", "An option cannot be named player"),
        ("n = tablier.option(0, [0]); N = tablier.option(0, [0])", "cannot be named n "),
        ("import my_helpers", "but not a file beside it"),
        ("def moves(): pass", r"line 14: This method must begin: def moves\(self\):"),
        ("def evaluate(self): pass", r"line 14: .* def evaluate\(self, seat\):"),
        ("def start(self): self.dés = 1", "line 14: Name self.dés in a to z"),
        ("def moves(self): self.finish(); return ['1']", r"moves\(\) calls self.finish"),
        ("def play(self, move): self.finish(reason=[])", r"line 14: Write the reason \[\] out"),
        ("def moves(self): return [1, 2]", "line 14: moves.. gave the move 1. A move is text"),
        ("def moves(self): return [(0, 1)]", r"gave the move \(0, 1\)"),
        ("def moves(self): return '12'", "must return a list of moves"),
        ("def moves(self): pass", "must return a list of moves, not None"),
        ("def moves(self): return []", "gave no move, but the game is not over"),
        ("def moves(self): return ['1,2']", "could not stand in a record"),
        ("def moves(self): return ['a', 'A']", "would be typed alike"),
        ("def moves(self): return map(str, range(2000))", "2000 moves, of 1024 at most"),
        ("def all_moves(self): return ['1']", r"'2', which all_moves\(\) does not list"),
        ("def moves(self): self.left -= 1; return ['1']", r"moves\(\) changes self.left"),
        ("def play(self, move): pass", "has not ended after 5000 moves"),
        ("def play(self, move): return 0", r"play\(\) returns nothing"),
        ("def play(self, move): self.lfet = 0", "self.lfet comes or goes"),
        ("def play(self, move): self.left = range(2)", "self.left holds a value of type range"),
        ("def play(self, move): self.player = 2", "self.player is 2. It must be a seat"),
        ("def play(self, move): self.player = -1", r"there is no chances\(\)"),
        ("def play(self, move): self.finish(0, 'why')", "takes the winning seats"),
        ("def play(self, move): self.finish(reason=move)", "Write the reason '.' out"),
        ("def play(self, move): self.finish(); self.finish()", "called twice"),
        ("def start(self): self.left = __import__('random').randrange(9, 10**9)", "same moves"),
        (
            "pile = [9]\ndef play(self, move):\n    self.take(move); self.pile.append(1)\n"
            "    self.player = len(self.pile) // 7 % 2",
            "not in the class or the file",
        ),
    ],
)
def test_a_mistake_in_the_class_is_named(more, message, tmp_path):
    with pytest.raises(RulesError, match=message):
        random_game(tablier.load(stones(tmp_path, more)), 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There is no game in this file"),
        ("import tablier\nclass Mine: pass", "There is no game in this file"),
        (STONES + STONES.replace("Stones", "Pebbles"), "several games: Stones, Pebbles"),
    ],
)
def test_a_file_holds_one_game(text, message, tmp_path):
    with pytest.raises(RulesError, match=message):
        tablier.load(written(tmp_path, text))


@pytest.mark.parametrize("text", ["x = 1\0", "\n\n\nx = 1\0"])
def test_a_file_with_a_null_is_not_text(text, tmp_path):
    with pytest.raises(tablier.TablierError, match=r"mine\.py is not UTF-8 text"):
        tablier.load(written(tmp_path, text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark_windows_lines_and_spaces_in_its_path(encoding, tmp_path):
    path = tmp_path / "Mon jeu d'été.py"
    path.write_bytes(codecs.encode(STONES.replace("\n", "\r\n") + "# é", encoding))
    game = tablier.load(str(path))
    assert (game.name, played(game.start(), "2 2 2 1").winners) == ("mon_jeu_d_ete", (1,))


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "old.py").write_bytes((STONES + "# é").encode("cp1252"))
    for name, cause in [("old.py", "not UTF-8"), ("none.py", "No such file"), ("", "directory")]:
        with pytest.raises(tablier.TablierError, match=cause):
            tablier.load(tmp_path / name)


@pytest.mark.parametrize(
    ("texts", "codes"),
    [(("勝ち", "負け"), ["勝ち", "負け"]), (("Égalité !", "2 в ряд"), ["egalite", "2-в-ряд"])],
)
def test_reasons_in_any_script_stay_apart(texts, codes, tmp_path):
    more = "def play(self, move): self.finish(reason={!r} if move == '1' else {!r})".format(*texts)
    start = tablier.load(stones(tmp_path, more)).start()
    assert [start.play(move).reason for move in "12"] == codes


def test_a_state_reaches_a_worker_however_long_its_text(tmp_path):
    more = "def start(self): self.left, self.log = 7, 'x' * 5000"
    start = tablier.load(stones(tmp_path, more)).start()
    assert pickle.loads(pickle.dumps(start)) == start


def test_print_goes_to_standard_error_and_not_for_ever(tmp_path, capsys):
    game = tablier.load(stones(tmp_path, "def play(self, move): print(move); self.take(move)"))
    tablier.bot("mcts").choose(game.start())
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 21)
    assert err.startswith("stones.py, line 14: ")


@pytest.mark.parametrize(
    "position",
    [
        "player=0",
        "player=0 left=3 extra=1",
        "player=5 left=3",
        "player=-2 left=3",
        "player=0 left=3 _end=((0,),'end')",
        "player=-2 left=0 _end=7",
        "player=0 left='x'",
        "player=0 left=0",
        "player=0 left=0x3",
        "player=0 left=print(1)",
        "player=0 left=" + "[" * 1500,
    ],
)
def test_a_bad_position_is_refused_and_never_run(position, tmp_path, capsys):
    with pytest.raises(tablier.InvalidPosition):
        tablier.load(stones(tmp_path)).parse(position)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("spec", ["mcts", "expert"])
def test_slow_rules_get_a_smaller_budget_and_no_more_than_a_few_seconds(
    spec, tmp_path, monkeypatch
):
    budgets, spend = [], baselines.spend
    monkeypatch.setattr(
        baselines, "spend", lambda *given: (budgets.append(given[1]), spend(*given))
    )
    slow = "def play(self, move):\n    for _ in range(5000): pass\n    self.take(move)"
    for more in ("", slow):
        tablier.bot(spec).choose(tablier.load(stones(tmp_path, more)).start())
    assert budgets[1].steps <= 512 < 1000 <= budgets[0].steps
    assert budgets[1].seconds < math.inf
