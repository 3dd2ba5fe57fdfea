"""A variant changes what it says, and keeps the rest of its original."""

import pickle
import random
from collections import Counter
from functools import cache

import pytest

import tablier
from tablier.checking import properties
from tablier.checking.lines import CheckedLine
from tablier.cli import starters
from tablier.coach.advice.hints import hint
from tablier.coach.advice.moments import Moment
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send
from tablier.core.errors import RulesError
from tablier.core.rng import Rng
from tablier.search.parts.budget import Budget
from tablier.search.proving.solver import solve

from support.designing import EXAMPLES, variant, written
from support.playing import played, random_game, random_token
from support.serving import SHORT

EDGE = tablier.load(EXAMPLES / "ticgotac_edge_start.py")
SMALL = 'tablier.load("ticgotac", size=3)'
MISERE = """
def judge(self):
    if self.state.reason == "line":
        self.finish(1 - self.state.winners[0], reason="made a line")
"""


def test_a_forbidden_move_is_neither_listed_nor_accepted_nor_drawn_at_random():
    start, rng = EDGE.start(), Rng(1)
    assert len(start.legal_moves()) == 2 * 16  # a peg or a block, on each edge square
    with pytest.raises(tablier.IllegalMove) as caught:
        start.play("pb2")
    assert caught.value.code == "forbidden"
    assert "pb2" in start.play("pa1").legal_moves()
    drawn = Counter(start.move(start.board().random_action(rng)) for _ in range(3200))
    assert sorted(drawn) == sorted(start.legal_moves())
    assert 60 < min(drawn.values()) <= max(drawn.values()) < 140


def test_switched_off_it_is_the_original():
    off, original = type(EDGE)(variant="off", size=4), tablier.load("ticgotac", size=4)
    assert off.start().perft(3) == original.start().perft(3)
    assert off.start().play("pb2").position == original.start().play("pb2").position


def test_rulings_that_ignore_the_position_are_asked_once():
    start, calls = EDGE.start(), EDGE._caller.calls
    counts = start.perft(3)
    before = calls.total()
    assert (start.perft(3), calls.total(), EDGE.pace) == (counts, before, None)


def test_a_ruling_may_read_the_position(tmp_path):
    more = """
    def allows(self, move):
        return move[0] == "p" or self.state.position.startswith("...")
    """
    game = tablier.load(variant(tmp_path, SMALL, more))
    assert "ba1" in played(game.start(), "pc1").legal_moves()
    assert "ba1" not in played(game.start(), "pc3").legal_moves()
    assert game.pace


def test_where_no_move_is_allowed_all_are(tmp_path):
    game = tablier.load(variant(tmp_path, SMALL, "def allows(self, move): return False"))
    assert game.start().legal_moves() == game.original.start().legal_moves()


def test_another_start_keeps_the_compiled_board_and_the_whole_strategy(tmp_path):
    more = 'def start(self, state): return state.play("c2")'
    game, original = tablier.load(variant(tmp_path, '"tricala"', more)), tablier.load("tricala")
    assert game.start().position == original.start().play("c2").position
    assert type(game.opening()) is type(original.opening())
    assert game.strategy().endings


def test_another_ending_overrules_the_result_and_the_evaluation(tmp_path):
    game = tablier.load(variant(tmp_path, SMALL, MISERE))
    state = played(game.start(), "pa1 pa3 pb1 pb3")
    end = state.play("pc1")
    assert (end.winners, end.reason) == ((1,), "made-a-line")
    assert game.verdict(end.board()) == "Light wins. Reason: made a line."
    assert pickle.loads(pickle.dumps(end)).winners == (1,)
    assert game.strategy() is None
    assert tablier.bot("club", seed=1).choose(state) != "pc1"
    assert "pc1" not in hint(Moment(game, state.board())).moves


def test_an_earlier_ending_keeps_an_evaluation_that_still_fits(tmp_path):
    more = """
    def judge(self):
        if self.played == 14 and self.state.winners is None:
            self.finish(reason="time")
    """
    game = tablier.load(variant(tmp_path, SMALL, more))
    assert game.strategy().search == "alphabeta"
    assert max(len(random_game(game, seed)[1]) for seed in range(30)) <= 14


@cache
def value(state):
    """Plain minimax for seat 0, through the library alone."""
    if state.scores:
        return state.scores[0]
    return (min if state.player else max)(value(state.play(each)) for each in state.legal_moves())


