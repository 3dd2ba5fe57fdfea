"""What draws a faction that is ahead towards a keep.

In the larger chambers the keeps lie beyond any search, and a judgement of chances is nearly the
same wherever a winning army stands. With nothing more, seven pieces shuffle to a draw against one.
"""

from tablier.core import bits
from tablier.games.trifecta.bot.terms import SPAN
from tablier.games.trifecta.rules import geometry
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import THE_GIGAS
from tablier.games.trifecta.rules.footprints import FORMS
from tablier.games.trifecta.rules.geometry import SEATS

GATES = geometry.GATES
FULL_LEAD = 5  # in force; a smaller lead marches in proportion
GIGAS_STEP = 3  # as it alone breaks a garrison, each of its steps counts for so many


def force(board: Chamber, seat: int) -> int:
    return bits.count(board.factions[seat]) + (1 if board.commander == seat else 0)


def progress(board: Chamber, seat: int, links: bytes) -> float:
    """Return how many links a seat's pieces have come towards the rival whom it suits best.

    A rival who is out counts as half reached, so that to finish one off is no setback.
    """
    whole = links[SPAN * GATES[board.size][0] + GATES[board.size][1]]
    best = ended = 0
    for rival in range(SEATS):
        lead = min(force(board, seat) - force(board, rival), FULL_LEAD)
        pieces, come = board.factions[seat] if lead > 0 else 0, 0
        while pieces:
            piece = bits.lowest(pieces)
            pieces &= pieces - 1
            left = links[SPAN * GATES[board.size][rival] + board.footprints[piece] // FORMS]
            gone = whole - left if board.living >> rival & 1 else whole // 2
            come += gone * (GIGAS_STEP if piece == THE_GIGAS else 1)
        if board.living >> rival & 1:
            best = max(best, lead * come)
        else:
            ended = lead * come
    return (best + ended) * 1.0 / FULL_LEAD
