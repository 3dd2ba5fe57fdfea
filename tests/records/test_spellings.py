"""Moves as people write them, in a record or typed, and what they are told of a bad one."""

import random
import re

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send
from tablier.core.language import languages, speaking
from tablier.games.ticgotac.game import Ticgotac
from tablier.records import read
from tablier.records.typed import tokens_of

from support.playing import played, random_game

DICE = '[Game "trictrac"]\n'
TRICTRAC = tablier.load("trictrac")
SHORT = {
    "ticgotac": {"size": 4},
    "tricala": {"swap": "on", "stones": 3},
    "trictrac": {"holes": 3, "marking": "manual"},
    "trifecta": {"limit": 30},
    "turnstile": {"rounds": 2},
}


def moves(text):
    return " ".join(read(text)[0].moves)


@pytest.mark.parametrize(
    "text",
    [
        "o52 1) 65: 1/7 1/6   21: 1/4",
        "o52 6-5 1/7 1/6 2-1 1/4",
        "o52 1.65:1/7 1/6= 2-1:1/4",
        "o52 56 1/7* 1/6 12 1/4",
        "o52 6\u20135 1\u21927 1\u21926 2\u20131 1\u21924",
        "o52 65 (B1-B7 ; B1-B6) 21 (N1-N4)",
        "o52 65 (1-7, 1-6) 21 (1-4)",
        "o52 65 [1/7 1/6] 21 (1-2 2-4)",
        "5-2 5-6 1-7 1-6 1-2 1-4",
        "o52 (6-5) 1 - 7 1 -> 6 2 et 1 : 1/2*/4",
        "o52 6\u20135 1 to 6 and 1 to 7 2\u20131 de 1 à 4",
        "o5-2 6+5 1 to 7, 1 to 6 2\xd71 1>4",
        "o52 6 et 5 de 1 à 7 et de 1 à 6 21 1=>4",
        "o52 65 1/7 & 1/6 21 1/2 and 2/4",
    ],
)
def test_a_roll_and_a_play_are_read_as_books_print_them(text):
    [record] = read(DICE + text)
    assert (" ".join(record.moves), record.variations) == ("o52 65 1-6.1-7 21 1-4", ())


def in_style(token, dice, part, between):
    if re.fullmatch("[1-6]{2}", token):
        return dice.format(*token)
    if "-" not in token:
        return token
    return between.join(part.format(*each.split("-")) for each in reversed(token.split(".")))


@pytest.mark.parametrize("dice", ["{0}-{1}", "{1}-{0}", "{0}/{1}", "{1}{0}:", "({0}-{1})"])
def test_whole_matches_are_read_in_each_style(dice):
    for seed, style in enumerate([("{}-{}", " "), ("{}/{}*", ", "), ("{} to {}", " and ")]):
        tokens = random_game(TRICTRAC, seed)[1]
        text = " ".join(in_style(token, dice, *style) for token in tokens)
        assert moves(DICE + text) == " ".join(tokens)


@pytest.mark.parametrize("face", "14")
def test_a_doublet_is_no_part_of_the_play_before_it(face):
    assert moves(f"{DICE}o52 2-1 1/4 {face}-{face}") == f"o52 21 1-4 {face}{face}"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("65 (B1-B7 ; B1-B5)", "Move 3, .* does not match the dice. Write a move such as 1-6.1-7"),
        ("65 (1/12)", "Move 3, .* The coin is taken"),
        ("65 (a fine roll)", "Move 3, .* Put remarks in braces"),
        ("33 1/4(4)", r"Move 3, '1/4\(4\)', .* not a trictrac move.* such as 1-4.1-4"),
    ],
)
def test_a_bad_play_with_brackets_is_refused_as_that_play(text, said):
    with pytest.raises(tablier.TablierError, match=said):
        read(f"{DICE}o52 {text}")


def test_a_record_without_its_opening_throw_is_told_so():
    with pytest.raises(tablier.TablierError, match="First roll one die each"):
        read(DICE + "1) 65: 1/7 1/6")


