import pytest

import tablier

from support.playing import played
from support.tutoring import arisen, merit

GAME = tablier.load("ticgotac")


def test_every_rule_arises_in_some_game():
    game = tablier.load("ticgotac", size=3)
    assert {rule for seed in range(40) for rule in arisen(game, seed)} == set(game.tutor().rules)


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
    remark = merit(played(GAME.start(), moves), token)
    assert (remark and remark.text) == text
