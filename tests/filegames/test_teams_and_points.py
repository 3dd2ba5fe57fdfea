"""Teams, points, and games against the game: the rules, the bots, records and `check`."""

import random
import re
from statistics import fmean

import pytest

import tablier
from tablier.checking.aims import undeclared
from tablier.records import Record, read, write
from tablier.search.parts.budget import Budget
from tablier.search.proving.expectation import expect
from tablier.search.proving.solver import solve, winners_of

from support.designing import SOLVED, stones, variant
from support.small_games import TOGETHER, best_fuse, best_lead, small_game

DEFUSED = "add-3 die-0 " * 5 + "add-3"
EXPLODED = "add-1 die-0 " * 5 + "add-1"


@pytest.fixture
def game(tmp_path):
    return lambda *words, **more: tablier.load(small_game(tmp_path, *words, **more))


def after(game, moves):
    return Record(game.start(), tuple(moves.split())).end()


def played(game, spec, seed):
    state, rng, bot = game.start(), random.Random(seed), tablier.bot(spec, seed=seed)
    while state.player != tablier.OVER:
        outcomes = state.chances()
        state = state.play(
            rng.choices(*zip(*outcomes, strict=True))[0] if outcomes else bot.choose(state)
        )
    return state


def ending(tmp_path, finish, more=""):
    """Return the end of a game of one move."""
    path = stones(tmp_path, f"{more}\ndef play(self, move): self.finish({finish})")
    return tablier.load(path).start().play("1")


PAIRS = "seats = 4; teams = ((0, 2), (1, 3))"


@pytest.mark.parametrize(
    ("more", "finish", "winners", "scores", "points"),
    [
        ("", "points=[31, 17]", (0,), (1, 0), (31, 17)),
        ("", "points=(-3, -2.5)", (1,), (0, 1), (-3, -2.5)),
        ("", "points=[0.1 + 0.2, 0.3]", (), (0.5, 0.5), (0.3, 0.3)),
        ("", "1, points={0: 9, 1: 2}", (1,), (0, 1), (9, 2)),
        ("seats = 3", "points=(n for n in (4, 1, 4))", (0, 2), (0.5, 0, 0.5), (4, 1, 4)),
        ("goal = 'fewest points'", "points=[31, 17]", (1,), (0, 1), (31, 17)),
        (PAIRS, "3", (1, 3), (0, 1, 0, 1), None),
        (PAIRS, "", (), (0.5,) * 4, None),
        (PAIRS, "points=[31, 17]", (0, 2), (1, 0, 1, 0), (31, 17, 31, 17)),
        (PAIRS, "points=[9, 5, 0, 5]", (1, 3), (0, 1, 0, 1), (9, 5, 0, 5)),
        (
            "seats = 'ABC'.replace('', ' ').split(); teams = [['A'], ['B', 'C']]",
            "1",
            (1, 2),
            (0, 1, 1),
            None,
        ),
        (
            "seats = tablier.option(3, range(2, 5)); teams = [range(4)]",
            "0",
            (0, 1, 2),
            (1, 1, 1),
            None,
        ),
        ("def teams(self): return [range(self.seats)]", "", (), (0, 0), None),
        ("seats = 1", "0, points=7", (0,), (1,), (7,)),
        # Stones names a winner elsewhere, so here points alone are a loss.
        (TOGETHER, "points=[7]", (), (0, 0), (7, 7)),
        # These words were a file's own before Tablier had a use for them.
        (
            "goal = 100; teams = 2\ndef both(self): return self.goal, self.teams",
            "0, 1",
            (0, 1),
            (0.5, 0.5),
            None,
        ),
    ],
)
def test_who_wins_and_what_each_scores(tmp_path, more, finish, winners, scores, points):
    end = ending(tmp_path, finish, more)
    assert (end.winners, end.scores, end.points) == (winners, scores, points)
    assert end.game.parse(end.position).points == points and end.game.start().points is None


