"""Why a Ticgotac move is refused."""

from tablier.core.errors import IllegalMove
from tablier.core.game import refuse
from tablier.core.language import N_, _
from tablier.core.players import OVER
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import CENTRE_FIRST, EMPTY, SUICIDE, UNDOABLE
from tablier.games.ticgotac.text.notation import KINDS, TOKEN

SENTENCES = {
    "unknown-move": N_("Write p for a peg or b for a block, then the spot, as in pc2."),
    "game-over": N_("The game is over."),
    "off-board": N_("That spot is not on this board."),
    "occupied": N_("That spot is taken."),
    "centre-first": N_("The first piece of the game may not go in the centre."),
    "suicide": N_("Your piece would be surrounded there, and it captures nothing."),
    "undoable-capture": N_("Your opponent could undo that capture with one move."),
}
NONE_LEFT = (N_("You have no pegs left."), N_("You have no blocks left."))
PROHIBITIONS = {CENTRE_FIRST: "centre-first", SUICIDE: "suicide", UNDOABLE: "undoable-capture"}


def refusal(board: Grid, token: str) -> IllegalMove:
    """Explain a token that is not legal."""
    found = TOKEN.fullmatch(token)
    if not found:
        return refuse(SENTENCES, "unknown-move")
    if board.player == OVER:
        return refuse(SENTENCES, "game-over")
    kind, file, rank = KINDS.index(found[1]), ord(found[2]) - ord("a"), int(found[3]) - 1
    if max(file, rank) >= board.sides[kind]:
        return refuse(SENTENCES, "off-board")
    if not board.hands[board.player][kind]:
        return IllegalMove("none-left", _(NONE_LEFT[kind]))
    cell = board.cell(kind, file, rank)
    if board.at(cell) != EMPTY:
        return refuse(SENTENCES, "occupied")
    return refuse(SENTENCES, PROHIBITIONS[board.prohibition(board.player, cell)])
