"""Whatever is pressed, there is a way on, and the words agree with the match."""

import pytest
from playwright.sync_api import Error, expect

import tablier
from tablier.coach.exercises.lessons import lesson
from tablier.records import Record, write

from support.browsing import PATIENCE_MS, PHONE
from support.monkey import Monkey
from support.playing import random_game
from support.serving import SHORT, eventually

RUNS = pytest.mark.parametrize(
    ("name", "presses"),
    [("tricala", 25), *(pytest.param(name, 70, marks=pytest.mark.thorough) for name in SHORT)],
)
# Hints and moves may cross a bot's answer, and the coach may have nothing to say of chance.
REFUSALS = "status of 4(09|22)"


def wander(visitor, address, presses, agrees):
    """Press on, coming back from any page that a press leads to."""
    monkey, screen = Monkey(visitor, presses), address.partition("#")[0]

    def sound():
        try:
            if screen not in visitor.page.evaluate("location.pathname"):
                visitor.page.goto(address)
            seen = last["seen"] = monkey.seen()
        except Error:  # the page is being left
            return False
        return seen["way_on"] and seen["words"] and agrees(seen)

    last = {}
    for _press in range(presses):
        try:
            eventually(sound)
        except AssertionError:
            pytest.fail(f"after {monkey.pressed[-8:]}: {last}")
        try:
            monkey.press()
        except Error:
            continue
    visitor.page.close()  # or the last press might be refused later
    visitor.excuse(REFUSALS)
    assert len({*monkey.pressed}) > 5


@RUNS
def test_a_match_always_says_how_it_stands(visit, name, presses):
    visitor = visit(**PHONE)
    seats = ["human", *["random"] * (tablier.load(name).seats - 1)]
    match = visitor.start(name, seats, **SHORT[name])

    def agrees(seen):
        if not seen["at_rest"] and not seen["over"]:
            return True
        frame = match.frame(0)
        if frame["result"]:
            told = seen["say"] == frame["result"]["verdict"] and "Rematch" in seen["buttons"]
        else:
            told = seen["say"] == frame["scenes"][0]["say"]
        stands = frame["headline"], frame["match"]["position"]
        return told and (seen["headline"], seen["position"]) == stands

    wander(visitor, f"/match/{match.id}", presses, agrees)


@RUNS
def test_a_review_always_speaks_of_the_position_that_it_shows(visit, name, presses):
    visitor = visit(**PHONE)
    states, moves = random_game(tablier.load(name, **SHORT[name]), 1)
    first = max(len(moves) - 8, 0)
    text = write(Record(states[first], tuple(moves[first:])))
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.page.goto(f"/review/{match.id}")
    expect(visitor.page.locator("#export")).to_be_enabled(timeout=3 * PATIENCE_MS)
    choices = [ply for ply in range(first, len(moves)) if states[ply].player >= 0]

    def agrees(seen):
        number = seen["coach"].partition(". ")[0]
        if not number.isdecimal():
            return True
        ply, later = choices[int(number) - 1], [*choices, len(moves)][int(number)]
        return seen["position"] in [state.position for state in states[ply + 1 : later + 1]]

    wander(visitor, f"/review/{match.id}", presses, agrees)


@RUNS
def test_a_lesson_always_asks_the_step_in_its_address(visit, name, presses):
    visitor, steps = visit(**PHONE), lesson(name).steps

    def agrees(seen):
        step = steps.get(visitor.page.evaluate("location.hash")[1:])
        solved = visitor.page.locator("#coach .right").count()
        return step and (solved or seen["coach"].startswith(step.question().text))

    wander(visitor, f"/learn/{name}", presses, agrees)
