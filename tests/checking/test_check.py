"""Each kind of fault is planted, and must be found with its shortest game."""

from functools import partial
from random import Random

import pytest

import tablier
from tablier.checking import other_process, properties, search
from tablier.checking.lines import Broken, CheckedLine
from tablier.checking.search import check
from tablier.core.drawing.textboard import TextPainter
from tablier.core.errors import IllegalMove
from tablier.core.state import State

from support.designing import EXAMPLES, stones, variant, written

Ticgotac = type(tablier.load("ticgotac"))


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(other_process, "HASH_SEEDS", ("1",))
    monkeypatch.setattr(search, "NEAR_POSITIONS", 8)
    monkeypatch.setattr(search, "SEARCHED_POSITIONS", 400)
    monkeypatch.setattr(search, "SHRINKING_MOVES", 6000)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_the_examples_are_sound(path):
    small = {"hex": {"size": 3}, "kalah": {"pits": 3, "seeds": 2}}.get(path.stem, {})
    assert check(tablier.load(path, **small), games=3).faults == []


@pytest.mark.parametrize(
    ("more", "problem", "moves"),
    [
        ("def play(self, move): self.take(move); 1 / (self.left - 3)", "ZeroDivision", "2 2"),
        ("def moves(self): return ['1', '2'] if self.left > 1 else []", "no move", "2 2 2"),
        ("def diagram(self): return 'x' * 81 * (self.left == 5)", "81 columns", "2"),
        ("def describe(self, move): return '{left}' if self.left == 6 else None", "blank", "1"),
        ("def evaluate(self, seat): return self.left - 3 or None", "finite number", None),
        ("def grid(self): return [[1], [1] * (1 + (self.left == 3))]", "equal length", "2 2"),
        ("def start(self): self.left, self.log = 7, 'x' * 4100", "cannot be read back", ""),
        ("def evaluate(self, seat): return 10**400", "finite number", ""),
        ("max_length = 5", "has not ended after 5 moves", None),
    ],
)
def test_a_fault_in_a_file(more, problem, moves, tmp_path):
    fault = check(tablier.load(stones(tmp_path, more)), games=8).faults[0]
    assert problem in fault.problem
    assert moves is None or (" ".join(fault.moves), fault.shortest) == (moves, True)


def test_one_endless_game_is_enough(tmp_path):
    report = check(tablier.load(stones(tmp_path, "def play(self, move): pass")))
    assert [len(fault.moves) for fault in report.faults] == [5000]
    assert report.games == 0


def test_a_fault_too_deep_to_search_for_is_shrunk(tmp_path):
    more = """
    def start(self):
        self.log = []
    def moves(self):
        return list("abcdefghijklmnopqrst")
    def play(self, move):
        self.log.append(move)
        assert self.log.count("a") < 4
        if len(self.log) == 90:
            self.finish()
    """
    (fault,) = check(tablier.load(stones(tmp_path, more)), games=2).faults
    assert (fault.moves, fault.shortest) == (("a",) * 4, False)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('else "deal ?"', "else move", "though its view hides the difference"),
        ("deck = self.unseen()", "deck = self.unseen(); self.shown = []", "No position is found"),
        ("random.shuffle(deck)", '__import__("random").shuffle(deck)', "two guesses"),
        (
            "hands[self.player]]",
            "hands[self.player][sum(self.hands[0]) % 2 - 1 :]]",
            "depend on what is hidden",
        ),
    ],
)
def test_a_leak_or_a_bad_guess(old, new, problem, tmp_path):
    text = (EXAMPLES / "sealed_bids.py").read_text().replace(old, new)
    faults = check(tablier.load(written(tmp_path, text)), games=2).faults
    assert any(problem in fault.problem for fault in faults), faults


def test_what_is_legal_but_odd_is_a_doubt(tmp_path):
    more = "def play(self, move): self.take(move); self.player = 0"
    report = check(tablier.load(stones(tmp_path, more)), games=2)
    assert report.doubts == ["Player 2 never moved. Does play() set self.player?"]
    path = variant(tmp_path, '"ticgotac"', "def allows(self, move): return move != 'c3'")
    assert "never forbade" in check(tablier.load(path, size=3), games=1).doubts[0]


