"""Ticgotac's board in text. Brackets tell the kind, and the letter's case the owner."""

from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.games.ticgotac.rules.board import Grid, piece
from tablier.games.ticgotac.rules.geometry import ALLOWED, BLOCK, EMPTY, PEG, spot_name
from tablier.games.ticgotac.text import notation, words

SIGNS: dict[int, tuple[str, Colour]] = {
    piece(0, PEG): ("(P)", "red"),
    piece(0, BLOCK): ("[B]", "red"),
    piece(1, PEG): ("(p)", "cyan"),
    piece(1, BLOCK): ("[b]", "cyan"),
}


def draw(board: Grid, paint: Paint) -> str:
    lines = []
    for title, grid in zip([_("Pegs"), _("Blocks")], notation.grids(board), strict=False):
        if board.lattice:
            lines.append(paint(f"    {title}", "bold"))
        for rank in grid:
            signs = " ".join(paint(*_sign(board, cell)) for cell in rank)
            lines.append(f"{paint(spot_name(rank[0])[1:].rjust(2), 'dim')} {signs}")
        lines += [paint("    " + "   ".join(spot_name(cell)[0] for cell in grid[0]), "dim"), ""]
    for seat, name in enumerate(words.SEATS):
        (peg, ink), (block, _ink) = SIGNS[piece(seat, PEG)], SIGNS[piece(seat, BLOCK)]
        lines.append(f"{paint(f'{_(name):6}{peg} {block}', ink)}  {words.standing(board, seat)}")
    if any(_prohibited(board, cell) for cell in notation.cells(board)):
        lines.append(
            _("An x marks a spot where {seat} may not play.").format(
                seat=_(words.SEATS[board.player])
            )
        )
    return "\n".join(line.rstrip() for line in lines)


def _prohibited(board: Grid, cell: int) -> bool:
    empty = board.at(cell) == EMPTY
    return empty and board.player >= 0 and board.prohibition(board.player, cell) != ALLOWED


def _sign(board: Grid, cell: int) -> tuple[str, Colour]:
    if _prohibited(board, cell):
        return " x ", "yellow"
    return SIGNS.get(board.at(cell), (" . ", "dim"))
