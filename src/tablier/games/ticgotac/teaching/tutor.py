"""Ticgotac for the coach: its rules one by one, and what a move takes or threatens."""

import math
from collections.abc import Iterator
from typing import ClassVar

from tablier.core.drawing.known import Known
from tablier.core.language import N_, _, listed, ngettext
from tablier.core.players import OVER
from tablier.core.tutor import Mood, Remark, Turn, Tutor
from tablier.games.ticgotac.drawing.layout import TicgotacLayout
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import (
    BLOCK,
    CENTRE_FIRST,
    EMPTY,
    LINE,
    SUICIDE,
    UNDOABLE,
    file_and_rank,
    spot_name,
)
from tablier.games.ticgotac.text import notation, words

NAMES = (N_("a peg on {spot}"), N_("a block on {spot}"))
NUDGES = (
    N_("Think of a peg, somewhere in row {row}."),
    N_("Think of a block, somewhere in row {row}."),
)
LINES = (
    N_("It completes a line at {spot}."),
    N_("It threatens to complete a line at {spot}."),
    N_("{seat} then completes a line at {spot}."),
    N_("{seat} threatens to complete a line at {spot}."),
)
BARS = {CENTRE_FIRST: "centre", SUICIDE: "suicide", UNDOABLE: "undoable"}


