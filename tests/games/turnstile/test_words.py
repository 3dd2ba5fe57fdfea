import re

import pytest
from games.turnstile.deals import (
    LOADS,
    MELDS,
    TO_LAST_TURN,
    TO_PLAY,
    arranged,
    worked,
    worked_with,
)

import tablier

from support.playing import played, random_game

GAME = tablier.load("turnstile")


def told(state, moves, seat):
    """Return what a seat is told of each move."""
    past, sentences = [], []
    for move in moves.split():
        sentences.append(state.describe(move, seat, past))
        past.append(state)
        state = state.play(move)
    return sentences


def showdown(south, north):
    """Return the sentences that end a round in which both load, meld and discard in order."""
    hands = south.split(), north.split()
    moves = [f"load:{card}" for hand in hands for card in hand[:3]]
    moves += [f"meld:{card}" for hand in hands for card in hand[3:5]]
    moves += [f"flip:{card}" for card in hands[0][:3] + hands[1][:2]]
    moves += [f"discard:{hand[turn]}" for turn in (5, 6, 7) for hand in hands]
    return told(arranged(south, north), " ".join(moves), None)[-1]


def test_the_deal_and_the_draw_are_each_told_once():
    moves = random_game(GAME, 1)[1][:42]
    sentences = told(GAME.start(), " ".join(moves), None)
    assert {ply: said for ply, said in enumerate(sentences) if said} == {
        25: ["The deck is shuffled, and each player gets a face-down stock of 26 cards."],
        41: ["Round 1 of 40. South leads.", "South draws 8 cards.", "North draws 8 cards."],
    }


def test_a_draw_names_only_the_new_cards_of_the_reader():
    moves = "fold draw:7c draw:2d draw:3s draw:ac draw:9h draw:8c"
    assert told(worked(LOADS), moves, 0)[-1] == [
        "Round 2 of 40. North leads.",
        "South draws 2♦ 3♠ 7♣.",
        "North draws 3 cards.",
    ]


def test_a_draw_whose_start_is_not_known_is_not_counted():
    state = worked(f"{LOADS} fold draw:7c draw:2d draw:3s draw:ac draw:9h")
    assert state.describe("draw:8c", 1)[1:] == ["Both players draw until they hold eight cards."]


def test_only_its_loader_is_told_the_sixth_card():
    state = worked(f"{LOADS} {MELDS} flip:7h flip:8c flip:4h flip:9h")
    assert state.describe("flip:3d", 0) == [
        "The turnstile turns up 3♦, which North loaded.",
        "The sixth card, which North loaded, stays face down.",
    ]
    assert state.describe("flip:3d", 1)[1] == "The sixth card, 5♠, stays face down."


@pytest.mark.parametrize(
    ("discards", "seat", "sentence"),
    [
        ("down", 0, "South swaps Q♠ into the meld and discards J♥."),
        ("down", 1, "South swaps a card into the meld and discards the one it replaces."),
        ("up", 1, "South swaps a card into the meld and discards J♥."),
    ],
)
def test_a_swap_is_told_as_far_as_it_is_seen(discards, seat, sentence):
    assert worked(TO_PLAY, discards=discards).describe("swap:qs:jh", seat) == [sentence]


def test_a_showdown_names_both_hands():
    assert worked(TO_LAST_TURN).describe("cover:8d:as", 0) == [
        "North covers A♠ with 8♦.",
        "South shows Q♠ K♥ and has two pair, queens and eights: Q♠ Q♦ 8♦ 8♣ K♥.",
        "North shows 10♣ 10♠ and has two pair, tens and eights: 10♠ 10♣ 8♦ 8♣ Q♦.",
        "South has the better hand and takes the table.",
        "South gains 3♦ 5♠ 8♣ 8♦ 10♣ 10♠ Q♦ A♠.",
        "South now owns 34 of the cards, and North 18.",
    ]


