"""Trictrac's board in text: White's side below, the talons on the left, the coins on the right."""

from collections.abc import Sequence

from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.games.trictrac.rules import geometry
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import COIN, OFF, OPPOSING_COIN, QUARTER, TALON
from tablier.games.trictrac.text import jans, sheet
from tablier.games.trictrac.text.breakdown import break_down
from tablier.games.trictrac.text.words import title

INKS: tuple[Colour, ...] = ("yellow", "cyan")
CHECKERS = "OX"
EMPTY, FORBIDDEN, PEG, HOLE, WINNING_HOLE = ".", "#", "!", ".", "*"
WIDTH = 4
INSIDE = WIDTH * QUARTER + 1  # the width of a table
TALLEST = 5  # a taller stack shows its count
COLUMNS = range(TALON, COIN + 1)  # a side's own numbers for the points along its edge
EDGE = f"  +{'-' * INSIDE}+{'-' * INSIDE}+"


def draw(board: TrictracBoard, paint: Paint) -> str:
    # The claimant counts the roll just played, so the numbers stay the roller's.
    roller = 1 - board.turn if board.phase == geometry.CLAIM else board.turn
    black, white = (_half(board, side, roller, paint) for side in (1, 0))
    lines = [*black, _middle(board, paint), *reversed(white), ""]
    lines += [_standing(board, seat, paint) for seat in range(2)]
    legend = _("The numbers are {seat}'s. ! marks the holes won, and * the last hole.")
    if board.ecrire:
        legend = _("The numbers are {seat}'s. ! marks the holes won, and * the sixth.")
    lines.append(paint(legend.format(seat=title(roller)), "dim"))
    if board.barred[roller] != 1 << OPPOSING_COIN:
        legend = _("{seat} may not stay in a table marked #: {rival} can still fill it.")
        lines.append(paint(legend.format(seat=title(roller), rival=title(1 - roller)), "dim"))
    return "\n".join(line.rstrip() for line in lines + _sheet(board) + _roll(board, paint))


def _sheet(board: TrictracBoard) -> list[str]:
    if not board.ecrire:
        return []
    standing = sheet.standing(board)
    lines = standing.balances()
    if settlement := standing.settlement():
        lines += [standing.heading(), *(f"  {line}" for line in settlement)]
    if board.phase != geometry.ENDED:
        lines += [sheet.marque_heading(board), *(f"  {line}" for line in sheet.marque_lines(board))]
    return lines


def _row(cells: Sequence[tuple[str, Colour]], wall: str, paint: Paint) -> str:
    texts = [paint(text.rjust(WIDTH - 1), ink) + " " for text, ink in cells]
    wall = paint(wall, "dim")
    return f"{wall}{''.join(texts[:QUARTER])} {wall}{''.join(texts[QUARTER:])} {wall}"


def _half(board: TrictracBoard, side: int, roller: int, paint: Paint) -> list[str]:
    """Return the lines of one side's half, from its edge to the middle of the board."""
    numbers = [point if side == roller else OFF - point for point in COLUMNS]
    pegs = [_peg(board, side, hole) for hole in range(geometry.MOST_HOLES + 1)]
    lines = [
        paint(pegs[0][0].rjust(2), pegs[0][1]) + _row(pegs[1:], " ", paint),
        "  " + _row([(str(number), "bold") for number in numbers], " ", paint),
        paint(EDGE, "dim"),
    ]
    for height in range(TALLEST):
        cells = [_cell(board, roller, number, height) for number in numbers]
        lines.append("  " + _row(cells, "|", paint))
    lines[0] += paint(_("{seat}'s holes").format(seat=title(side)), INKS[side])
    lines[3] += " " + paint(_("{seat}'s coin").format(seat=title(side)), INKS[side])
    return lines


def _peg(board: TrictracBoard, seat: int, hole: int) -> tuple[str, Colour]:
    if hole == geometry.pegged(board.holes[seat]):
        return PEG, INKS[seat]
    if hole == (geometry.MARQUE_HOLES if board.ecrire else board.goal):
        return WINNING_HOLE, "dim"
    return HOLE if 0 < hole < board.goal else "", "dim"


def _cell(board: TrictracBoard, roller: int, point: int, height: int) -> tuple[str, Colour]:
    for seat, count in (
        (roller, board.count(roller, point)),
        (1 - roller, board.count(1 - roller, OFF - point)),
    ):
        if count > height:
            too_tall = height == TALLEST - 1 and count > TALLEST
            return str(count) if too_tall else CHECKERS[seat], INKS[seat]
    if height:
        return "", "dim"
    forbidden = board.barred[roller] >> point & 1 and point != OPPOSING_COIN
    return FORBIDDEN if forbidden else EMPTY, "dim"


def _middle(board: TrictracBoard, paint: Paint) -> str:
    wall = paint("|", "dim")
    dice = f"[{board.high}] [{board.low}]" if board.high else ""
    return f"  {wall}{' ' * INSIDE}{wall}{paint(dice.center(INSIDE), 'bold')}{wall}"


def _standing(board: TrictracBoard, seat: int, paint: Paint) -> str:
    sentence = _("holes {holes} of {goal}, points {points} of 12")
    if board.ecrire:
        sentence = _("holes {holes}, points {points} of 12")
    facts = [sentence.format(holes=board.holes[seat], goal=board.goal, points=board.points[seat])]
    if board.bredouille[seat]:
        facts.append(_("in bredouille"))
    if board.count(seat, OFF):
        facts.append(_("{count} off").format(count=board.count(seat, OFF)))
    return f"{paint(f'{title(seat)} ({CHECKERS[seat]})'.ljust(10), INKS[seat])} {', '.join(facts)}"


def _roll(board: TrictracBoard, paint: Paint) -> list[str]:
    """Return what the dice score, as far as the players have been told."""
    if board.phase not in (geometry.CHOOSE, geometry.PLAY):
        return []
    breakdown, rival = break_down(board, board.high, board.low), 1 - board.turn
    items = breakdown.received_by(board.turn) if board.manual else breakdown.items
    rows = [(item.receiver, item.points, jans.label(item)) for item in items]
    if board.due:
        rows.append((rival, board.due, _("École (a marking error)")))
    lines = []
    for seat, points, label in rows:
        sentence = _("{points} owed to {seat}") if seat == rival else _("{points} for {seat}")
        amount = sentence.format(points=str(points).rjust(2), seat=title(seat))
        lines.append(f"{paint(amount.ljust(17), INKS[seat])} {label}")
    return lines