@pytest.mark.parametrize(
    "text", ["65: 1/7 1/6", "5-6:1/7 1/6", "65 1/7 1/6", "1) 65: 1/7 1/6", "1. 1/7 1/6!?"]
)
def test_a_line_of_a_book_may_be_typed(text):
    before = played(TRICTRAC.start(), "o52")
    assert tokens_of(before.play("65"), [text]) == ["1-6.1-7"]
    if "5" in text:
        assert tokens_of(before, [text]) == ["65", "1-6.1-7"]


@pytest.mark.parametrize("text", ["64: 1/7 1/6", "1/7 1/6 21", "1/7 1/6 1-0", "3.1-6.1-7"])
def test_a_typed_play_brings_no_other_dice_and_no_result(text):
    with pytest.raises(tablier.IllegalMove):
        tokens_of(played(TRICTRAC.start(), "o52 65"), [text])


@pytest.mark.parametrize("text", ["mark 4", "Claim 4", "mark4", "mark 4 points", "4 pts"])
def test_points_are_marked_and_claimed_in_the_same_words(text):
    start = tablier.load("trictrac", marking="manual").start()
    for before in ("o52 65", "o52 65 mark:0 1-6.1-7"):
        assert tokens_of(played(start, before), [text]) == ["mark:4"]


@pytest.mark.parametrize("text", ["1/4x2", "1/4(2)", "1/4 (2)", "1/4*(2)", "1-4(2)*", "(1/4(2))"])
def test_a_count_doubles_a_part(text):
    assert moves(f"{DICE}o52 33 {text} 21") == "o52 33 1-4.1-4 21"
    assert tokens_of(played(TRICTRAC.start(), "o52 33"), [text]) == ["1-4.1-4"]


def test_a_point_of_the_other_side_is_counted_from_its_talon():
    state = TRICTRAC.parse(
        "8:3,9:3,10:3,11:3,12:3 5:2,6:2,9:3,10:3,11:3,12:2 0:0 0:0 0 play 64 33 0"
    )
    assert tokens_of(state, ["(B11-N4)"]) == ["11-21"]
    with pytest.raises(tablier.TablierError, match="Move 3"):
        read(DICE + "o52 65 N1-N7 N1-N6")


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", SHORT)
def test_whatever_the_app_prints_on_a_button_is_read(name, language):
    game, rng = tablier.load(name, **SHORT[name]), random.Random(1)
    states, tokens = random_game(game, 2)
    with speaking(language):
        named = [
            game.tutor().name(state.board(), state.action(token))
            for state, token in zip(states, tokens, strict=False)
        ]
        buttons = {
            (ply, caption, lead.tokens)
            for ply in rng.sample(range(len(tokens)), min(len(tokens), 25))
            for screen in [Screen(max(states[ply].player, 0), acts=True)]
            for scene in pictures.reachable(
                pictures.painter_after(states[ply], (), screen)
            ).values()
            for caption, lead in scene.buttons.items()
            if isinstance(lead, Send) and not caption.startswith(CONFIRMING)
        }
    options = " ".join(f"{key}={value}" for key, value in SHORT[name].items())
    assert read(f'[Game "{name}"][Options "{options}"]\n{" ".join(named)}')[0].states() == states
    for ply, caption, sent in buttons:
        assert tokens_of(states[ply], [caption]) == [*sent]


CONFIRMING = "Confirm", "Valider"  # these name no move


@pytest.mark.parametrize("text", ["Fold: lose 3", "Se coucher\xa0: perdre 3", "Yes, fold"])
def test_the_buttons_that_fold_are_read(text):
    states, tokens = random_game(tablier.load("turnstile"), 1)
    ply = next(ply for ply, state in enumerate(states) if "fold" in state.legal_moves())
    before = " ".join(tokens[:ply])
    assert tokens_of(states[ply], [text]) == ["fold"]
    assert moves(f'[Game "turnstile"] {before} {text}') == f"{before} fold"


