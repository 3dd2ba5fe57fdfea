"""The fitted policy weighs every move, and its opinion starts the race of moves."""

from itertools import combinations

import pytest
from games.turnstile.deals import TO_PLAY, worked

import tablier
from tablier.core import bits
from tablier.core.rng import Rng
from tablier.games.turnstile.bot import policy_terms
from tablier.games.turnstile.bot.melds import next_pair
from tablier.games.turnstile.bot.policy import Policy
from tablier.games.turnstile.bot.strategy import POLICY_WEIGHTS
from tablier.games.turnstile.rules import cards
from tablier.search.choosing.worlds_root import Race

from support.playing import random_game


@pytest.mark.parametrize("held", [[], [7], [0, 51], [0, 1, 2, 9, 30, 49, 50, 51]])
def test_each_pair_of_cards_comes_once(held):
    hand, pair, found = sum(1 << card for card in held), 0, []
    while pair := next_pair(hand, pair):
        found.append(tuple(bits.members(pair)))
    assert found == list(combinations(held, 2))


@pytest.mark.parametrize("flip", ["after-meld", "before-meld"])
def test_the_choice_has_the_most_merit_of_all_moves_but_the_fold(flip):
    policy = Policy(POLICY_WEIGHTS)
    for seed in range(20):
        states, _moves = random_game(tablier.load("turnstile", flip=flip), seed)
        for board in (state.board() for state in states[:150] if state.player >= 0):
            merits = {}
            for option, terms in policy.weighed(board, Rng(seed)).items():
                second, first = divmod(option, cards.ACTIONS)
                for move in [first, second] if second else [first]:
                    merits[move] = max(
                        merits.get(move, -9), sum(POLICY_WEIGHTS[term] for term in terms)
                    )
            assert merits.keys() == set(board.actions()) - {cards.FOLD}
            chosen = merits[policy.choose(board, Rng(seed))]
            assert chosen == pytest.approx(max(merits.values()), abs=1e-5)


def test_a_lost_showdown_lowers_a_move():
    assert max(POLICY_WEIGHTS[policy_terms.HALF_LOSSES :][: policy_terms.STAGES]) < 0


def test_playing_a_round_out_leaves_the_table_as_it_was():
    state = worked(TO_PLAY)
    board = state.board()
    results = {Policy(POLICY_WEIGHTS).outcome(board, move, 1) for move in board.actions()[:-1]}
    assert results <= {0, 0.5, 1}
    assert state.game.write(board) == state.game.write(worked(TO_PLAY).board())


def test_a_regret_holds_a_move_back_until_the_worlds_outweigh_it():
    race = Race({1: 0.1, 2: 0}, 20, 1000)
    race.add(10, {1: (6, 1), 2: (5, 1)})
    assert race.chances() == pytest.approx({2: 0.5, 1: 0.5 - 1 / 30})
    race.add(20, {1: (12, 1), 2: (10, 1)})
    assert race.chances() == pytest.approx({1: 0.6, 2: 0.6 - 1 / 50})
