import pytest

import tablier
from tablier.core.drawing.known import Known, Screen
from tablier.core.tutor import Turn

from support.playing import played, random_game

GAME = tablier.load("ticgotac")


def test_every_rule_arises_in_some_game():
    game, arisen = tablier.load("ticgotac", size=3), set()
    for seed in range(40):
        states, moves = random_game(game, seed)
        boards = [state.board() for state in states]
        for ply in range(len(boards)):
            arisen.update(game.tutor().arising(Known(game, boards, moves, ply, Screen(0))))
    assert arisen == set(game.tutor().rules)


@pytest.mark.parametrize(
    ("moves", "token", "text"),
    [
        ("pa2 pe5 pb2 pe4", "pd2", "It makes 3 pieces in the open line from a2 to e2."),
        (
            "pa2 pe5 pb2 pe4",
            "be1",
            "It blocks the line from e1 to e5, in which Light has 2 pieces.",
        ),
        ("pa2 pe5 pb2 pe4", "bd2", None),  # a block spoils a line of pegs
        ("pa2 pe2 pb2 pe4", "pd2", None),  # Light has blocked it already
    ],
)
def test_a_merit_counts_only_a_line_that_can_still_be_made(moves, token, text):
    state = played(GAME.start(), moves)
    turn = Turn((state.board(), state.play(token).board()), (state.action(token),))
    merit = GAME.tutor().merit(turn)
    assert (merit and merit.text) == text