class TicgotacTutor(Tutor[Grid]):
    pace = 1_200_000
    rule_headings: ClassVar = {
        "Pegs, blocks and lines": "line",
        "Capturing": "last-liberty capture",
        "Three moves that are not allowed": "centre suicide undoable",
        "The end": "supply skip",
    }
    rules: ClassVar = {
        "line": N_(
            "To win, join two opposite sides with a line of your pieces: all pegs, or all blocks."
        ),
        "centre": N_("The centre is barred for the very first piece only."),
        "last-liberty": N_(
            "A group is down to one empty neighbour, called a liberty. If that is filled, it is"
            " captured. Touch any piece to see its liberties."
        ),
        "capture": N_(
            "Pieces of one colour that touch along a row or column form a group. A group with no"
            " empty neighbour is captured, and is out for good."
        ),
        "suicide": N_(
            "A cross marks a barred spot. Once your captures are off the board, the piece you"
            " played, or its group, must touch an empty spot."
        ),
        "undoable": N_(
            "A cross marks a barred spot. You may not make a capture that your opponent could"
            " exactly undo with one move."
        ),
        "supply": N_(
            "A player has run out of one kind of piece. If nobody can move and there is no line,"
            " the game ends."
        ),
        "skip": N_("A player who has no legal move is skipped. Nobody may pass by choice."),
    }

    def arising(self, known: Known[Grid]) -> Iterator[str]:
        board, before = known.board, known.previous and known.previous.board
        if board.player != OVER or board.ending == LINE:
            yield "line"
        if before and words.captured(before, board):
            yield "capture"
        if board.player < 0:
            return
        if before and before.player == board.player:
            yield "skip"
        if 0 in (*board.hands[0], *board.hands[1]):
            yield "supply"
        empty = [cell for cell in notation.cells(board) if board.at(cell) == EMPTY]
        bars = {board.prohibition(board.player, cell) for cell in empty}
        yield from (code for bar, code in BARS.items() if bar in bars)
        if any(len(free) == 1 for free in _liberties(board).values()):
            yield "last-liberty"

    def name(self, board: Grid, action: int) -> str:
        return _(NAMES[board.kind_of(action)]).format(spot=spot_name(board.cell_of(action)))

    def nudge(self, board: Grid, action: int) -> Remark:
        kind, cell = board.kind_of(action), board.cell_of(action)
        rank = file_and_rank(cell)[1]
        row = [board.cell(kind, file, rank) for file in range(board.sides[kind])]
        empty = [each for each in row if board.at(each) == EMPTY]
        return Remark(_(NUDGES[kind]).format(row=rank + 1), _spots(board, empty))

    def worth(self, turn: Turn[Grid], victim: int | None) -> float:
        return math.inf if turn.wins else len(_taken(turn))

    def tell(self, turn: Turn[Grid], mood: Mood) -> Remark:
        board, seat = turn.boards[0], self.game.seat_title(turn.seat)
        cells = [
            each.cell_of(action) for each, action in zip(turn.boards, turn.actions, strict=False)
        ]
        if turn.wins and turn.boards[-1].ending == LINE:
            text = _(LINES[mood]).format(seat=seat, spot=spot_name(cells[-1]))
            return Remark(text, _spots(board, cells[-1:]))
        if turn.wins:
            return super().tell(turn, mood)
        taken = _taken(turn)
        count = len(taken)
        sentence = (
            ngettext(
                "It captures the piece on {spots}.",
                "It captures {count} pieces, on {spots}.",
                count,
            ),
            ngettext(
                "It threatens to capture the piece on {spots}.",
                "It threatens to capture {count} pieces, on {spots}.",
                count,
            ),
            ngettext(
                "{seat} then captures the piece on {spots}.",
                "{seat} then captures {count} pieces, on {spots}.",
                count,
            ),
            ngettext(
                "{seat} threatens to capture the piece on {spots}.",
                "{seat} threatens to capture {count} pieces, on {spots}.",
                count,
            ),
        )[mood]
        text = sentence.format(seat=seat, count=count, spots=listed([*map(spot_name, taken)]))
        return Remark(text, _spots(board, taken))

    def handed(self, board: Grid, seat: int) -> Grid | None:
        if not board.can_move(seat):
            return None
        board = board.copy()
        board.player = seat
        return board

    def merit(self, turn: Turn[Grid]) -> Remark | None:
        """Name the fullest open straight line that the piece adds to, or that it blocks."""
        board, action = turn.boards[0], turn.actions[0]
        kind, cell = board.kind_of(action), board.cell_of(action)
        found = [
            (len(placed) + (seat == turn.seat), seat == turn.seat, lane)
            for lane in _lanes(board, kind)
            if cell in lane
            and (placed := [board.at(each) for each in lane if board.at(each) != EMPTY])
            for seat, other in [divmod(placed[0], 2)]
            if len(set(placed)) == 1 and (seat != turn.seat or other == kind)
        ]
        count, own, lane = max(found, default=(0, False, []))
        if count < 2:
            return None
        sentence = _(
            "It blocks the line from {first} to {last}, in which {rival} has {count} pieces."
        )
        if own:
            sentence = _("It makes {count} pieces in the open line from {first} to {last}.")
        text = sentence.format(
            count=count,
            first=spot_name(lane[0]),
            last=spot_name(lane[-1]),
            rival=self.game.seat_title(1 - turn.seat),
        )
        return Remark(text)


def _taken(turn: Turn[Grid]) -> list[int]:
    if turn.boards[0].captures == turn.boards[-1].captures:
        return []
    return [
        cell
        for pair in zip(turn.boards, turn.boards[1:], strict=False)
        for cell in words.captured(*pair)
    ]


def _liberties(board: Grid) -> dict[int, list[int]]:
    cells = notation.cells(board)
    empty = [cell for cell in cells if board.at(cell) == EMPTY]
    return {
        cell: [other for other in empty if board.reaches(cell, other)]
        for cell in cells
        if cell not in empty
    }


def _lanes(board: Grid, kind: int) -> list[list[int]]:
    """Return the straight lines from side to side."""
    steps, last = range(board.sides[kind]), board.sides[kind] - 1
    lanes = [[(step, step) for step in steps], [(step, last - step) for step in steps]]
    lanes += [[(step, rank) for step in steps] for rank in steps]
    lanes += [[(file, step) for step in steps] for file in steps]
    return [[board.cell(kind, *place) for place in lane] for lane in lanes]


def _spots(board: Grid, cells: list[int]) -> tuple[str, ...]:
    layout = TicgotacLayout(board.sides[BLOCK], bool(board.lattice), False, 0)
    return tuple(map(layout.name, cells))
