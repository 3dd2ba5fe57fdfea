"""Which levels play with the weights that ship, and under which options."""

import math
import shlex
from pathlib import Path

import pytest

import tablier
from tablier.bots.levels import LEVELS
from tablier.coach.advice import shown_chances
from tablier.core.rng import Rng
from tablier.search.choosing.by_name import SEARCHES
from tablier.search.choosing.maxn import MaxN
from tablier.search.choosing.question import maxn_for
from tablier.search.choosing.worlds_root import by_worlds
from tablier.search.network import weights
from tablier.search.parts.clock import Clock

from support.playing import label, random_game

COVERED = [
    *map(tablier.load, ["ticgotac", "trictrac", "trifecta", "turnstile"]),
    *(tablier.load("ticgotac", size=size) for size in (4, 6, 7, 8, 9)),
    *(tablier.load("trifecta", size=size) for size in ("grand", "imperial")),
    tablier.load("trictrac", holes=3, marking="manual", opening="keep"),
    tablier.load("trictrac", marking="manual", opening="keep", contre="on", exit="strict"),
    tablier.load("trictrac", partie="ecrire", margot="on"),
    tablier.load("trifecta", limit=50),
    tablier.load("turnstile", rounds=8),
]
UNCOVERED = [
    tablier.load("ticgotac", size=3),
    tablier.load("ticgotac", board="lattice"),
    tablier.load("tricala"),
    tablier.load("tricala", players=3),
    tablier.load("trifecta", size="grand", surround=2),
    tablier.load("turnstile", discards="up"),
]
SHIPPED = sorted(Path(tablier.__file__).parent.glob("games/*/bot/*.network"))


def a_choice(game):
    states = random_game(game, 1)[0][2:]
    return next(each for each in states if each.player >= 0 and len(each.legal_moves()) > 3)


def chances(spec, state):
    return tablier.bot(spec, seed=1).chances(state)


@pytest.mark.parametrize("game", COVERED, ids=label)
def test_the_two_upper_levels_use_the_trained_weights(game):
    state = a_choice(game)
    for level in LEVELS:
        usual, learned, heuristic = (
            chances(f"{level}:nodes=200{setting}", state)
            for setting in ("", ",evaluation=learned", ",evaluation=HEURISTIC")
        )
        assert learned != heuristic
        upper = level in ("expert", "master")
        assert usual == (learned if upper else heuristic)


@pytest.mark.parametrize("game", UNCOVERED, ids=label)
def test_other_options_fall_back_to_the_heuristic(game):
    state, spec = a_choice(game), "expert:nodes=200,evaluation="
    assert chances(spec + "learned", state) == chances(spec + "heuristic", state)


def test_a_search_over_worlds_plays_by_the_network_as_trained_and_shows_it_tempered(monkeypatch):
    game = tablier.load("turnstile")
    state, strategy, found = a_choice(game), game.strategy(), []

    def search(question):
        found.append(question.weights)
        return by_worlds(question)

    monkeypatch.setitem(SEARCHES, "worlds", search)
    bot = tablier.bot("master:nodes=50", seed=1)
    bot.choose(state)
    bot.chances(state)
    trained = list(weights.read(strategy.network).heading.base.values())
    assert found[0] == trained
    assert found[1] == [strategy.trust * weight for weight in trained] != trained


def test_a_reviews_graph_uses_the_trained_weights():
    game = tablier.load("trictrac")
    board = game.start().play(game.start().legal_moves()[0]).board()
    learned, heuristic = tablier.bot("master").strategy(game), game.strategy()
    found = list(shown_chances.chances(game, board, None))
    assert found == learned.evaluation(learned.weights()).chances(board)
    assert found != heuristic.evaluation(heuristic.weights()).chances(board)


def test_on_the_large_grid_the_files_log_odds_are_halved():
    game = tablier.load("ticgotac", size=7)
    board = random_game(game, 1)[0][12].board()

    def odds(spec):
        strategy = tablier.bot(spec).strategy(game)
        dark, light = strategy.evaluation(strategy.weights()).chances(board)
        return math.log(dark / light)

    raw = odds(f"master:weights={game.strategy().network}")
    assert abs(raw) > 0.2
    assert odds("master") == pytest.approx(raw / 2, abs=0.02)


def test_shipped_weights_are_small_and_have_the_command_that_made_them():
    games = {path.parents[1].name for path in SHIPPED}
    assert games == {"ticgotac", "trictrac", "trifecta", "turnstile"}
    for path in SHIPPED:
        heading = weights.read(path).heading
        assert path.stat().st_size < 2_000_000
        strategy = tablier.load(heading.game, **heading.options).strategy()
        if strategy.selective.sketch and path == strategy.selective.sketch.network:
            assert heading.command.startswith("python tools/")
            continue
        assert shlex.split(heading.command)[:3] == ["tablier", "train", path.parents[1].name]
        assert "--seed=" in heading.command
        assert strategy.network == path


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("master:evaluation=neural", "one of learned, heuristic, not 'neural'"),
        ("master:evaluation=heuristic,weights=a.network", "takes no weights"),
        ("mcts:evaluation=learned", "has no setting"),
    ],
)
def test_a_wrong_evaluation_is_refused(spec, cause):
    with pytest.raises(tablier.TablierError, match=cause):
        tablier.bot(spec)


def test_a_users_own_weights_get_the_plain_search():
    """Nothing varies or prunes, so they play as they did in the release that trained them."""
    game = tablier.load("trictrac")
    own = tablier.bot(f"master:weights={game.strategy().network}").strategy(game)
    assert own.trusted.sketch is None and tablier.bot("master").strategy(game).trusted.sketch
    game = tablier.load("ticgotac")
    state, spec = a_choice(game), f"master:nodes=60,weights={game.strategy().network}"
    ranking = tablier.bot(spec, seed=1).rank(game, state.board(), playing=True)
    assert ranking == tablier.bot(spec, seed=1).rank(game, state.board())


def test_trictracs_sketch_seldom_leaves_out_the_best_play():
    game, bot, losses = tablier.load("trictrac"), tablier.bot("master"), []
    strategy, board, rng = bot.strategy(game), game.opening(), Rng(1)
    judge, clock = strategy.evaluation(strategy.weights()), Clock(None, math.inf, None)
    sifted, whole = maxn_for(strategy, board, judge, clock), MaxN(board, judge, 2, clock)
    for _move in range(1500):
        board = game.opening() if board.player == tablier.OVER else board
        move = board.random_action(rng) if board.player < 0 else whole.best(board)
        if board.player >= 0:
            values = [whole.value(each, 1)[board.player] for each in (move, sifted.best(board))]
            losses.append(values[0] - values[1])
        board = board.after(move)
    assert 0 < sum(losses) / len(losses) < 0.001