def test_a_showdown_says_when_side_cards_decide():
    sentences = showdown("ac 9d 7h ad qc 2c 2d 2h", "5s 3c 4d ah kc 2s 3d 3h")
    assert "North has the higher side cards and takes the table." in sentences


def test_a_tie_is_told():
    sentences = showdown("ac 9d 7h ad kd 2c 2d 2h", "5s 3c 4d ah kc 2s 3d 3h")
    assert sentences[-1] == "The hands tie, so both players take back their own cards."


def test_a_fold_is_told_with_its_cost():
    assert worked(TO_PLAY).describe("fold", None) == [
        "South folds, which costs 5 cards and saves 3.",
        "North gains 5 cards.",
        "South now owns 21 of the cards, and North 31.",
    ]
    assert worked(TO_PLAY).describe("fold", 1)[1] == "North gains 4♥ 7♥ 9♥ J♥ K♥."


@pytest.mark.parametrize(
    ("south_owns", "rounds", "ending"),
    [
        (13, 40, "To give up 5 cards and keep the rest, type 'fold'."),
        (12, 40, "To fold would cost 5 cards and lose the game."),
        (30, 1, "To fold would cost 5 cards and lose the game."),
        (31, 1, "To give up 5 cards and end the game in a draw, type 'fold'."),
        (32, 1, "To give up 5 cards and still win the game, type 'fold'."),
    ],
)
def test_the_prompt_gives_the_price_of_folding(south_owns, rounds, ending):
    state = worked_with(south_owns, TO_PLAY, rounds=rounds)
    assert state.game.prompt(state.board()).endswith(ending)


def test_every_example_in_a_prompt_can_be_typed():
    for state in random_game(GAME, 3)[0]:
        if state.player >= 0:
            examples = re.findall("'(.*?)'", GAME.prompt(state.board()))
            assert examples
            assert {*map(GAME.normalise, examples)} <= {*state.legal_moves()}


@pytest.mark.parametrize(
    ("south_owns", "verdict"),
    [
        (10, "North wins by 45 cards to 7: South cannot fill a hand of eight."),
        (29, "The last round is over, and the game is drawn at 26 cards each."),
        (30, "The last round is over, and South wins by 27 cards to 25."),
    ],
)
def test_the_verdict_gives_the_count(south_owns, verdict):
    end = worked_with(south_owns, f"{LOADS} fold", rounds=1)
    assert end.game.verdict(end.board()) == verdict


def test_the_diagram_shows_the_round_the_cards_owned_and_the_best_hand_so_far():
    lines = worked(TO_PLAY).diagram([0]).splitlines()
    assert lines[0] == "Round 1 of 40. South leads."
    assert lines[-4:] == [
        "South       owns 26 cards, with 18 in the stock",
        "  hand      [2♣] [Q♠] [K♣]",
        "  meld      [J♥] [K♥]",
        "  best      a flush, king high",
    ]


def test_the_diagram_recalls_the_last_showdown_and_counts_the_cards():
    diagram = played(worked(TO_LAST_TURN), "cover:8d:as").diagram([1])
    assert "[Q♠] [K♥]  two pair, queens and eights" in diagram
    assert "♥ · · x · · x · x · · · x ·" in diagram


def test_every_diagram_fits_eighty_columns():
    for state in random_game(GAME, 4)[0][:200]:
        for viewers in ([], [0], [1]):
            assert max(map(len, state.diagram(viewers).splitlines())) <= 80


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("load ah", "load:ah"),
        (" LOAD  A♥ ", "load:ah"),
        ("meld:10♠\ufe0f", "meld:ts"),
        ("discard 2♧", "discard:2c"),
        ("cover 10h 9s", "cover:th:9s"),
        ("cover 10♦ on 10♣", "cover:td:tc"),
        ("swap qs for jh", "swap:qs:jh"),
        ("swap qsjh", "swap:qs:jh"),
        ("Fold", "fold"),
        ("load 11h", "load 11h"),
        ("load:??", "load:??"),
    ],
)
def test_loose_spellings_are_understood(text, token):
    assert GAME.normalise(text) == token
