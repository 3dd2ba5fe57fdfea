"""Loose spellings, descriptions, prompts and the diagram."""

import pytest

import tablier

from support.cases import FOLDER, first_state, read_cases, refusal_code
from support.playing import played

GAME = tablier.load("trictrac")
MANUAL = tablier.load("trictrac", marking="manual")
GAIN_AND_GIFT = (
    "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2 0:2b 0:0 0 roll - 33 0"
)


def told(state, moves):
    """Return the description of the last of some moves."""
    past, (*earlier, last) = [], moves.split()
    for token in earlier:
        past.append(state)
        state = state.play(token)
    return " ".join(state.describe(last, None, past))


def shown(state):
    return f"{state}\n{state.game.prompt(state.board())}"


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        ("7-12 6-12", "6-12.7-12"),
        ("1/7/12", "1-12"),
        ("8-10,5-8", "5-10"),
        ("24/off 19/25", "19-off.24-off"),
        ("10-12, 9/12", "9-12.10-12"),
        ("1-7.1-6", "1-6.1-7"),
        (" 22/OFF ", "22-off"),
        ("Hold", "hold"),
    ],
)
def test_loose_spellings_become_tokens(typed, token):
    assert GAME.normalise(typed) == token


@pytest.mark.parametrize(
    "text", ["", "56", "1-2 3-4 5-6", "01-4", "1-26", "5-off off-7", "1-2-3-4"]
)
def test_other_text_passes_unchanged(text):
    assert GAME.normalise(text) == text


@pytest.mark.parametrize(
    "text", ["1-7.1-6", "1-6.6-12", "1/6.1/7", "19-25", "7-1", "1-6.", "mark:86"]
)
def test_the_rules_take_only_the_exact_token(text):
    assert refusal_code(played(GAME.start(), "o52 65"), text) == "unknown-move"


def test_a_roll_is_told_with_both_names_its_ways_and_the_bredouille():
    state = GAME.parse("1:10,7:1,9:1,10:1,12:2 1:14,10:1 0:0 0:2b 0 roll - 33 0")
    assert state.describe("53", None) == [
        "White rolls 5 and 3.",
        "Battre à vrai (true hit), in 3 ways: White could reach the lone checker on 15 from 7, 10 "
        "and 12. 6 points to White.",
        "White has 6 of the 12 points for a hole, in bredouille: it counts double unless Black "
        "scores first.",
        "Black loses the bredouille.",
    ]


def test_every_kind_of_item_is_explained():
    kinds = set()
    for case in read_cases(FOLDER / "trictrac.jsonl"):
        if case.get("breakdown") and case["options"].get("marking") != "manual":
            state = first_state("trictrac", case)
            for token in case["moves"]:
                before, state = state, state.play(token)
                if before.player == tablier.CHANCE and state.player != tablier.OVER:
                    for item in before.game.breakdown(before, token):
                        credit = f"{item.points} points to {GAME.seat_title(item.receiver)}."
                        assert credit in told(before, token)
                        kinds.add(item.jan)
    assert len(kinds) == 16


def test_a_single_hole_is_told_with_the_points_that_it_wipes_out():
    state = GAME.parse("1:13,12:2 1:15 0:10 0:4b 0 roll - 33 0")
    assert told(state, "31").endswith(
        "White wins 1 hole, and has 1 of 12. White has 2 points left over, in bredouille. "
        "Black's 4 points are wiped out."
    )


def test_the_gift_is_owed_at_the_roll_and_paid_at_the_play():
    state = GAME.parse(GAIN_AND_GIFT)
    assert "Black is owed 16 points" in told(state, "66")
    assert "6 owed to Black  Battre à faux (false hit) on 19" in str(state.play("66"))
    assert "Black wins 2 holes" in told(state, "66 hold pass")
    assert "count as two holes" in told(state, "66 hold pass")


def test_the_prompt_says_what_going_gives_up_and_what_holding_pays():
    prompt = GAME.prompt(GAME.parse(GAIN_AND_GIFT).play("66").board())
    assert "keep your 2 points" in prompt
    assert "give up those points" in prompt
    assert "Holding pays Black 16 points" in prompt


def test_the_coin_is_told_as_taken_directly_or_par_puissance():
    state = GAME.parse("1:13,8:1,9:1 1:15 0:0 0:0 0 roll - 33 0")
    assert told(state, "43 8-12.9-12").endswith("White takes the coin.")
    assert "par puissance" in told(state, "54 8-12.9-12")


def test_by_hand_the_gain_is_hidden_until_it_is_marked():
    state = MANUAL.parse(GAIN_AND_GIFT)
    assert told(state, "66") == "White rolls a doublet: 6 and 6."
    assert "true hit" not in shown(state.play("66"))
    marked = told(state, "66 mark:10")
    assert "the true count is 12" in marked
    assert "Conserver (conserving)" in marked
    assert "the 2 points that White missed go to Black" in marked
    assert "true hit" in shown(played(state, "66 mark:10"))


@pytest.mark.parametrize("moves", ["66 mark:12", "66 mark:12 hold", "66 mark:12 hold pass"])
def test_by_hand_the_gift_is_hidden_until_it_is_claimed(moves):
    state = MANUAL.parse(GAIN_AND_GIFT)
    text = told(state, moves) + shown(played(state, moves))
    assert not [
        secret for secret in ("false hit", "helpless", "owed", "16 points") if secret in text
    ]


def test_a_claim_recalls_the_roll_if_the_past_is_known():
    state = MANUAL.parse(GAIN_AND_GIFT)
    claimed = told(state, "66 mark:12 hold pass mark:18")
    assert claimed.count("Battre à faux (false hit)") == 2
    assert "Black's 2 points too many go to White" in claimed
    unaided = told(played(state, "66 mark:12 hold pass"), "mark:18")
    assert "the true count is 16" in unaided
    assert "false hit" not in unaided


def test_the_diagram_is_numbered_for_the_roller_and_counts_tall_stacks():
    lines = str(played(GAME.start(), "o52 65 1-6.1-7")).splitlines()
    assert lines[1].split() == [str(point) for point in range(1, 13)]
    assert lines[15].split() == [str(point) for point in range(24, 12, -1)]
    assert (lines[7].split()[1], lines[9].split()[1]) == ("15", "13")
    assert "".join(lines[13].split()[:15]) == "|O####O|O####.|"


def test_the_verdict_gives_the_holes():
    state = GAME.parse("1:15 1:15 7:0 12:0 1 over - 00 0")
    assert GAME.verdict(state.board()) == "Black wins the match by 12 holes to 7."
