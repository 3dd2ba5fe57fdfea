"""Ticgotac in sentences: what a move did, what to do now, and who won."""

from tablier.core.language import N_, _, listed, ngettext
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import EMPTY, LINE, MOST_CAPTURES, spot_name
from tablier.games.ticgotac.text import notation

SEATS = (N_("Dark"), N_("Light"))
PLACINGS = (N_("{seat} puts a peg on {spot}."), N_("{seat} puts a block on {spot}."))


def captured(before: Grid, after: Grid) -> list[int]:
    """Return the cells that a move has emptied."""
    cells = sorted(notation.cells(before))
    return [cell for cell in cells if after.at(cell) == EMPTY != before.at(cell)]


def describe(board: Grid, action: int) -> list[str]:
    seat, after = _(SEATS[board.player]), board.after(action)
    placing = _(PLACINGS[board.kind_of(action)])
    sentences = [placing.format(seat=seat, spot=spot_name(board.cell_of(action)))]
    if taken := [spot_name(cell) for cell in captured(board, after)]:
        sentence = ngettext(
            "It captures the piece on {spots}.",
            "It captures {count} pieces, on {spots}.",
            len(taken),
        )
        sentences.append(sentence.format(count=len(taken), spots=listed(taken)))
    if after.player == board.player:
        sentence = _("{rival} has no move, so {seat} plays again.")
        sentences.append(sentence.format(rival=_(SEATS[1 - board.player]), seat=seat))
    return sentences


def prompt(board: Grid) -> str:
    sentence = _("Type p for a peg or b for a block, then the spot, as in {move}.")
    return sentence.format(move=notation.token(board, board.actions()[0]))


def verdict(board: Grid) -> str:
    winner = _(SEATS[board.winners >> 1])
    if board.ending == LINE:
        return _("{seat} wins with a line from side to side.").format(seat=winner)
    if board.ending == MOST_CAPTURES:
        sentence = _(
            "Nobody can move and there is no line. {seat} wins on captures, {more} to {less}."
        )
        return sentence.format(seat=winner, more=max(board.captures), less=min(board.captures))
    return _("Nobody can move and there is no line. The game is drawn.")


def standing(board: Grid, seat: int) -> str:
    pegs, blocks = board.hands[seat]
    sentence = _("pegs {pegs}, blocks {blocks}, captures {captures}")
    return sentence.format(pegs=pegs, blocks=blocks, captures=board.captures[seat])
