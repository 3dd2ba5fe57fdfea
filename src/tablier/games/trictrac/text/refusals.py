"""Why a Trictrac move is refused."""

from tablier.core.errors import IllegalMove
from tablier.core.game import refuse
from tablier.core.language import N_, _
from tablier.games.trictrac.rules import checkers, geometry, plays
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import COIN, OFF, OPPOSING_COIN, PLAY
from tablier.games.trictrac.text import notation
from tablier.games.trictrac.text.notation import Part

SENTENCES = {
    "unknown-move": N_("That is not a trictrac move."),
    "game-over": N_("The match is over."),
    "no-checker": N_("You have no checker to move from there."),
    "wrong-distance": N_("That does not match the dice."),
    "opposing-coin": N_("You may pass your opponent's coin, but never stay on it."),
    "point-held": N_("Your opponent holds that point."),
    "forbidden-jan": N_("Your opponent can still fill that table."),
    "coin-needs-two": N_("The coin is taken and left two checkers at a time."),
    "no-puissance": N_("Par puissance needs both coins empty."),
    "coin-direct": N_("You can take the coin directly, so not par puissance."),
    "cannot-bear-off": N_("That checker cannot go off with this roll."),
    "no-passage": N_("There is no free point to rest on."),
    "must-play": N_("You must play as much of the roll as you can."),
    "higher-die": N_("Only one die can be played, so play the higher."),
    "must-conserve": N_("You must keep your jan full."),
    "must-fill": N_("You must fill your jan."),
    "wasted-die": N_("Play the smaller number in full."),
    "must-finish": N_("You must bear off your last checker."),
}
WRONG_PHASE = {
    geometry.OPEN: N_("First roll one die each, to see who starts."),
    geometry.ROLL: N_("First roll the dice."),
    geometry.MARK: N_("First mark your points."),
    geometry.CHOOSE: N_("First hold or go."),
    geometry.PLAY: N_("First play the dice."),
    geometry.CLAIM: N_("First mark your points."),
}


def refusal(board: TrictracBoard, token: str) -> IllegalMove:
    """Explain a token that is not legal."""
    parts = notation.read_play(token)
    if parts is None and token not in notation.FIXED_TOKENS:
        return refuse(SENTENCES, "unknown-move")
    if board.phase == geometry.ENDED:
        return refuse(SENTENCES, "game-over")
    # A phase allows every token of its kind, but for the plays.
    if parts is None or board.phase != PLAY:
        return IllegalMove("wrong-phase", _(WRONG_PHASE[board.phase]))
    return refuse(SENTENCES, _plain_fault(board, parts) or _deeper_fault(board, token, parts))


def _fits(part: Part, number: int) -> bool:
    start, end = part
    return end - start == number or (end == OFF and end - start < number)


def _matches_dice(parts: list[Part], high: int, low: int) -> bool:
    if len(parts) == 1:
        return any(_fits(parts[0], number) for number in (high, low, high + low))
    return any(all(map(_fits, parts, dice)) for dice in ((high, low), (low, high)))


def _plain_fault(board: TrictracBoard, parts: list[Part]) -> str | None:
    """Return the code of the first fault that shows in where the checkers start and end."""
    seat = board.turn
    starts, ends = [start for start, _end in parts], [end for _start, end in parts]
    par_puissance = parts == notation.unpack(plays.puissance(board.high, board.low))
    faults = {
        "no-checker": any(starts.count(start) > board.count(seat, start) for start in starts),
        "wrong-distance": not (par_puissance or _matches_dice(parts, board.high, board.low)),
        "opposing-coin": OPPOSING_COIN in ends,
        "point-held": any(board.opposed[seat] >> end & 1 for end in ends),
        "forbidden-jan": any(board.barred[seat] >> end & 1 for end in ends),
        "coin-needs-two": board.count(seat, COIN) + ends.count(COIN) - starts.count(COIN) == 1,
        "no-puissance": par_puissance and not plays.coins_empty(board, seat),
        "coin-direct": par_puissance
        and checkers.has_two(board, seat, COIN - board.high, COIN - board.low),
    }
    return next((code for code, found in faults.items() if found), None)


def _deeper_fault(board: TrictracBoard, token: str, parts: list[Part]) -> str:
    """Return why the play is no candidate, or else the first duty that its best candidate fails."""
    ranks = [
        plays.rank_of(candidate)
        for candidate in plays.candidates(board, board.turn, board.high, board.low)
        if notation.play_token(candidate) == token
    ]
    if not ranks:
        return "cannot-bear-off" if any(end == OFF for _start, end in parts) else "no-passage"
    difference = board.rank ^ max(ranks)
    if difference >= geometry.DIE_SPENT:
        return "must-play"
    if difference >= geometry.HIGHER_DIE:
        return "higher-die"
    if difference >= geometry.LEAVES_FULL:
        jan = plays.jan_in_reach(board, board.turn)
        return "must-fill" if checkers.lacking(board, board.turn, jan) else "must-conserve"
    return "wasted-die" if difference >= geometry.DIE_NOT_WASTED else "must-finish"
