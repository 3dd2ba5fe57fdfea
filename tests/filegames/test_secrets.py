"""What `hide` masks reaches no bot, picture or coach."""

import pytest

import tablier
from tablier.coach.advice.hints import hint
from tablier.coach.advice.moments import Moment
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen

from support.designing import EXAMPLES
from support.playing import played

GAME = tablier.load(EXAMPLES / "sealed_bids.py")


def dealt(rival):
    """Return the moves up to seat 1's first bid. It holds 2, 6, 9 and 13."""
    cards = [card for pair in zip(rival, (2, 6, 9, 13), strict=True) for card in pair]
    return [*(f"deal-{card}" for card in cards), f"bid-{rival[0]}"]


TWINS = dealt((1, 3, 4, 5)), dealt((15, 14, 12, 11))


def test_a_view_and_a_move_are_masked():
    state = played(GAME.start(), " ".join(TWINS[0]))
    assert state.view(1) == (
        "player=1 hands=[['?','?','?'],[2,6,9,13]] bids=['?'] shown=[] points=[0,0]"
    )
    start = GAME.start()
    assert [start.seen("deal-7", seat) for seat in (0, 1, None)] == ["deal-7", "deal-?", "deal-?"]
    assert len({GAME.sample(state.view(1), 1, seed=seed) for seed in range(20)}) > 15


def drawn(state, moves):
    painter = pictures.painter_after(GAME.start(), moves, Screen(1, acts=True))
    return repr((pictures.reachable(painter), [each.told for each in painter.known.recent()]))


def advised(state, moves):
    boards = [played(GAME.start(), " ".join(moves[:ply])).board() for ply in range(len(moves) + 1)]
    return hint(Moment.after(GAME, boards, moves))


@pytest.mark.parametrize(
    "told",
    [
        lambda state, moves: tablier.bot("club", seed=1).chances(state),
        lambda state, moves: (state.observation(1), state.diagram([1]), state.diagram([])),
        drawn,
        advised,
    ],
)
def test_twin_deals_look_alike(told):
    one, other = (told(played(GAME.start(), " ".join(moves)), moves) for moves in TWINS)
    assert one == other
