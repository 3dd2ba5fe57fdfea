"""Every kind of message can be read whole on a phone, and its buttons pressed."""

import pytest
from playwright.sync_api import expect

import tablier
from tablier.coach.advice import hints
from tablier.coach.advice.moments import Moment
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzlefiles import puzzles
from tablier.records import Record, write

from support.browsing import PATIENCE_MS, PHONE
from support.learning import Learner
from support.legibility import SIZES, Reader
from support.playing import before_a_showdown, random_game

LOCALES = "en-US", "fr-FR"
THOROUGH = pytest.mark.thorough
ECOLE = '[Game "trictrac"][Options "marking=manual"][Seat1 "novice"] o52 65'


def blunder_in(name):
    """Return a match against bots, and a move in it that the coach stops."""
    for puzzle in puzzles(name):
        state = puzzle.state
        moment = Moment.after(state.game, [state.board()], [])
        for token in state.legal_moves()[:4]:
            if token != puzzle.line[0] and hints.worst(moment, [token])[1].grade == "blunder":
                rivals = (seat for seat in range(state.game.seats) if seat != state.player)
                tags = {f"Seat{seat}": "novice" for seat in rivals}
                return write(Record(state, (), tags)), token
    raise AssertionError("no puzzle has a blunder")


def open_record(visitor, text):
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.page.goto(f"/match/{match.id}")
    return match


def press(visitor, selector):
    """Press what the sweep has already found to be within reach."""
    expect(visitor.page.locator(selector).first).to_be_enabled()
    visitor.page.locator(selector).first.dispatch_event("click")


def read_the_opening(reader, visitor, name):
    visitor.start(name, ["human", *["novice"] * (tablier.load(name).seats - 1)])
    reader.check("tip", "#coach[data-kind=tip] p")
    while visitor.page.locator("#coach[data-kind=tip]").count():
        press(visitor, "#coach-choices button")
    reader.check("prompt", "#say")
    press(visitor, "#open-rules")
    reader.check("rules", "#rules .book")
    press(visitor, "#rules form button")
    press(visitor, "[data-sheet=more]")
    reader.check("more", "#actions")
    press(visitor, "#start-typing")

    def refuse():
        visitor.foreseen.append("status of 422")  # it may be logged after the check has ended
        visitor.type_move("nonsense")

    reader.check("refusal", "#refusal", refuse)


def read_the_coach(reader, visitor, name):
    text, blunder = blunder_in(name)
    match = open_record(visitor, text)
    visitor.choices()
    press(visitor, "#threats")
    expect(visitor.page.locator("#coach[data-kind=help] button")).to_be_attached()
    reader.check("threats", "#coach p")
    press(visitor, "#hint")
    expect(visitor.page.locator("#coach-choices .main")).to_be_attached(timeout=3 * PATIENCE_MS)
    reader.check("nudge", "#coach p")
    press(visitor, "#coach-choices .main")
    reader.check("hint", "#coach p")
    visitor.page.locator("#page-guard").select_option("on", force=True)
    visitor.type_move(blunder)
    press(visitor, "#stop-typing")
    reader.check("pause", "#coach[data-kind=question] p")
    press(visitor, "#coach-choices :nth-child(2)")
    reader.check("the pause's reason", "#coach[data-kind=question] p:not(.wrong)")
    press(visitor, "#coach-choices :nth-child(3)")
    match.until(lambda seen: seen["ply"] and (seen["winners"] or seen["player"] in held(match)))
    if match.look()["winners"] is None:
        visitor.foreseen.append("status of 4(09|22)")  # the page's forced play may cross this
        match.post("resignation", held(match)[0])
    while not visitor.page.locator(".turn.over").count():
        visitor.choices()
        visitor.page.evaluate("document.querySelector('.turn:not(.over) .main')?.click()")
    reader.check("result", ".turn.over #say")
    press(visitor, "[data-sheet=moves]")
    reader.check("moves", "#log")
    reader.check("looking back", "#past p", lambda: press(visitor, "#log button"))
    return match


def held(match):
    return [seat for seat, key in enumerate(match.keys) if key]


def read_the_review(reader, visitor, match):
    visitor.page.goto(f"/review/{match.id}")
    expect(visitor.page.locator("#retry")).to_be_enabled(timeout=3 * PATIENCE_MS)
    reader.check("mistake", "#coach .wrong")
    press(visitor, "[data-sheet=moves]")
    reader.check("report", "#mistakes")
    press(visitor, "#retry")
    reader.check("retry", "#coach p")


def read_a_proposal(reader, visitor, name):
    visitor.start(name)
    if tablier.load(name).hidden:
        reader.check("curtain", "#curtain h2")
        press(visitor, "#curtain .main")
    press(visitor, "#hint")
    reader.check("consent", "#coach[data-kind=question] p")
    press(visitor, "#offer-draw")
    reader.check("proposal", "#asking-words")


def read_the_lesson(reader, visitor, name):
    steps = lesson(name).steps
    asking = [each for each, step in steps.items() if step.question().solution]
    visitor.page.goto(f"/learn/{name}#{max(asking, key=lambda n: len(steps[n].question().text))}")
    reader.check("lesson", "#coach p")
    Learner(visitor).wait()
    press(visitor, "#coach-choices button")
    reader.check("being shown", "#coach p + p")


def read_what_waits(reader, visitor, name):
    if name == "turnstile":
        text, token = before_a_showdown()
        open_record(visitor, text)
        visitor.choices()
        visitor.type_move(token)
        press(visitor, "#stop-typing")
        reader.check("showdown", "[data-stage=telling] #say")
    if name == "trictrac":
        open_record(visitor, ECOLE)
        visitor.choices()
        visitor.type_move("mark:4")
        press(visitor, "#stop-typing")
        reader.check("école", "[data-stage=telling] #say")
        visitor.page.goto("/analysis/trictrac")
        Learner(visitor).wait()
        reader.check("chance", "#say")
        states, moves = random_game(tablier.load(name), 1)
        rolls = [(s, t) for s, t in zip(states[1:], moves[1:], strict=False) if s.player < 0]
        state, roll = max(rolls, key=lambda each: len(" ".join(each[0].describe(each[1], None))))
        open_record(visitor, write(Record(state, (roll,))))
        reader.check("a roll's count", "#last")


def sweep(reader, visitor, name):
    read_the_opening(reader, visitor, name)
    read_the_review(reader, visitor, read_the_coach(reader, visitor, name))
    read_a_proposal(reader, visitor, name)
    read_the_lesson(reader, visitor, name)
    read_what_waits(reader, visitor, name)


@pytest.mark.parametrize(
    ("name", "locale", "sizes"),
    [
        ("ticgotac", "fr-FR", SIZES[:1]),
        *(
            pytest.param(name, locale, SIZES, marks=THOROUGH)
            for name in tablier.names()
            for locale in LOCALES
        ),
    ],
)
def test_each_kind_of_message_is_whole_with_its_buttons(visit, name, locale, sizes):
    visitor = visit(locale=locale, **PHONE)
    reader = Reader(visitor, sizes)
    sweep(reader, visitor, name)
    assert not reader.faults, "\n".join(str(fault)[:150] for fault in reader.faults)
