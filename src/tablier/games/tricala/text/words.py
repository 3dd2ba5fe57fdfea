"""Tricala in sentences: what a move did, what to do now, and who won."""

from itertools import groupby

from tablier.core.language import N_, _, listed, ngettext
from tablier.core.players import OVER
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.board import Triangle, size, sole_colour, stones_of
from tablier.games.tricala.rules.geometry import NAMES, TARGET
from tablier.games.tricala.rules.steps import Beat, beats
from tablier.games.tricala.text.notation import TOKENS

SEATS = (N_("Red"), N_("Silver"), N_("Teal"))
DROPS = (
    N_("A red stone falls in {pit}."),
    N_("A silver stone falls in {pit}."),
    N_("A teal stone falls in {pit}."),
)


def describe(board: Triangle, action: int) -> list[str]:
    seat = _(SEATS[board.player])
    sentences = []
    if board.stage == geometry.TURN:
        toward = NAMES[TARGET[action - geometry.FIRST_STEP]]
        sentences.append(_("{seat} turns toward {pit}.").format(seat=seat, pit=toward))
    for deed, run in groupby(beats(board, action), key=lambda beat: beat.deed):
        alike = list(run)
        # Colours are named in the run of drops that starts with a choice of colour.
        if deed == "drop" and len(alike) > 1 and (board.stage != geometry.DROP or sentences):
            pits = listed([NAMES[beat.pit] for beat in alike])
            sentences.append(_("Stones fall in {pits}.").format(pits=pits))
        else:
            sentences += [tell(beat, seat) for beat in alike]
    after = board.after(action)
    for colour in range(board.seats):
        wiped_out = stones_of(board.in_play, colour) and not stones_of(after.in_play, colour)
        if wiped_out and after.player != OVER:
            sentences.append(_("{seat} has no stones left.").format(seat=_(SEATS[colour])))
    return sentences


def tell(beat: Beat, seat: str) -> str:
    """Return one beat of a seat's move in words."""
    count = size(beat.heap)
    if beat.deed == "place":
        sentence = _("{seat} places a stone in {pit}.")
    elif beat.deed == "lift":
        sentence = ngettext(
            "{seat} lifts {count} stone from {pit}.",
            "{seat} lifts {count} stones from {pit}.",
            count,
        )
    elif beat.deed == "drop":
        sentence = _(DROPS[sole_colour(beat.heap)])
    elif beat.deed == "swap":
        sentence = _("{seat} swaps sides: the stones change colour, and the piles change hands.")
    elif beat.deed == "resow":
        sentence = _("{seat} picks up the {count} stones in {pit} and sows on.")
    else:
        sentence = _("{seat} captures {count} stones in {pit}.")
    return sentence.format(seat=seat, count=count, pit=NAMES[beat.pit])


def prompt(board: Triangle) -> str:
    tokens = [TOKENS[action] for action in board.actions()]
    if board.stage == geometry.PLACE:
        return _("Place a stone in any pit but a corner, as in c2.")
    if board.may_swap():
        sentence = _("Type swap to take over Red's side, or sow, as in {move}.")
        return sentence.format(move=tokens[0])
    if board.stage == geometry.LIFT:
        return _("Name a pit to sow and the pit next to it, as in {move}.").format(move=tokens[0])
    sentence = _("The sowing meets the edge at {pit}. Choose its way: {moves}.")
    if board.stage == geometry.DROP:
        sentence = _("Choose the colour to drop in {pit}: {moves}.")
    return sentence.format(pit=NAMES[TARGET[board.step]], moves=", ".join(tokens))


def verdict(board: Triangle) -> str:
    winners = [seat for seat in range(board.seats) if board.winners >> seat & 1]
    names = listed([_(SEATS[seat]) for seat in winners])
    if board.ending == geometry.CAPTURES:
        sentence = _("{seat} wins by capturing {count} stones.")
        return sentence.format(seat=names, count=board.piles[winners[0]])
    if board.ending == geometry.CORNERS:
        count = board.corners_needed(winners[0])
        return ngettext(
            "{seat} wins with a last stone in a corner.",
            "{seat} wins by controlling {count} corners.",
            count,
        ).format(seat=names, count=count)
    if board.ending == geometry.LAST_COLOUR:
        return _("{seat} wins as the last colour on the board.").format(seat=names)
    if board.ending == geometry.QUIET_LIMIT:
        sentence = _("The game is drawn after {count} turns without a capture.")
        return sentence.format(count=board.quiet)
    return _tie_verdict(board, names)


def _tie_verdict(board: Triangle, winners: str) -> str:
    rivals = [seat for seat in range(board.seats) if board.qualifies(seat)]
    sentence = _("{seats} reach a goal at once, and have captured {scores} stones.")
    if board.score_on_board:
        sentence = _("{seats} reach a goal at once, and have {scores} stones on the board.")
    compared = sentence.format(
        seats=listed([_(SEATS[seat]) for seat in rivals]),
        scores=listed([str(board.score(seat)) for seat in rivals]),
    )
    if board.ending == geometry.TIE_BREAK:
        outcome = _("{seat} wins the tie-break.")
    else:
        outcome = _("{seat} share the win.") if winners else _("The game is drawn.")
    return f"{compared} {outcome.format(seat=winners)}"


def standing(board: Triangle, seat: int) -> str:
    """Return how near a seat is to winning."""
    stones = stones_of(board.in_play, seat)
    if board.stage == geometry.PLACE:
        return _("{count} to place").format(count=board.stones - board.placed(seat))
    return _("captured {pile} of {goal}, corners {held} of {needed}, {stones} in play").format(
        pile=board.piles[seat],
        goal=board.stones,
        held=board.corners_held(seat),
        needed=board.corners_needed(seat),
        stones=stones,
    )