@pytest.mark.parametrize(
    ("more", "finish", "said"),
    [
        ("seats = 3; teams = ((0, 1), (1, 2))", "0", "names seat 1 twice"),
        ("seats = 3; teams = ((0, 1),)", "0", "leaves out seat 2"),
        ("teams = ((1, 2),)", "0", "names seat 2, but the seats are 0 to 1"),
        ("teams = ((0, 1))", "0", "For one team of all, write [(0, 1)]"),
        ("teams = ((0, 1), ())", "0", "a team with no seat"),
        ("def teams(self): return self.left", "0", "may read only the options"),
        ("goal = 'points'", "0", "no finish() gives any"),
        ("goal = 'score'", "points=[1, 2]", "not 'score'"),
        (
            "goal = 'points'\ndef other(self): self.finish(points=[1, 2])",
            "0",
            "every finish() must",
        ),
        ("", "points=[1, 2, 3]", "each of the 2 seats, not [1, 2, 3]"),
        ("", "points=5", "each of the 2 seats, not [5]"),
        ("", "points=['1', '2']", "each of the 2 seats"),
        ("", "points={'a': 1, 'b': 2}", "each of the 2 seats"),
        ("", "points=[1, float('nan')]", "must be finite"),
        (PAIRS, "points=[1, 2, 3]", "each team (2) or seat (4)"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, more, finish, said):
    with pytest.raises(tablier.TablierError, match=re.escape(said)):
        ending(tmp_path, finish, more)


def test_a_variant_gives_no_points(tmp_path):
    path = variant(tmp_path, "'ticgotac'", "def judge(self): self.finish(points=[1, 2])")
    with pytest.raises(tablier.TablierError, match="A variant gives no points"):
        tablier.load(path).start().play("pa1")


def test_an_option_may_be_negative(tmp_path):
    path = small_game(tmp_path, "coins")
    game = tablier.load(path, komi="-3")
    assert game == tablier.load(path, komi="\N{MINUS SIGN}3") and game.options == {"komi": -3}
    assert read(write(Record(game.start())), games=[game])[0].start == game.start()
    with pytest.raises(tablier.TablierError, match="Choose from: -20 to 20"):
        tablier.load(path, komi="-0")


@pytest.mark.parametrize("more", ["", TOGETHER])
@pytest.mark.parametrize("spec", ["mcts", "expert"])
def test_bots_win_together_whether_or_not_the_team_is_declared(game, more, spec):
    fuse = game("fuse", more)
    won = fmean(bool(played(fuse, spec, seed).winners) for seed in range(20))
    assert won >= 0.9 * best_fuse(18)


def test_a_small_game_is_played_perfectly_on_any_budget_of_nodes(tmp_path):
    state = tablier.load(small_game(tmp_path, "fuse"), target=21).start()
    exact = {f"add-{n}": (best_fuse(21, n, 1) + best_fuse(21, n + 1, 1)) / 2 for n in (1, 2, 3)}
    assert tablier.bot("expert:nodes=5").chances(state) == pytest.approx(exact, abs=1e-6)


def test_a_file_with_no_teams_keeps_its_scores(game):
    assert after(game("fuse"), DEFUSED).scores == after(game("fuse"), EXPLODED).scores == (0.5, 0.5)
    assert after(tablier.load(SOLVED / "teams.py"), "take-3 take-3 take-3 take-1").scores == (
        0,
        0.5,
        0,
        0.5,
    )


def test_a_tie_between_rivals_is_not_taken_for_a_win_together(tmp_path):
    tie = "def play(self, move): self.finish(0, 1) if move == '1' else self.finish()"
    assert tablier.load(stones(tmp_path, tie)).individual  # `take` can name one winner


@pytest.mark.parametrize("spec", ["mcts:simulations=300", "master:nodes=300"])
@pytest.mark.parametrize("more", ["", "def evaluate(self, seat): return 0"])
def test_bots_seek_what_the_goal_says(tmp_path, spec, more):
    path = small_game(tmp_path, "gamble", more)
    for goal, move in ("points", "bold"), ("win", "safe"):
        assert tablier.bot(spec, seed=1).choose(tablier.load(path, goal=goal).start()) == move


@pytest.mark.parametrize("more", ["", "def evaluate(self, seat): return self.score[seat]"])
def test_bots_make_the_most_or_the_fewest_points(game, more):
    row = [3, 9, 1, 2, 8, 7, 3, 4]
    first, second = played(game("coins", more), "master:nodes=2000", 1).points
    assert first - second == best_lead(row)
    lowest = "self.finish(int(self.score[1] < self.score[0]), points="
    low = game("coins", more.replace("return ", "return -"), swap=("self.finish(points=", lowest))
    first, second = played(low, "master:nodes=2000", 1).points
    assert second - first == best_lead([-coin for coin in row])


@pytest.mark.parametrize("more", ["", "def evaluate(self, seat): return 0"])
def test_a_team_plays_for_its_partner_and_the_solver_names_the_pair(tmp_path, more):
    path = small_game(tmp_path, "nim", more)
    assert played(tablier.load(path, size=7), "expert:nodes=1000", 1).winners == (0, 2)
    for size in (7, 8):
        start = tablier.load(path, size=size).start()
        proof = solve(start, Budget(10_000), 1 << 20)
        assert winners_of(start, proof) == ((0, 2) if size % 4 else (1, 3))


def test_a_hidden_hand_is_played_for_the_team(game):
    """Seat 3's partner has taken the trick with the 7, so it keeps its 8 for the next."""
    state = after(game("tricks"), " ".join(f"deal-{c}" for c in "17345268") + " 1 7 3")
    assert {tablier.bot("mcts:simulations=60", seed=n).choose(state) for n in range(3)} == {"4"}


def test_best_play_against_the_dice_is_exact(tmp_path, game):
    for target in (8, 20, 23, 24):
        start = tablier.load(small_game(tmp_path, "fuse"), target=target).start()
        assert expect(start, Budget()).value == best_fuse(target)
    assert expect(game("throws").start(), Budget()).value == pytest.approx(14 / 3)
    golf = game("throws", "goal = 'fewest points'")
    assert expect(golf.start(), Budget()).value == pytest.approx(7 / 3)
    assert expect(golf.start(), Budget(10)) is None
    again = game("throws", swap=("self.left - 1", "1"))
    assert expect(again.start(), Budget()) is None


@pytest.mark.parametrize(
    ("name", "more", "moves", "tags", "verdict"),
    [
        ("fuse", TOGETHER, DEFUSED, ["1-1"], "Player 1 and Player 2 win. Reason: defused."),
        ("fuse", TOGETHER, EXPLODED, ["0-0"], "The game is lost. Reason: exploded."),
        ("nim", "", "3 3 3 1", ["0-1-0-1"], "East and West win."),
        ("throws", "", "5 keep", ["1", "5"], "Points: 5."),
        (
            "gamble",
            "",
            "bold miss",
            ["0-1", "-2.5 1"],
            "Player 2 wins. Points: -2.5 for Player 1, 1 for Player 2.",
        ),
    ],
)
def test_a_record_carries_the_result(game, name, more, moves, tags, verdict):
    rules = game(name, more)
    text = write(Record(rules.start(), tuple(moves.split())))
    [record] = read(text, games=[rules])
    assert re.findall(r'\[(?:Result|Points) "(.*)"\]', text) == tags
    assert record.verdict(record.end()) == verdict and write(record) == text
    assert "Points" not in write(record.cut(0))


def test_a_record_that_the_moves_contradict_is_refused(game):
    for name, more, text in [
        ("fuse", TOGETHER, f'[Result "0-0"] {DEFUSED}'),
        ("nim", "", '[Result "1-0"] 3 3 3 1'),
        ("gamble", "", '[Points "2.5 1"] bold miss'),
    ]:
        with pytest.raises(tablier.TablierError, match=r"contradicts? the moves"):
            read(f'[Game "{name}"] {text}', games=[game(name, more)])


def test_a_record_from_before_the_teams_were_declared_is_still_read(game):
    for name, more, moves in ("fuse", TOGETHER, DEFUSED), ("nim", "", "3 3 3 1"):
        result = "1/2-1/2" if more else "0-1/2-0-1/2"
        [record] = read(f'[Game "{name}"] [Result "{result}"] {moves}', games=[game(name, more)])
        assert record.ending().winners[-1] == record.start.game.seats - 1


NAMED = ("self.finish(points=self.score)", "self.finish(self.score.index(max(self.score)))")
DOUBLED = ("points=self.won", "points=self.won * 2")


@pytest.mark.parametrize(
    ("name", "more", "swap", "said"),
    [
        ("fuse", "", ("", ""), "teams = [(0, 1)]"),
        (
            "nim",
            "teams = ()",
            ("(self.player)", "(self.player, self.player ^ 2)"),
            "((0, 2), (1, 3))",
        ),
        ("coins", "goal = 'win'", NAMED, "follow from self.score"),
        ("coins", "goal = 'score'", NAMED, "not 'score'"),
        ("coins", "", ("(points=", "(self.score.index(min(self.score)), points="), "fewest points"),
        ("tricks", "", DOUBLED, "one number for each team"),
        ("throws", "", ("points=self.die + self.bonus", ""), "always lost"),
        (
            "fuse",
            "",
            ("self.turn = 0", "self.turn = 0; self.teams = [[0, 1]]"),
            "Set it in the class",
        ),
        ("fuse", TOGETHER, ("", ""), None),
        ("nim", "", ("", ""), None),
        ("tricks", "", ("", ""), None),
    ],
)
def test_check_notices_what_a_file_has_not_said(game, name, more, swap, said):
    rules = game(name, more, swap=swap)
    doubts = undeclared(rules, [played(rules, "random", seed) for seed in range(12)])
    assert said in " ".join(doubts) if said else doubts == []