def test_a_name_that_nothing_uses_is_a_doubt(tmp_path):
    more = "size = tablier.option(3, [3])\ntitle = 'Mine'\ndef evalute(self, seat): return 0"
    doubts = check(tablier.load(stones(tmp_path, more)), games=1).doubts
    assert [doubt.split()[2] for doubt in doubts] == ["size.", "evalute."]


def test_a_guess_that_hangs_on_the_order_of_a_set_is_found(tmp_path):
    text = (EXAMPLES / "sealed_bids.py").read_text()
    text = text.replace("deck = self.unseen()", "deck = [*map(int, {*map(str, self.unseen())})]")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(other_process, "HASH_SEEDS", ("1", "2"))
        (fault,) = check(tablier.load(written(tmp_path, text)), games=1).faults
    assert fault.problem.startswith("In another process")


def test_a_variant_that_draws_random_numbers_is_found(tmp_path):
    """It reads each move, or else one lucky number would allow them all."""
    ruling = "move != '' and (self.played > 0 or __import__('random').random() < 0.5)"
    more = f"def allows(self, move): return {ruling}"
    (fault,) = check(tablier.load(variant(tmp_path, '"ticgotac"', more)), games=1).faults
    assert (fault.problem[:18], fault.moves) == ("In another process", ())


def forgetful(self, board):
    twin = board.copy()
    twin.player = min(board.player, 0)
    return Ticgotac.write(self, twin)


def lenient(self, position):
    return Ticgotac.read(
        self, position.rstrip("0") if position.endswith("00") else position.strip()
    )


class Buttonless(TextPainter):
    def scene(self, draft):
        scene = super().scene(draft)
        scene.buttons.pop("pa1", None)
        return scene


@pytest.mark.parametrize(
    ("planted", "problem", "length"),
    [
        ({"token": lambda self, board, action: "x"}, "same token", 0),
        ({"normalise": lambda self, text: text}, "cannot be typed", 0),
        ({"actions": property(lambda self: 3, lambda *_: None)}, "declares 3 ids", 0),
        ({"max_length": property(lambda self: 2, lambda *_: None)}, "max_length", 2),
        ({"reasons": ()}, "does not declare", None),
        ({"write": forgetful}, "position", 1),
        ({"read": lenient}, "read() accepts", None),
        ({"read_view": lambda self, view, seat: lenient(self, view)}, "read_view() accepts", None),
        ({"refusal": lambda *_: IllegalMove("No", "no")}, "must be refused", 0),
        ({"__reduce__": lambda self: (partial(Ticgotac, size=3), ())}, "pickled state", 0),
        ({"painter": lambda self: Buttonless}, "plays pa1 in the browser", 0),
        ({"describe": lambda *_: []}, "not told of its own move", 0),
        ({"prompt": lambda *_: 1 / 0}, "test_check.py, line", 0),
    ],
)
def test_a_fault_in_a_compiled_game(planted, problem, length, monkeypatch):
    kind = type("Planted", (Ticgotac,), planted | {"__module__": "tablier"})
    monkeypatch.setattr(tablier, "Planted", kind, raising=False)  # for pickle to find
    faults = [each for each in check(kind(size=3), games=3).faults if problem in each.problem]
    assert faults
    assert length in (None, len(faults[0].moves))


class Skewed:
    """Stands in for a compiled board whose quick move or observation is wrong."""

    def __init__(self, board):
        self.actions, self.player = board.actions, board.player

    def copy(self):
        return self

    def random_action(self, rng):
        return self.actions()[0]

    def observation(self, seat, size):
        return (2.0,) * size


@pytest.mark.parametrize(
    "holds",
    [properties.the_quick_random_move_has_the_right_odds, properties.observations_fill_their_shape],
)
def test_wrong_odds_and_observations_are_found(holds):
    start = tablier.load("ticgotac").start()
    state = State(start.game, Skewed(start.board()))
    state._tokens = start._legal()
    with pytest.raises(Broken):
        holds(CheckedLine((state,)), Random(0))
