"""Tricala's tokens, and its position text: `BOARD MOVER PILES QUIET SOWING`.

Under the swap rule, ` swap` follows for as long as the swap is open.
"""

import re
from functools import lru_cache

from tablier.core.errors import InvalidPosition, require
from tablier.core.inputs import NUMBER, lower
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.board import Triangle, size, sole_colour, stone, stones_of
from tablier.games.tricala.rules.geometry import DIRECTIONS, NAMES, NOWHERE, ROWS, TARGET

COLOURS = "rst"
STEP_NAMES = {
    step: f"{NAMES[step // DIRECTIONS]}-{NAMES[target]}"
    for step, target in enumerate(TARGET)
    if target != NOWHERE
}
STEP_NAMED = {name: step for step, name in STEP_NAMES.items()}
TOKENS = [*NAMES, *(STEP_NAMES.get(step, "") for step in range(geometry.STEPS)), *COLOURS, "swap"]
SWAP_OPEN = " swap"
QUESTIONS = {geometry.TURN: "turn", geometry.DROP: "drop"}
SOWING = re.compile(rf"(turn|drop):([^:]*):([a-z]+):({NUMBER})")
LOOSE_STEP = re.compile(r"([a-f][1-6])\s*(?:[-/]|->|to)?\s*([a-f][1-6])")
LOOSE_WORDS = {"red": "r", "silver": "s", "teal": "t", "swap sides": "swap"}


def normalise(text: str) -> str:
    """Also take `c2 d3`, `c2d3` and `silver`."""
    text = lower(text.strip())
    step = LOOSE_STEP.fullmatch(text)
    return f"{step[1]}-{step[2]}" if step else LOOSE_WORDS.get(text, text)


@lru_cache(maxsize=4096)
def heap_text(heap: int) -> str:
    return "".join(letter * stones_of(heap, colour) for colour, letter in enumerate(COLOURS))


def write(board: Triangle) -> str:
    pits = iter(heap_text(heap) or "." for heap in board.pits)
    rows = "/".join(",".join(next(pits) for _pit in range(row + 1)) for row in range(ROWS))
    mover = "-" if board.player == OVER else COLOURS[board.player]
    piles = ",".join(map(str, board.piles[: board.seats]))
    sowing = "-"
    if board.hand:
        question, step = QUESTIONS[board.stage], STEP_NAMES[board.step]
        sowing = f"{question}:{step}:{heap_text(board.hand)}:{board.resows}"
    return f"{rows} {mover} {piles} {board.quiet} {sowing}{SWAP_OPEN * board.swap_open}"


def read(position: str, board: Triangle) -> Triangle:
    """Set up an empty board from the text and return it, or raise InvalidPosition."""
    swap_rule, handicap = board.swap_open, board.piles[1]
    board.swap_open = swap_rule and position.endswith(SWAP_OPEN)
    fields = position.removesuffix(SWAP_OPEN * board.swap_open).split(" ")
    require(len(fields) == 5, _("A position has five fields: board, mover, piles, quiet, sowing."))
    rows, mover, piles, quiet, sowing = fields
    _read_pits(rows, board)
    require(
        mover in (*COLOURS[: board.seats], "-"),
        _("The mover is a colour's letter, or - when the game is over."),
    )
    board.player = OVER if mover == "-" else COLOURS.index(mover)
    require(
        re.fullmatch(",".join([NUMBER] * board.seats), piles),
        _("Give one pile for each seat, as numbers joined by commas."),
    )
    counts = [int(pile) for pile in piles.split(",")]
    board.piles = [*counts, 0][: geometry.MOST_SEATS]
    require(
        re.fullmatch(NUMBER, quiet) and int(quiet) <= board.quiet_limit,
        _("The quiet count is a number from 0 to {most}.").format(most=board.quiet_limit),
    )
    board.quiet = int(quiet)
    if sowing != "-":
        _read_sowing(sowing, board)
    missing = board.seats * board.stones - size(board.in_play) - sum(counts)
    require(missing >= 0, _("There are more stones than the game has."))
    if missing:
        _check_set_up(board, handicap)
    elif board.hand:
        _check_sowing(board)
    else:
        board.stage = geometry.LIFT
        _check_end(board)
    if swap_rule:
        _check_swap(board, handicap)
    return board


