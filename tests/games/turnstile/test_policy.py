"""The trained policy weighs every move, and its opinion starts the race of moves."""

from itertools import combinations

import numpy as np
import pytest
from games.turnstile.deals import TO_PLAY, worked

import tablier
from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import policy_file
from tablier.games.turnstile.bot.melds import next_pair
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.rules import cards
from tablier.search.choosing.worlds_root import Race

from support.playing import random_game


@pytest.mark.parametrize("held", [[], [7], [0, 51], [0, 1, 2, 9, 30, 49, 50, 51]])
def test_each_pair_of_cards_comes_once(held):
    hand, pair, found = sum(1 << card for card in held), 0, []
    while pair := next_pair(hand, pair):
        found.append(tuple(bits.members(pair)))
    assert found == list(combinations(held, 2))


def policy():
    return Policy(policy_file.shipped())


@pytest.mark.parametrize("flip", ["after-meld", "before-meld"])
def test_it_weighs_all_moves_but_the_fold_and_mixes_among_the_best(flip):
    judge, mixed = policy(), 0
    for seed in range(20):
        states, _moves = random_game(tablier.load("turnstile", flip=flip), seed)
        for board in (state.board() for state in states[:150] if state.player >= 0):
            merits = {}
            for option, merit in judge.weighed(board).items():
                second, first = divmod(option, cards.ACTIONS)
                for move in [first, second] if second else [first]:
                    merits[move] = max(merits.get(move, 0), merit)
            assert merits.keys() == set(board.actions()) - {cards.FOLD}
            chosen = {judge.choose(board, Rng(each)) for each in range(3)}
            assert min(map(merits.get, chosen)) > max(merits.values()) - 0.15
            mixed += len(chosen) > 1
    assert mixed > 100


def test_the_compiled_merits_are_those_of_the_weights_and_the_terms():
    board, rows = worked(TO_PLAY).board(), np.reshape(policy_file.shipped(), (-1, 64)) / 256
    terms, sizes, _results = policy().lesson(board, policy(), 1)
    each = np.split(np.frombuffer(terms, np.int16), np.cumsum(sizes)[:-1])
    odds = np.array([np.maximum(rows[some].sum(0), 0) @ rows[-1] / 4 for some in each])
    assert [*policy().weighed(board).values()] == pytest.approx(1 / (1 + np.exp(-odds)), abs=1e-5)


def test_its_chances_of_a_round_come_true():
    judge, game, rng, said, came = policy(), tablier.load("turnstile", rounds=1), Rng(1), [], []
    for _round in range(1500):
        board = game.opening()
        while board.player != tablier.OVER:
            if board.phase == cards.PLAY and len(said) == len(came):
                said.append(max(judge.weighed(board).values()))
            board = board.after(
                board.random_action(rng) if board.player < 0 else judge.choose(board, rng)
            )
        came.append(tablier.State(game, board).scores[0])
    said, came = np.array(said), np.array(came)
    for some in (said < 0.35, said > 0.55):
        assert came[some].mean() == pytest.approx(said[some].mean(), abs=0.06)


def test_the_last_moves_results_are_those_of_the_showdown():
    judge = policy()
    for seed in range(40):
        game, rng = tablier.load("turnstile", rounds=1), Rng(seed)
        board = game.opening()
        while board.phase != cards.PLAY or board.hands[0]:
            board = board.after(
                board.random_action(rng) if board.player < 0 else judge.choose(board, rng)
            )
        ends = [tablier.State(game, board.after(move)) for move in judge.weighed(board)]
        assert judge.lesson(board, judge, 1)[2] == [end.scores[1] for end in ends]


def test_a_regret_holds_a_move_back_until_the_worlds_outweigh_it():
    race = Race({1: 0.1, 2: 0}, 20, 1000)
    race.add(10, {1: (6, 1), 2: (5, 1)})
    assert race.chances() == pytest.approx({2: 0.5, 1: 0.5 - 1 / 30})
    race.add(20, {1: (12, 1), 2: (10, 1)})
    assert race.chances() == pytest.approx({1: 0.6, 2: 0.6 - 1 / 50})
