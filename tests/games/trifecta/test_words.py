"""What Trifecta says and shows, and the spellings that it understands."""

import pytest

import tablier

from support.playing import played

GAME = tablier.load("trifecta")
SHORT_GAME = """
    d6-e8 g11-g10.g11.h12 h1-g1       e8-f8 g10-g9.g10.g11 g1-f1    f8=strength h13-h11.h12 f1-e1
    d3-d4.d5.e6 i12-i13 e1-d1         d4-d5.e5.e6 h15-g13 d1-c1     f8-f7 i16-h15 c1=strength
    f6-h10.i10.i12 g13-f11 c1-c2      h10-h14.i14.i16 f11-e9 c2-b1  h14-i17
""".split()  # noqa: SIM905 (three turns a line)


def told(ply):
    return played(GAME.start(), " ".join(SHORT_GAME[:ply])).describe(SHORT_GAME[ply], None)


def test_the_short_game_ends_with_the_gigas_storming_azure():
    end = played(GAME.start(), " ".join(SHORT_GAME))
    assert (end.winners, end.reason) == ((0,), "keep-taken")
    assert told(24) == ["Ember's Mage Gigas takes Azure's keep on i17."]
    assert GAME.verdict(end.board()) == "Ember wins by taking Azure's keep."


def test_a_quiet_move_is_one_sentence():
    assert told(1) == ["Azure's Mage Bear goes to g10, g11 and h12."]
    assert told(6) == ["Ember's Mage Fowl on f8 changes from Swiftness to Strength."]


def test_taking_the_contested_gigas_shows_the_sum():
    assert told(15)[1:] == [
        "Ember takes command of the Mage Gigas: 4 pressure against 4 armor.",
        "That is 2 from the Mage Bear and 2 from the Mage Fowl on f7.",
        "It was contested by two factions, so its armor was 1 less.",
    ]


def test_a_capture_shows_the_trinity():
    state = GAME.parse("e4=st i16=st e6.e7.e8,i2=st f6.g6.g8 0 0 0 -")
    assert len(state.describe("e4-e5", None)) == 1
    state = GAME.parse("e4=st,e9=sw i16=st e6.e7.e8,i2=st f6.g6.g8 0 0 0 -")
    assert state.describe("e4-e5", None)[1:] == [
        "Dorian's Mage Bear is taken: 4 pressure against 4 armor.",
        "That is 3 from the Mage Fowl on e5 (with 1 for the Trinity) "
        "and 1 from the Mage Fowl on e9.",
    ]


def test_a_seizure_names_the_old_commander():
    state = GAME.parse("b2=st e4=st,f5=si,g9=sw i2=st f6.g6.g8 0 1 0 -")
    sentence = "Azure seizes the Mage Gigas from Ember: 5 pressure against 5 armor."
    assert sentence in state.describe("e4-e5", None)


def test_an_elimination_and_the_freed_gigas_are_told():
    assert GAME.parse("e4=st e6=sw i2=st h8.i8.i10 1 0 0 -").describe("e4-e5", None)[1:] == [
        "Azure's Mage Fowl on e6 is taken: 2 pressure against 2 armor.",
        "That is 2 from the Mage Fowl on e5.",
        "Azure has no army left and is out of the game. Its keep is closed.",
        "The Mage Gigas has lost its commander and is unbound.",
    ]


def test_a_threat_to_a_keep_is_told_and_drawn_while_it_stands():
    warning = "Danger: Ember's Mage Gigas on h14, i14 and i16 can take Azure's keep next move."
    assert warning not in told(20)
    assert all(warning in told(ply) for ply in (21, 22, 23))
    state = played(GAME.start(), " ".join(SHORT_GAME[:24]))
    assert warning in str(state)
    assert GAME.prompt(state.board()) == "You can take a keep and win: type h14-i17."


def test_a_stuck_player_is_told_to_pass():
    state = GAME.parse("b2=st* b1.c2,b3.c4.c5 i2=st h8.i8.i10 - 0 0 -")
    assert GAME.prompt(state.board()) == "You have no move. Type pass."
    assert state.describe("pass", None)[0] == "Ember has no move and passes."


@pytest.mark.parametrize(
    ("position", "verdict"),
    [
        ("- - e5=st h8.i8.i10 - 2 0 -", "Dorian wins as the last faction standing."),
        (
            "b2=st - e5=st h8.i8.i10 - 2 150 -",
            "The game is drawn after 150 moves without a capture.",
        ),
    ],
)
def test_the_verdict_gives_the_reason(position, verdict):
    assert GAME.verdict(GAME.parse(position).board()) == verdict


def test_the_diagram_shows_commitment_command_and_a_closed_keep():
    text = str(GAME.parse("e5=si* - i2=st f6.g6.g8 2 0 0 -"))
    assert "I e5*" in text
    assert "The Mage Gigas on f6, g6 and g8 serves Dorian." in text
    assert [text.count(label) for label in ("eI", "dG", "eK", "aK", "##")] == [1, 3, 1, 0, 1]


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("D6 E8", "d6-e8"),
        ("d6e8", "d6-e8"),
        ("d6 -> e8", "d6-e8"),
        ("c3-c5.c4", "c3-c4.c5"),
        ("d3 e6, d5, d4", "d3-d4.d5.e6"),
        ("g11-g10.g11.g9", "g11-g9.g10.g11"),
        ("c4.c3 to c5 c4", "c3-c4.c5"),
        ("b2=si", "b2=sight"),
        ("b2 swift", "b2=swiftness"),
        ("b1 = STR", "b1=strength"),
        ("b2=s", "b2=s"),
        ("b2=stone", "b2=stone"),
        (" Pass ", "pass"),
    ],
)
def test_loose_spellings(text, token):
    assert GAME.normalise(text) == token
