"""The partie à écrire: options, positions, the sheet, and how it is told, drawn and played."""

import random

import pytest

import tablier
from tablier.bots import learned
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzles import after
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.records import Record, read, write

from support.playing import played, random_game
from support.tutoring import fault, merit

GAME = tablier.load("trictrac", partie="ecrire")
# With 66, White wins two holes, and holding gives Black 16 points.
SPENT = "7:2,8:2,9:3,10:3,11:3,12:2 1:1,4:2,5:1,6:1,8:2,9:2,10:2,11:2,12:2"
FRESH = "1:1,4:1,6:1,7:2,8:2,9:2,10:2,11:2,12:2 5:3,6:2,7:3,8:3,9:2,10:2"


def state(scores, sheet="0:0,0:0 0 0", sides=SPENT, turn="0 roll -", **options):
    game = tablier.load("trictrac", partie="ecrire", **options)
    return game.parse(f"{sides} {scores} {turn} 33 0 {sheet}")


def painter(start, moves, seat=0):
    return pictures.painter_after(start, moves.split(), Screen(seat, acts=True))


def spaced(text):
    return " ".join(text.split()).replace("\N{MINUS SIGN}", "-").replace("\xd7", "x")


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ({"quota": 3}, "partie=ecrire"),
        ({"lead": "alternate"}, "partie=ecrire"),
        ({"queue": "off"}, "partie=ecrire"),
        ({"partie": "ecrire", "holes": 4}, "partie=ordinary"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(options, needed):
    with pytest.raises(tablier.TablierError, match=f"{[*options][-1]} applies only with {needed}"):
        tablier.load("trictrac", **options)


@pytest.mark.parametrize("game", [GAME, tablier.load("trictrac", holes=3)])
def test_a_record_lists_the_idle_options_and_reads_back(game):
    text = write(Record(game.start(), ("o52",)))
    assert "quota=2" in text
    assert "holes=" in text
    assert read(text)[0].start.game == game


@pytest.mark.parametrize(
    "rest",
    [
        "0:0p 0:0 0 roll - 00 0 0:0,0:0 0 0",
        "1:0p 1:0p 0 roll - 00 0 0:0,0:0 0 0",
        "1:2pb 0:0 0 roll - 00 0 0:0,0:0 0 0",
        "48:0p 0:0 0 roll - 00 0 0:0,0:0 0 0",
        "0:0 0:0 0 roll - 00 0 0:0,-0:0 0 0",
        "0:0 0:0 0 roll - 00 0 +3:0,-3:1 0 0",
        "0:0 0:0 0 roll - 00 0 03:0,-3:1 0 0",
        "0:0 0:0 0 roll - 00 0 4:0,-3:1 0 0",
        "0:0 0:0 0 roll - 00 0 225:0,-225:1 0 0",
        "0:0 0:0 0 roll - 00 0 -3:0,3:1 0 0",
        "0:0 0:0 0 roll - 00 0 0:2,0:2 0 0",
        "0:0 0:0 0 roll - 00 0 0:0,0:0 - 0",
        "0:0 0:0 - roll - 00 0 0:0,0:0 0 0",
        "0:0 0:0 0 roll - 00 0 0:0,0:0 0 4",
        "0:0 0:0 0 roll - 00 0 0:0,0:0 0 0 -",
        "0:0 0:0 0 roll - 00 0",
        "0:0 0:0 - over - 00 0 0:1,0:1 - 0",
        "0:0 0:0 0 over - 00 0 0:2,0:2 - 0",
        "0:0 0:0 - over - 00 0 0:2,0:2 0 0",
        "0:0 0:0 - over - 00 0 0:2,0:2 - 1",
        "0:0 0:0 - over - 01 0 0:2,0:2 - 0",
    ],
)
def test_an_impossible_sheet_or_pavillon_is_refused(rest):
    with pytest.raises(tablier.InvalidPosition):
        GAME.parse(f"1:15 1:15 {rest}")


def test_the_ordinary_game_has_no_pavillon_and_forgets_the_first_roll_at_its_end():
    game = tablier.load("trictrac", rencontre="on", holes=1)
    for rest in ("0:0p 0:0 0 roll - 00 0 ?", "1:0 0:0 0 over - 00 0 ?", "0:0 0:0 0 roll - 00 0 56"):
        with pytest.raises(tablier.InvalidPosition):
            game.parse(f"1:15 1:15 {rest}")
    end = game.parse("1:15 1:15 0:8b 0:0 0 roll - 00 0 65").play("65")
    assert end.position == "1:15 1:15 1:0 0:0 0 over - 00 0 -"


def test_the_observation_grows_at_its_end():
    game = tablier.load("trictrac", partie="ecrire", rencontre="on")
    seen = game.parse("1:15 1:15 24:0 6:0p 0 roll - 00 0 50:1,-50:2 1 3 21").observation(1)
    assert (seen[121], seen[129 + 121]) == (6 / 48, 24 / 48)
    assert seen[278:287] == (1, 2 / 4, 150 / 400, 1, 0, 1 / 4, 250 / 400, 0, 1)
    assert seen[287:] == (0, 0, 1, *[0] * 20)
    assert state("0:0 0:0", "224:0,-224:1 0 0").observation(0)[280] == 1


def test_the_sheet_works_out_the_books_example():
    start = state("5:0 6:0", "-26:3,26:4 1 0", quota=4)
    sheet = start.game.score_sheet(Record(start, ("66", "go")).states())
    assert [spaced(line) for line in str(sheet).splitlines()] == [
        "Brought forward after marqué 7: White -26, Black +26.",
        "8. Black led. Holes 7 to 6, simple. White wins 7 + 2 - 6 = 3.",
        "White: balance -23, 3 marqués lost.",
        "Black: balance +23, 5 marqués lost.",
        "The quota is 4 each.",
        "Settlement",
        "Queue des jetons: White -6, Black +6.",
        "Paris: White +28, Black -28.",
        "Total in jetons: White -1, Black +1.",
        "In fiches: White 0, Black 0.",
    ]
    assert start.game.score_sheet([start]).heading() == "Provisional settlement"


@pytest.mark.parametrize(("balance", "fiches"), [(4, 0), (5, 1), (14, 1), (15, 2), (-25, -3)])
def test_five_jetons_left_over_make_a_fiche(balance, fiches):
    start = state("0:0 0:0", f"{balance}:1,{-balance}:1 0 0", queue="off")
    assert [each.fiches for each in start.game.score_sheet([start]).accounts] == [fiches, -fiches]


def test_a_sheet_needs_one_match_of_this_game():
    states = Record(GAME.start(), ("o52", "65", "1-6.1-7")).states()
    for given in ([], states[::2], [tablier.load("trictrac").start()]):
        with pytest.raises(tablier.TablierError, match=r"states of one match|not a state"):
            GAME.score_sheet(given)
    with pytest.raises(tablier.TablierError, match="partie=ecrire"):
        tablier.load("trictrac").score_sheet(states)


@pytest.mark.parametrize("marking", ["auto", "manual"])
def test_the_rows_of_a_whole_match_add_up_and_each_closing_has_its_story(marking):
    game = tablier.load("trictrac", partie="ecrire", marking=marking, margot="on")
    states, moves = random_game(game, 4)
    sheet = game.score_sheet(states)
    paid = [row for row in sheet.rows if row.winner is not None]
    assert [row.number for row in paid] == [1, 2, 3, 4]
    assert sum(-row.jetons if row.winner else row.jetons for row in paid) == int(
        states[-1].position.split()[9].split(":")[0]
    )
    sheets = [each.position.split()[9::2] for each in states]
    closings = [ply for ply in range(1, len(states)) if sheets[ply] != sheets[ply - 1]]
    for ply, row in zip(closings, sheet.rows, strict=True):
        now, before = (painter(game.start(), " ".join(moves[:at])) for at in (ply, ply - 1))
        assert now.scene(None).notes["Score sheet"][-1].split() == str(row).split()
        told = next(beat for beat in now.story(before) if beat.ms > 3000)
        assert row.working() in told.say or row.winner is None


@pytest.mark.parametrize(
    ("scores", "refaits", "said"),
    [
        ("2:0p 0:0", 0, "Go: a new setting"),
        ("4:0p 0:0", 0, "Go: you win 16 jetons."),
        ("0:0 7:0p", 0, "Go: you pay 7 jetons."),
        ("4:0 6:0", 0, "Go: a refait"),
        ("4:0 6:0", 3, "Go: a new setting"),
    ],
)
def test_the_choice_says_what_going_does(scores, refaits, said):
    assert said in painter(state(scores, f"0:0,0:0 0 {refaits}"), "66").scene(None).say


def test_the_pavillon_is_said_to_be_at_risk_unless_the_gift_is_hidden():
    warning = "Holding costs you the pavillon."
    start, by_hand = state("5:0p 0:0"), state("5:0p 0:0", marking="manual")
    scene = painter(start, "66").scene(None)
    assert warning in scene.say
    assert warning in GAME.prompt(start.play("66").board())
    assert "White has the pavillon: petite bredouille, 5 holes to the grande." in str(scene.notes)
    assert warning not in str(painter(by_hand, "66 mark:12").scene(None))
    assert warning not in by_hand.game.prompt(played(by_hand, "66 mark:12").board())


def test_going_is_told_with_who_pays_what_before_the_checkers_are_cleared():
    start = state("7:0p 8:0")
    sentence = "White wins the marqué in petite bredouille, and Black pays (9 + 2) x 2 - 8 = 14"
    assert sentence in spaced(" ".join(start.play("66").describe("go", None)))
    before = painter(start, "66")
    first = painter(start, "66 go").story(before)[0]
    assert sentence in spaced(first.say)
    checkers = [
        {piece for piece in scene.pieces if piece.kind.startswith("checker")}
        for scene in (first, before.scene(None))
    ]
    assert checkers[0] == checkers[1]


def test_pegs_go_round_and_the_pavillon_leaves_the_rail_once_both_have_holes():
    def piece(scores, kind):
        return next(p for p in painter(state(scores), "").scene(None).pieces if p.kind == kind)

    assert piece("14:0p 0:0", "peg0")[2:] == piece("2:0p 0:0", "peg0")[2:]
    assert ">14<" in piece("14:0p 0:0", "peg0").art
    middle = {piece(scores, "pavillon") for scores in ("0:0 0:0", "2:0p 0:0", "2:0 1:0")}
    assert len(middle) == 1
    assert len(middle | {piece("2:0p 1:0", "pavillon"), piece("2:0 1:0p", "pavillon")}) == 3


def test_an_ecole_is_said_to_be_paid_when_the_claim_is_asked_for():
    start = tablier.load("trictrac", marking="manual").start()
    moves = "o52 21 mark:4 1-4"
    say = painter(start, moves, seat=1).scene(None).say
    assert say.startswith("The école of 4 is already paid to you. Claim only blots hit falsely")
    assert start.game.prompt(played(start, moves).board()).startswith("Any école has been paid.")
    assert "école" not in painter(start, "o52 21 mark:0 1-4", seat=1).scene(None).say


strong = pytest.mark.parametrize("spec", ["expert", "master:nodes=3000"])


@strong
@pytest.mark.parametrize(("balance", "choice"), [(-25, "go"), (-45, "hold")])
def test_in_the_last_marque_a_bot_goes_only_if_that_wins_the_match(spec, balance, choice):
    """Going wins 26, and the twelfth hole would win at least 56."""
    start = state("11:0p 0:0", f"{balance}:2,{-balance}:1 0 0", FRESH, "0 choose 21")
    assert tablier.bot(spec, seed=1).choose(start) == choice


@pytest.mark.parametrize("step", ["12.1", "14.1", "14.2", "14.3"])
def test_master_agrees_with_the_lesson(step):
    taught = lesson("trictrac").steps[step]
    asked = after(taught.start, taught.before)
    assert (tablier.bot("master:nodes=3000", seed=1).choose(asked),) == taught.solution()


def test_the_seats_are_judged_alike_and_jetons_and_the_pavillon_count():
    strategy = learned.shipped(GAME)
    judge = strategy.evaluation(strategy.weights())

    def white(scores, sheet, turn=0):
        return judge.chances(GAME.read(f"1:15 1:15 {scores} {turn} roll - 00 0 {sheet} {turn} 0"))[
            0
        ]

    assert white("0:0 0:0", "0:0,0:0") == pytest.approx(0.5, abs=1e-3)
    assert white("5:0p 2:0", "9:1,-9:1") == pytest.approx(
        1 - white("2:0 5:0p", "-9:1,9:1", turn=1), abs=1e-3
    )
    assert white("5:0p 2:0", "0:1,0:1") > white("5:0 2:0", "0:1,0:1") > 0.5
    assert white("5:0 2:0", "9:1,-9:1") > white("5:0 2:0", "0:1,0:1")


def test_a_judgement_does_not_depend_on_those_before_it():
    strategy, states = learned.shipped(GAME), random_game(GAME, 1)[0]
    boards = [each.board() for each in random.Random(1).sample(states, 30)]
    judge = strategy.evaluation(strategy.weights())
    fresh = [strategy.evaluation(strategy.weights()).chances(board) for board in boards]
    assert [judge.chances(board) for board in boards] == fresh


def test_the_network_serves_every_preset():
    for preset in GAME.painter().presets:
        options = {name: value for name, value in preset.values.items() if name != "touch"}
        assert learned.shipped(tablier.load("trictrac", **options)).learned


def test_the_coach_weighs_going_in_jetons():
    asked = state("4:0p 0:0").play("66")
    assert merit(asked, "go").text.startswith(
        "Going banks 16 jetons, for a provisional total of +18"
    )
    assert fault(asked, "hold", "go").text.startswith("Holding costs you the pavillon.")


def test_each_partie_has_only_its_own_ending():
    assert (GAME.reasons, tablier.load("trictrac").reasons) == (("marques",), ("holes",))


def test_the_first_tip_says_that_jetons_win_the_match():
    tutor = GAME.tutor()
    first = next(tutor.arising(painter(GAME.start(), "o52 65").known))
    assert tutor.rules[first].endswith("jetons win the match.")
