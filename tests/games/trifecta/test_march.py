"""An army that is far ahead goes and takes a keep, and its chances are shown without that urge."""

import pytest

import tablier
from tablier.bots import learned

GRAND = tablier.load("trifecta", size="grand")
# Seven pieces and the Gigas, against one and two. Without the urge, this was shuffled to a draw.
AHEAD = GRAND.parse(
    "b2=sw*,c1.d2.d3,c2=st,f6=sw,f9=si,g7=sw*,h9.i10 k21.l21.l22 k3.k4.k5,l2=st j16.k16.k18 0 0 0 -"
)


@pytest.mark.parametrize("seed", range(3))
def test_a_winning_army_wins(seed):
    state = AHEAD
    bots = [tablier.bot(spec, seed=seed) for spec in ("master:nodes=1500", "club", "club")]
    while state.winners is None:
        state = state.play(bots[state.player].choose(state))
    assert state.winners == (0,)


def test_the_urge_chooses_moves_and_is_no_part_of_a_chance():
    def best(playing):
        ranking = tablier.bot("master:nodes=1", seed=1).rank(GRAND, AHEAD.board(), playing=playing)
        return max(ranking.odds.values())

    assert best(playing=True) > best(playing=False) + 1
    shown, urged = (learned.shipped(GRAND, playing) for playing in (False, True))
    one, other = (each.evaluation(each.weights()).chances(AHEAD.board()) for each in (shown, urged))
    assert one == other
