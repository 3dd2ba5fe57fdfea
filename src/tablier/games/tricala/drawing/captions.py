"""The words on and beside Tricala's board: what a spot holds, and what a touch would do."""

from tablier.core.language import N_, _, listed, ngettext, worded
from tablier.games.tricala.rules.board import Triangle, stones_of
from tablier.games.tricala.rules.forecast import Forecast
from tablier.games.tricala.rules.geometry import CORNER_PITS, NAMES, PLACE, PLACED_IN_A_ROW
from tablier.games.tricala.text.words import SEATS

DROPS = (N_("Drop red"), N_("Drop silver"), N_("Drop teal"))


@worded
def stones(heap: int) -> str:
    counts = [(colour, stones_of(heap, colour)) for colour in range(len(SEATS))]
    return listed([_so_many(colour, count) for colour, count in counts if count]) or _("empty")


def _so_many(colour: int, count: int) -> str:
    """In other languages a colour agrees with its number."""
    return (
        ngettext("{count} red", "{count} red", count),
        ngettext("{count} silver", "{count} silver", count),
        ngettext("{count} teal", "{count} teal", count),
    )[colour].format(count=count)


def to_place(board: Triangle, seat: int) -> int:
    return board.stones - board.placed(seat)


def to_place_now(board: Triangle) -> int:
    return PLACED_IN_A_ROW - board.placed(board.player) % PLACED_IN_A_ROW


def controller(board: Triangle, corner: int) -> int | None:
    return next((seat for seat in range(board.seats) if board.controls(seat, corner)), None)


def pit(board: Triangle, number: int) -> str:
    label, seat = _("{pit}, {stones}"), None
    if number in CORNER_PITS:
        label, seat = _("Corner {pit}, {stones}"), controller(board, number)
        if board.stage == PLACE:
            label = _("Corner {pit}, barred in the set-up")
        elif seat is not None:
            label = _("Corner {pit}, {stones}, held by {seat}")
    held = "" if seat is None else _(SEATS[seat])
    return label.format(pit=NAMES[number], stones=stones(board.pits[number]), seat=held)


def bowl(board: Triangle, seat: int) -> str:
    label = _("{seat}'s bowl: {pile} captured, of the {goal} that win")
    if board.stage == PLACE:
        label = _("{seat}'s bowl: {left} to place")
    return label.format(
        seat=_(SEATS[seat]), pile=board.piles[seat], goal=board.stones, left=to_place(board, seat)
    )


def standing(board: Triangle, seat: int) -> str:
    if board.stage == PLACE:
        return _("{count} to place").format(count=to_place(board, seat))
    count = stones_of(board.in_play, seat)
    line = _("{pile}/{goal} taken, {held}/{needed} corners, {count} in play")
    return (line if count else _("{pile}/{goal} taken, no stones left")).format(
        pile=board.piles[seat],
        goal=board.stones,
        held=board.corners_held(seat),
        needed=board.corners_needed(seat),
        count=count,
    )


def placing(board: Triangle) -> str:
    sentence = _("Place a stone in any pit but a corner. Left to place: {now} now, {left} in all.")
    return sentence.format(now=to_place_now(board), left=to_place(board, board.player))


def outcome(forecast: Forecast) -> str:
    last = forecast.pits[-1]
    sentence = _("The last stone falls in {pit}.")
    if forecast.captures:
        sentence = _("It captures {count} stones in {pit}.")
        if not forecast.sure:
            sentence = _("With the right colour last, it captures {count} stones in {pit}.")
    elif forecast.turns and forecast.beyond:
        sentence = _("It meets the edge at {pit}, and can go on to capture {count} stones.")
    elif forecast.turns:
        sentence = _("It meets the edge at {pit}, where you choose its way.")
    return sentence.format(pit=NAMES[last], count=forecast.captures.get(last, forecast.beyond))


def way(label: str, forecast: Forecast) -> str:
    return _("{pit}. Sow this way. {outcome}").format(pit=label, outcome=outcome(forecast))


def drop(colour: int, forecast: Forecast) -> str:
    return _("{drop}. {outcome}").format(drop=_(DROPS[colour]), outcome=outcome(forecast))


def quiet(board: Triangle) -> str:
    sentence = _("{count} turns have passed without a capture. At {limit} the game is drawn.")
    return sentence.format(count=board.quiet, limit=board.quiet_limit)


def qualification(board: Triangle, seat: int) -> str:
    """Say whether a seat has reached a goal, and which."""
    if not board.qualifies(seat):
        sentence = _("{seat} reached neither goal.")
    elif board.piles[seat] >= board.stones:
        sentence = _("{seat} qualified by capturing {pile} stones.")
    else:
        sentence = ngettext(
            "{seat} qualified with a last stone in a corner.",
            "{seat} qualified by controlling {held} corners.",
            board.corners_needed(seat),
        )
    return sentence.format(
        seat=_(SEATS[seat]), pile=board.piles[seat], held=board.corners_held(seat)
    )