def test_the_solver_does_not_trust_threats_that_the_variant_forbids(tmp_path):
    more = 'def allows(self, move): return move[0] == "p" and move != "pc1"'
    game = tablier.load(variant(tmp_path, 'tablier.load("ticgotac", size=3, supply=3)', more))
    for seed in range(12):
        states, _moves = random_game(game, seed)
        state = states[max(len(states) - 5, 0)]
        score = abs(state.player - value(state))
        assert solve(state, Budget(10**6), 10**7).value == {0: "loss", 0.5: "draw", 1: "win"}[score]


@pytest.mark.parametrize("name", SHORT)
def test_each_game_can_be_varied_and_keeps_its_board_words_and_search(name, tmp_path):
    original = tablier.load(name, **SHORT[name])
    text = starters.variant("mine", original).replace("self.played > 0 or", "self.played > 40 or")
    game, rng = tablier.load(written(tmp_path, text), **SHORT[name]), random.Random(1)
    line = CheckedLine((game.start(),))
    while line.state.player < 0:
        line = line.then(line.state.legal_moves()[0])
    twin = played(original.start(), " ".join(line.moves))
    assert line.state.legal_moves() == twin.legal_moves()[1:]
    painter = pictures.painter_after(game.start(), line.moves, Screen(twin.player, 0, acts=True))
    own = pictures.painter_after(original.start(), line.moves, painter.screen)
    assert painter.table() == own.table()
    for scene in pictures.reachable(painter).values():
        leads = [*scene.touches.values(), *scene.buttons.values()]
        for send in (lead for lead in leads if isinstance(lead, Send)):
            played(line.state, " ".join(send.tokens))
    assert game.strategy().search == original.strategy().search
    token = tablier.bot("expert:nodes=500", seed=1).choose(line.state)
    assert line.state.describe(token, None) == twin.describe(token, None)
    for _move in range(4):
        line = line.then(random_token(line.state, rng))
    for holds in (*properties.BASIC, *properties.FURTHER):
        holds(line, rng)


@pytest.mark.parametrize("spec", ["mcts:simulations=900,threads=2", "master:nodes=9000,threads=2"])
def test_an_exception_in_a_search_has_its_line_and_moves(spec, tmp_path):
    more = """
    def judge(self):
        if self.state.position.startswith("PPP") or self.state.position.startswith("ppp"):
            ARMED and 1 / 0
    """
    game = tablier.load(variant(tmp_path, SMALL, more))
    game.strategy()
    game.design.kind.judge.__globals__["ARMED"] = True
    with pytest.raises(RulesError) as caught:
        tablier.bot(spec, seed=1).choose(played(game.start(), "pa3 pa1"))
    assert "mine.py, line 7: ZeroDivisionError" in str(caught.value)
    assert caught.value.moves[:2] == ("pa3", "pa1")
    assert played(game.original.start(), " ".join(caught.value.moves)).position[:3].lower() == "ppp"
    assert game.start().play("pa1").player == 1


@pytest.mark.parametrize(
    ("original", "more", "cause"),
    [
        ('"chess"', "def judge(self): pass", "with one of: "),
        (SMALL, "", "needs one of the methods"),
        (SMALL, "def start(self, state): state.play('pa1')", "must return an unfinished position"),
        (SMALL, "def start(self, state): return state.play('pb2')", "line 5: IllegalMove"),
        (SMALL, "def allows(self, move): move != 'pa1'", "True or False, not None"),
        (SMALL, "size = tablier.option(1, [1])\ndef judge(self): pass", "size is taken"),
        (SMALL, "def start(self): pass", r"line 5: .* def start\(self, state\):"),
        (SMALL, "n = 0\ndef allows(self, move): self.n += 1", "line 6: .* self.n would be lost"),
    ],
)
def test_a_mistake_is_named(original, more, cause, tmp_path):
    with pytest.raises(RulesError, match=cause):
        tablier.load(variant(tmp_path, original, more)).start().legal_moves()


@pytest.mark.parametrize(
    "ruling",
    [
        "return not isinstance(move, str) or move[0] == 'b'",
        "try: return move[0] == 'b'\n    except TypeError: return True",
    ],
)
def test_a_cautious_ruling_is_not_taken_to_allow_everything(ruling, tmp_path):
    game = tablier.load(variant(tmp_path, SMALL, f"def allows(self, move):\n    {ruling}"))
    assert {move[0] for move in game.start().legal_moves()} == {"b"}


def test_start_may_read_what_the_other_methods_may(tmp_path):
    more = "def start(self, state): return self.state.play(f'pa{1 + self.player + self.played}')"
    game = tablier.load(variant(tmp_path, SMALL, more))
    assert game.start().position == game.original.start().play("pa1").position
