"""The levels see plain moves, read the rival, and never see its cards."""

from threading import Event

import numpy as np
import pytest
from games.turnstile.deals import TO_LAST_TURN, TO_PLAY, arranged, worked

import tablier
from tablier.bots.levels import LEVELS, LevelBot
from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile.bot.clues import gather
from tablier.games.turnstile.bot.notes import COVERED, DISCARDED, UNSEEN
from tablier.games.turnstile.rules.cards import CARD_NAMED, PLAY
from tablier.search.choosing.question import Ranking

from support.playing import label, played, random_game, variants

GAMES = [g for g in variants() if g.name == "turnstile" and g.options["rounds"] != 99]
every_variant = pytest.mark.parametrize("game", GAMES, ids=label)
strong = pytest.mark.parametrize("spec", ["club", "master:nodes=3000"])
# The board that `last_turn` uses.
LOADS = "load:qs load:9d load:5c load:qc load:4d load:3s"
FLIPS = "flip:qs flip:qc flip:9d flip:4d flip:3s"


def held(names):
    return sum(1 << CARD_NAMED[name] for name in names.split())


def seen_by(seat, state, moves):
    history = []
    for move in moves.split():
        history.append(state.seen(move, seat))
        state = state.play(move)
    return history


def decisions(game, seed):
    """Yield a random match's first decisions, each with the mover's history."""
    states, moves = random_game(game, seed)
    for ply, state in enumerate(states[:130]):
        if state.player >= 0:
            yield state, [states[at].seen(moves[at], state.player) for at in range(ply)]


def judge(game):
    strategy = tablier.bot("master").strategy(game)
    return strategy.evaluation(strategy.weights())


@every_variant
@pytest.mark.parametrize("level", LEVELS)
def test_twin_deals_give_the_same_move(game, level):
    for state, history in decisions(game, 3):
        twin = game.sample(state.view(state.player), state.player, seed=len(history))
        assert twin != state
        bots = [tablier.bot(f"{level}:nodes=150", seed=1) for _ in range(2)]
        assert bots[0].choose(state, history) == bots[1].choose(twin, history)


@every_variant
def test_a_guided_move_is_legal_and_blind_to_the_rival_cards(game):
    guesser = judge(game)
    for seed in range(5):
        for state, _history in decisions(game, seed):
            board = state.board()
            move = guesser.guided_action(board, Rng(seed))
            assert move in board.actions()
            assert move == guesser.guided_action(board.redealt(state.player, Rng(9)), Rng(seed))


@every_variant
def test_an_imagined_world_is_valid_and_agrees_with_the_view(game):
    guesser, rng = judge(game), Rng(1)
    for seed in range(10):
        for state, history in decisions(game, seed):
            for told in (history, history[-2:], history[::-1], []):
                guesser.recall(state.board(), told)
                world, weight = guesser.imagined(state.board(), rng)
                assert weight > 0
                assert game.parse(game.write(world)).view(state.player) == state.view(state.player)


def test_the_history_tells_the_rival_turns():
    moves = f"{TO_PLAY} discard:2c cover:as:9h cover:kc:3d"
    turns = [(DISCARDED, UNSEEN), (COVERED, CARD_NAMED["as"]), (COVERED, CARD_NAMED["kc"])]
    plays = int.from_bytes(bytes(64 * kind + card for kind, card in turns))
    assert gather(worked(moves).board(), seen_by(1, worked(), moves)) == [plays, 0, 0, 0]


def test_cards_kept_through_a_fold_are_not_those_collected():
    draws = "draw:2d draw:2h draw:2s draw:3c draw:3h draw:7s draw:8h draw:8s draw:9c draw:9d"
    moves = f"{TO_PLAY} fold {draws}"
    clues = gather(worked(moves).board(), seen_by(0, worked(), moves))
    assert clues == [0, held("9h 4h 7h kh jh 8c 3d"), 3, 0]


