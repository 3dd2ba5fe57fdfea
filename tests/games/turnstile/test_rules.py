import re

import pytest
from games.turnstile.deals import (
    DEALT,
    LOADS,
    MELDS,
    TO_LAST_TURN,
    TO_PLAY,
    arranged,
    worked,
    worked_with,
)

import tablier
from tablier.games.turnstile.rules.cards import NAMES

from support.playing import label, played, random_game, variants

GAMES = [game for game in variants() if game.name == "turnstile"]


def owned(state):
    return [state.board().owned(seat).bit_count() for seat in (0, 1)]


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_every_card_is_in_one_place_and_a_card_known_to_both_stays_so(game):
    known = set()
    for state in random_game(game, 7)[0]:
        fields = state.position.split()
        assert sorted(re.findall("[2-9tjqka][cdhs]", " ".join(fields[2:8]))) == sorted(NAMES)
        assert sum(owned(state)) == 52
        now = {card for card, mark in enumerate(fields[8]) if mark == "b"}
        assert known <= now
        known = now


def test_the_worked_round():
    state = worked(TO_LAST_TURN)
    assert state.view(1) == (
        f"1 play {'??' * 18}/{'??' * 18} -/8d -/5s ????/tcts 7h0,8c1,4h0,9h0+as1,3d1+kc0+qd1 ????/-"
        " ?????b????b????1??????b?b1????b?1??1?????b??b??????b -"
    )
    end = state.play("cover:8d:as")
    assert owned(end) == [34, 18]
    assert end.position.endswith(" show:7h8c4h8dqd:qskh/tcts")


@pytest.mark.parametrize(
    ("moves", "cost"),
    [
        (LOADS, 3),
        (f"{LOADS} meld:kh", 4),
        (TO_PLAY, 5),
        (f"{TO_PLAY} discard:2c discard:as", 6),
        (f"{TO_PLAY} cover:2c:7h discard:as swap:qs:jh discard:8d", 7),
    ],
)
def test_a_fold_costs_the_cards_on_the_table(moves, cost):
    assert owned(worked(f"{moves} fold")) == [26 - cost, 26 + cost]


def test_one_pile_can_take_all_six_covers():
    start = arranged("2c 4h 7h 9h jh qs kc kh", "3d 5s 8c 8d tc ts qd ad")
    state = played(start, f"{TO_PLAY} cover:2c:3d cover:8d:2c cover:qs:8d cover:qd:qs cover:kc:qd")
    assert ",3d1+2c0+8d1+qs0+qd1+kc0 " in state.position
    end = state.play("cover:ad:kc")
    assert ":7h8c4h9had:" in end.position
    assert owned(end) == [34, 18]


def test_a_player_who_always_folds_loses_in_seven_rounds():
    def pick(state, rng):
        moves = state.legal_moves()
        if state.player == 0 and "fold" in moves:
            return "fold"
        return moves[0]

    end = random_game(tablier.load("turnstile"), 1, pick)[0][-1]
    assert (end.position.split()[0], end.winners, end.reason) == ("7", (1,), "out-of-cards")


def test_running_out_of_cards_is_tested_before_the_round_limit():
    end = worked_with(10, f"{LOADS} fold", rounds=1)
    assert (end.winners, end.reason) == ((1,), "out-of-cards")


def test_the_follower_may_fold_into_a_win_in_the_last_round():
    end = worked_with(22, f"{LOADS} meld:kh meld:jh fold", rounds=1)
    assert (owned(end), end.winners, end.reason) == ([25, 27], (1,), "round-limit")


def test_a_game_without_folds_reaches_the_greatest_length():
    def pick(state, rng):
        return rng.choice([token for token in state.legal_moves() if token != "fold"])

    game = tablier.load("turnstile", rounds=3)
    assert len(random_game(game, 1, pick)[1]) == game.max_length == 26 + 3 * 37


def test_the_order_of_loading_and_melding_leaves_no_trace():
    other = "load:7h load:9h load:4h load:5s load:8c load:3d meld:jh meld:kh meld:ts meld:tc"
    assert worked(other) == worked(f"{LOADS} {MELDS}")


def test_a_fold_forgets_the_showdown_before_it():
    state = worked(f"{TO_LAST_TURN} cover:8d:as")
    while "fold" not in state.legal_moves():
        state = state.play(state.legal_moves()[0])
    state = state.play("fold")
    assert state.position.endswith(" fold1")
    assert state.board().shown_melds == [0, 0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1 load", "1 load -", "ten fields"),
        ("1 load", "01 load", "round is a number"),
        ("1 load", "1 bet", "phase is one of"),
        ("1 load", "2 load", "last field"),
        ("1 load", "1 meld", "do not fit the phase"),
        ("1 load", "1 draw", "one has fewer"),
        ("1 load", "1 deal", "no card has been seen"),
        ("2c4h", "4h2c", "rising"),
        ("2c4h", "4h", "exactly once"),
        (" 0....1", " .....1", "marked with a dot"),
        (" 0....1", " 1....1", "cards that it owns"),
        ("- - -/-", "- 7h -/-", "up to five piles"),
    ],
)
def test_an_invalid_position_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(tablier.InvalidPosition, match=cause):
        tablier.load("turnstile").parse(DEALT.replace(old, new))