@pytest.mark.parametrize("text", ["Take the keep", "Prendre le donjon"])
def test_the_button_that_takes_a_keep_is_read(text):
    state = tablier.load("trifecta").parse("h15=si i16=st i2=st h8.i8.i10 - 0 4 -")
    assert tokens_of(state, [text]) == ["h15-i17"]


def test_a_button_that_several_pieces_have_is_refused_with_their_moves():
    with pytest.raises(tablier.IllegalMove, match=r"read as \w+=sight.* and \w+=sight"):
        tokens_of(tablier.load("trifecta").start(), ["To Sight"])


@pytest.mark.parametrize(
    ("english", "french", "token"),
    [("Hold", "Tenir", "hold"), ("Go", "S\u2019en aller", "go"), ("GO", "s'en aller", "go")],
)
def test_the_choice_is_read_in_either_language(english, french, token):
    state = TRICTRAC.parse("1:15 1:15 1:0 0:0 0 choose 21 00 0")
    assert tokens_of(state, [english]) == tokens_of(state, [french]) == [token]


def test_cards_may_share_a_verb():
    tokens = random_game(tablier.load("turnstile"), 1)[1][:16]
    cards = " ".join(token.removeprefix("deal:") for token in tokens)
    assert read(f'[Game "turnstile"] deal {cards}')[0].moves == tuple(tokens)


class Careless(Ticgotac):
    """A spot alone may mean either kind of piece."""

    def readings(self, board, text):
        return [self.normalise(text), f"p{text}", f"b{text}"]


def test_a_spelling_with_two_legal_readings_is_refused_with_both():
    game, both = Careless(), "'c2'.* It can be read as pc2 and bc2"
    with pytest.raises(tablier.TablierError, match=f"Move 2, {both}"):
        read('[Game "ticgotac"] pa1 c2', games=[game])
    with pytest.raises(tablier.IllegalMove, match=both) as refused:
        tokens_of(game.start(), ["c2"])
    assert refused.value.code == "ambiguous-move"


@pytest.mark.parametrize(
    ("name", "before", "text", "code", "fault", "form"),
    [
        ("turnstile", "", "deal Z♣", "unknown-move", "Z♣", "deal:"),
        ("turnstile", "", "deal:1c", "unknown-move", "1c", "deal:"),
        ("ticgotac", "", "a peg on z9", "unknown-move", "z9", "[pb][a-e]"),
        ("ticgotac", "pa1", "pa1", "occupied", None, "[pb][a-e]"),
        ("tricala", "", "a stone in q7", "unknown-move", "q7", "[a-f][1-6]"),
        ("trifecta", "", "b1 z1", "unknown-move", "z1", "[a-z][0-9][-=]"),
        ("trictrac", "o52", "67", "unknown-move", None, "6[1-6]"),
        ("trictrac", "o52 65", "1/7 1/x", "unknown-move", "x", "1-6.1-7"),
        ("trictrac", "o52 65", "1/9 1/6", "wrong-distance", None, "1-6.1-7"),
        ("trictrac", "o52 65", "6-5", "wrong-phase", None, "1-6.1-7"),
    ],
)
def test_a_refusal_quotes_the_part_at_fault_and_shows_the_form(
    name, before, text, code, fault, form
):
    blame = f"The fault is in '{fault}'. " if fault else ""
    said = f"'{text}',? is refused. .*{blame}Write a move such as {form}"
    with pytest.raises(tablier.TablierError, match=said):
        read(f'[Game "{name}"] {before} {text}')
    with pytest.raises(tablier.IllegalMove, match=said) as refused:
        tokens_of(played(tablier.load(name).start(), before), [text])
    assert refused.value.code == code


@pytest.mark.parametrize("text", ["", "()", "pa1 pb1", "peg a1 b1", "pa1" + " " * 300 + "x"])
def test_half_of_a_typed_text_is_never_played(text):
    with pytest.raises(tablier.IllegalMove):
        tokens_of(tablier.load("ticgotac").start(), [text])