def test_what_the_rival_has_done_tells_of_its_true_meld():
    """Each figure is how many ranks of the rival's real meld the worlds have, on average."""
    game, rng, found = tablier.load("turnstile"), Rng(1), np.zeros(3)
    guesser = judge(game)
    for _round in range(150):
        board, history = game.opening(), []
        while board.phase != PLAY or board.hands[0]:
            chance = board.player == tablier.CHANCE
            move = board.random_action(rng) if chance else guesser.guided_action(board, rng)
            history.append(game.mask_token(board, game.token(board, move), 1))
            board = board.after(move)
        guesses = [[(board.redealt(1, rng), 1) for _ in range(40)]]
        for told in ([], history):
            guesser.recall(board, told)
            guesses.append([guesser.imagined(board, rng) for _ in range(40)])
        for place, worlds in enumerate(guesses):
            right = [len(ranks(world.melds[0]) & ranks(board.melds[0])) for world, _ in worlds]
            found[place] += np.average(right, weights=[weight for _, weight in worlds]) / 150
    blind, by_board, by_history = found
    assert blind + 0.03 < by_board < by_history - 0.1


def ranks(cards):
    return {card // 4 for card in bits.members(cards)}


def test_the_levels_assume_no_habits_of_their_rival():
    moves = f"{TO_PLAY} discard:2c cover:as:9h"
    state, weights = worked(moves), []
    for evaluation in ("learned", "heuristic"):
        strategy = tablier.bot(f"master:evaluation={evaluation}").strategy(state.game)
        guesser, rng = strategy.evaluation(strategy.weights()), Rng(1)
        guesser.recall(state.board(), seen_by(0, worked(), moves))
        weights.append([guesser.imagined(state.board(), rng)[1] for _ in range(50)])
    assert weights[0] == weights[1]


def test_master_mixes_moves_that_its_search_finds_equal(monkeypatch):
    state = worked(TO_PLAY)
    first, second, worse = state.board().actions()[:3]
    ranking = Ranking({first: 0.001, second: 0, worse: -0.1}, 1, 1)
    monkeypatch.setattr(LevelBot, "rank", lambda *arguments, **settings: ranking)
    chosen = {state.action(tablier.bot("master", seed=seed).choose(state)) for seed in range(30)}
    assert chosen == {first, second}


def last_turn(meld, last, **options):
    """Return North's last turn, with this meld and this card, against Qs Qc 9d 4d 3s."""
    south = "qs 9d 5c 7c 2d 6s 6h 8s"
    state = arranged(south, f"qc 4d 3s tc jd {meld} {last}", **options)
    melds = " ".join(f"meld:{name}" for name in f"7c 2d {meld}".split())
    discards = "discard:6s discard:tc discard:6h discard:jd discard:8s"
    return played(state, f"{LOADS} {melds} {FLIPS} {discards}")


@strong
def test_the_last_card_of_the_match_makes_a_straight(spec):
    move = tablier.bot(spec, seed=1).choose(last_turn("2c 5h", "as", rounds=1))
    assert move == "cover:as:9d"


@strong
def test_a_fold_down_to_eight_cards_keeps_a_small_chance(spec):
    # North owns 15 cards: a lost showdown leaves it seven, and a fold eight.
    state = last_turn("2c 5h", "2s", south_owns=37)
    chances = tablier.bot(spec, seed=1).chances(state)
    assert 0 < chances["fold"] < 0.3
    assert sorted(chances) == sorted(state.legal_moves())


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_folds_the_game_away(level):
    state = last_turn("2c 5h", "7s", south_owns=40)
    moves = {tablier.bot(f"{level}:nodes=100", seed=seed).choose(state) for seed in range(20)}
    assert "fold" not in moves


@strong
def test_a_fold_that_wins_at_the_round_limit_is_taken(spec):
    state = last_turn("2c 5h", "7s", south_owns=18, rounds=1)
    assert tablier.bot(spec, seed=1).choose(state) == "fold"


def test_two_threads_agree_with_one():
    state = worked(TO_LAST_TURN)
    one, two = (tablier.bot(f"master:nodes=20000,threads={n}", seed=1) for n in (1, 2))
    assert two.chances(state) == pytest.approx(one.chances(state), abs=0.05)


def test_a_stopped_search_still_rates_every_move():
    state, stop = worked(TO_PLAY), Event()
    stop.set()
    chances = tablier.bot("master:nodes=1000000000", seed=1).chances(state, stop=stop)
    assert sorted(chances) == sorted(state.legal_moves())