def _read_heap(text: str, board: Triangle) -> list[int]:
    """Count a heap's stones as in play, and return their colours."""
    letters = COLOURS[: board.seats]
    require(
        text and re.fullmatch("".join(f"{letter}*" for letter in letters), text),
        _(
            "Write stones as the letters {letters}, in that order, and an empty pit as a dot."
        ).format(letters=", ".join(letters)),
    )
    colours = [COLOURS.index(letter) for letter in text]
    for colour in colours:
        board.in_play += stone(colour)
        require(
            stones_of(board.in_play, colour) <= board.stones,
            _("A colour has at most {count} stones.").format(count=board.stones),
        )
    return colours


def _read_pits(text: str, board: Triangle) -> None:
    rows = [row.split(",") for row in text.split("/")]
    require(
        [len(row) for row in rows] == list(range(1, ROWS + 1)),
        _("The board is six rows joined by /, of one to six pits joined by commas."),
    )
    for pit, heap in enumerate(heap for row in rows for heap in row):
        for colour in _read_heap(heap, board) if heap != "." else ():
            board.put(pit, colour)


def _read_sowing(text: str, board: Triangle) -> None:
    found = SOWING.fullmatch(text)
    if not found or found[2] not in STEP_NAMED:
        raise InvalidPosition(
            _("A sowing is -, or a question, a step, a hand and a count, as in turn:e3-f3:rr:0.")
        )
    board.stage = geometry.TURN if found[1] == "turn" else geometry.DROP
    board.step, board.resows = STEP_NAMED[found[2]], int(found[4])
    board.hand = sum(map(stone, _read_heap(found[3], board)))


def _check_set_up(board: Triangle, handicap: int) -> None:
    require(
        not handicap or board.piles[1] == handicap,
        _("In the set-up, Silver's pile is the handicap: {count}.").format(count=handicap),
    )
    require(
        not (sum(board.piles) - handicap or board.quiet or board.hand),
        _("Stones are missing, so this is the set-up, which has no piles, quiet count or sowing."),
    )
    require(
        not any(board.pits[corner] for corner in geometry.CORNER_PITS),
        _("No corner holds a stone in the set-up."),
    )
    *placers, due = (
        number // geometry.PLACED_IN_A_ROW % board.seats
        for number in range(handicap, handicap + size(board.in_play) + 1)
    )
    require(
        board.in_play == sum(map(stone, placers)) and board.player == due,
        _("In the set-up the seats place three stones each, in turn."),
    )


def _check_sowing(board: Triangle) -> None:
    require(
        board.player != OVER
        and max(board.piles) < board.stones
        and board.quiet < board.quiet_limit,
        _("Nobody sows once the game is over."),
    )
    _check_mover(board)
    require(
        board.resows <= geometry.MOST_RESOWS,
        _("A turn has at most {count} re-sows.").format(count=geometry.MOST_RESOWS),
    )
    require(
        not board.resows or sole_colour(board.hand) == board.player,
        _("After a re-sow the hand holds the mover's colour alone."),
    )
    if board.stage == geometry.DROP:
        require(sole_colour(board.hand) < 0, _("With one colour in hand there is none to choose."))
    else:
        require(geometry.ONWARD[board.step] == NOWHERE, _("No turn is chosen after that step."))


def _check_end(board: Triangle) -> None:
    mover, board.player = board.player, 0
    board.test_end()
    if board.player == OVER:
        require(mover == OVER, _("This game is over, so its mover is -."))
    else:
        require(mover != OVER, _("This game is not over, so it needs a mover."))
        board.player = mover
        _check_mover(board)


def _check_swap(board: Triangle, handicap: int) -> None:
    taken, quiet = (board.piles[0], board.piles[1] - handicap), board.quiet
    first_turn = board.player == 0 and not (any(taken) or quiet)
    just_after = board.may_swap() and not taken[1] and quiet == (0 if taken[0] else 1)
    require(
        board.swap_open == (board.stage == geometry.PLACE)
        or (board.swap_open and (first_turn or just_after)),
        _("The word swap ends a position from the set-up until Silver's first turn, and no later."),
    )


def _check_mover(board: Triangle) -> None:
    require(stones_of(board.in_play, board.player), _("The mover has no stone left."))
