"""Every step of every lesson, replayed against the rules."""

from fnmatch import fnmatchcase

import pytest

import tablier
from tablier.coach.exercises.lessons import lesson
from tablier.coach.exercises.puzzles import after
from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after, reachable
from tablier.core.drawing.scenes import Send

TAUGHT = [name for name in tablier.names() if tablier.load(name).file("lesson.toml")]
STEPS = [
    pytest.param(step, id=f"{name}-{number}")
    for name in TAUGHT
    for number, step in lesson(name).steps.items()
]


def painter_of(question, played=()):
    screen = Screen(question.seat, question.seat, acts=True, all_seeing=question.all_seeing)
    return painter_after(question.start, [*question.moves, *played], screen)


def sends(painter):
    for scene in reachable(painter).values():
        for lead in [*scene.touches.values(), *scene.buttons.values(), scene.auto]:
            if isinstance(lead, Send):
                yield lead.tokens


def lines(state, patterns):
    if not patterns:
        yield []
    for token in state.legal_moves() if patterns else ():
        if fnmatchcase(token, patterns[0]):
            yield from ([token, *rest] for rest in lines(state.play(token), patterns[1:]))


@pytest.mark.parametrize("step", STEPS)
def test_a_step_asks_one_thing_and_points_at_real_spots(step):
    script, question = step.script, step.question()
    assert sum(map(bool, (script.answers, script.tries, script.choice))) <= 1
    assert not script.choice or sum(choice.right for choice in script.choice) == 1
    assert bool(script.otherwise) == bool(script.answers or script.tries)
    assert set(question.spots) <= set(painter_of(question).table().spots)


@pytest.mark.parametrize("step", [each for each in STEPS if each.values[0].script.answers])
def test_a_step_can_be_solved_on_the_board(step):
    question = step.question()
    played, rest, status = [], question.solution, "more"
    while status == "more":
        ways = [way for way in sends(painter_of(question, played)) if way == rest[: len(way)]]
        played += max(ways, key=len)
        outcome = step.answer(played)
        played, rest, status = [*played, *outcome.replies], outcome.solution, outcome.status
    assert status == "right"


@pytest.mark.parametrize("step", [each for each in STEPS if each.values[0].script.answers])
def test_every_answer_is_legal_with_its_reply_and_every_wrong_move_is_explained(step):
    script, question = step.script, step.question()
    state = after(question.start, question.moves)
    for answer in script.answers:
        found = list(lines(state, answer.split()))
        assert found, answer
        for line in found:
            after(state, [*line, *script.reply.split()])
    for wrong in script.wrong:
        told = {step.answer(line).text for line in lines(state, wrong.moves.split())}
        assert wrong.why in told, wrong.moves


@pytest.mark.parametrize("step", [each for each in STEPS if each.values[0].script.tries])
def test_a_refused_move_can_be_tried_by_touch(step):
    question = step.question()
    painter, state = painter_of(question), after(question.start, question.moves)
    tried = {
        painter.attempt(draft, spot)
        for draft, scene in reachable(painter).items()
        for spot in scene.labels.keys() - scene.touches.keys()
    }
    codes = set()
    for token in tried - {None, *state.legal_moves()}:
        with pytest.raises(tablier.IllegalMove) as refusal:
            state.play(token)
        codes.add(refusal.value.code)
    assert question.refused in codes
