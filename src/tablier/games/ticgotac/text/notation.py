"""Ticgotac's tokens, and its position text: `BOARD TURN DARK LIGHT`."""

import re

from tablier.core.errors import require
from tablier.core.inputs import NUMBER, lower
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.games.ticgotac.rules.board import Grid, piece
from tablier.games.ticgotac.rules.geometry import BLOCK, EMPTY, LINE, NO_CELL, PEG, spot_name

KINDS = "pb"
TURNS = {0: "d", 1: "l", OVER: "-"}
PIECES = {"P": (0, PEG), "B": (0, BLOCK), "p": (1, PEG), "b": (1, BLOCK)}
LETTERS = {EMPTY: ".", **{piece(*what): letter for letter, what in PIECES.items()}}
TOKEN = re.compile(r"([pb])([a-j])(10|[1-9])")
LOOSE_TOKEN = re.compile(r"(p|b|peg|block)[\s:-]*([a-j](?:10|[1-9]))")


def token(board: Grid, action: int) -> str:
    return KINDS[board.kind_of(action)] + spot_name(board.cell_of(action))


def normalise(text: str) -> str:
    """Also take `peg c2` and `b d4`."""
    text = lower(text.strip())
    found = LOOSE_TOKEN.fullmatch(text)
    return found[1][0] + found[2] if found else text


def grids(board: Grid) -> list[list[list[int]]]:
    """Return the cells of each grid, as ranks from the top down. The pegs' grid is first."""
    return [
        [[board.cell(kind, file, rank) for file in range(side)] for rank in reversed(range(side))]
        for kind, side in enumerate(board.sides[: 2 if board.lattice else 1])
    ]


def cells(board: Grid) -> list[int]:
    return [cell for grid in grids(board) for rank in grid for cell in rank]


def lined_cells(board: Grid) -> list[int]:
    """Return the cells of the pieces that are part of a line."""
    taken = [cell for cell in cells(board) if board.at(cell) != EMPTY]
    return [cell for cell in taken if board.completes_line(*divmod(board.at(cell), 2), cell)]


def write(board: Grid) -> str:
    drawn = ":".join(
        "/".join("".join(LETTERS[board.at(cell)] for cell in rank) for rank in grid)
        for grid in grids(board)
    )
    hands = " ".join(f"{pegs},{blocks}" for pegs, blocks in board.hands)
    return f"{drawn} {TURNS[board.player]} {hands}"


def read(position: str, board: Grid) -> Grid:
    """Set up a board in the opening position from the text and return it, or raise."""
    if position == write(board):
        return board
    fields = position.split(" ")
    require(len(fields) == 4, _("A position has four fields: the board, the turn and two hands."))
    drawn, turn, *hands = fields
    _read_pieces(drawn, board)
    require(turn in TURNS.values(), _("The turn is d, l, or - when the game is over."))
    require(
        all(re.fullmatch(f"{NUMBER},{NUMBER}", hand) for hand in hands),
        _("Write a hand as its pegs and its blocks, as in 10,9."),
    )
    board.hands = [[int(count) for count in hand.split(",")] for hand in hands]
    lost = [0, 0]
    for letter, (seat, kind) in PIECES.items():
        missing = board.supplies[kind] - board.hands[seat][kind] - drawn.count(letter)
        require(missing >= 0, _("A player has more pieces than the supply allows."))
        lost[seat] += missing
    board.captures, board.barred = lost[::-1], NO_CELL
    _settle(board, turn)
    return board


def _read_pieces(drawn: str, board: Grid) -> None:
    shapes = [f"[.Pp{'' if board.lattice else 'Bb'}]", "[.Bb]"]
    form = ":".join(
        "/".join([shape * len(grid)] * len(grid))
        for shape, grid in zip(shapes, grids(board), strict=False)
    )
    sentence = _("The board is {size} ranks joined by /, each {size} of the signs . P B p b.")
    if board.lattice:
        sentence = _("The board is {points} ranks of pegs, a colon, and {size} ranks of blocks.")
    require(
        re.fullmatch(form, drawn), sentence.format(points=board.sides[PEG], size=board.sides[BLOCK])
    )
    for cell, letter in zip(cells(board), re.sub("[/:]", "", drawn), strict=True):
        if letter in PIECES:
            board.put(cell, *PIECES[letter])


def _settle(board: Grid, turn: str) -> None:
    """Check the pieces against the rules, and set the player or the result."""
    taken = any(board.at(cell) != EMPTY for cell in cells(board))
    require(taken, _("The board is empty only in the opening position."))
    require(
        not (board.has_surrounded(0) or board.has_surrounded(1)),
        _("A surrounded group cannot stay on the board."),
    )
    lined = {board.at(cell) // 2 for cell in lined_cells(board)}
    require(len(lined) < 2, _("Both players cannot have a line."))
    if turn != "-":
        board.player = "dl".index(turn)
        require(not lined, _("A line has ended this game, so its turn is -."))
        require(board.can_move(board.player), _("The player to move has no legal move."))
    elif lined:
        board.player, board.winners, board.ending = OVER, 1 << lined.pop(), LINE
    else:
        playable = board.can_move(0) or board.can_move(1)
        require(not playable, _("This game is not over, so its turn is d or l."))
        board.end_without_line()
