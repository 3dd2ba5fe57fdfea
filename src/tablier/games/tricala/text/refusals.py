"""Why a Tricala move is refused."""

from tablier.core.errors import IllegalMove
from tablier.core.game import refuse
from tablier.core.language import N_
from tablier.core.players import OVER
from tablier.games.tricala.rules.board import Triangle
from tablier.games.tricala.rules.geometry import DIRECTIONS, DROP, NAMES, PLACE, SWAP, TARGET, TURN
from tablier.games.tricala.text.notation import COLOURS, STEP_NAMED, TOKENS

SENTENCES = {
    "unknown-move": N_("That is not a Tricala move."),
    "game-over": N_("The game is over."),
    "no-swap-rule": N_("Swapping needs the swap rule, and two players."),
    "no-swap-now": N_("Only Silver may swap, and only straight after Red's first turn."),
    "place-first": N_("All stones must be placed before anyone sows."),
    "corner-in-setup": N_("Stones cannot be placed in a corner."),
    "setup-over": N_("All stones have been placed."),
    "no-colour-choice": N_("There is no colour to choose now."),
    "not-in-hand": N_("You hold no stone of that colour."),
    "choose-colour": N_("Choose which colour to drop next."),
    "not-neighbours": N_("Name a pit and the pit next to it."),
    "wrong-pit": N_("The sowing goes on from the pit it has reached."),
    "no-reversing": N_("A sowing cannot go back the way it came."),
    "empty-pit": N_("That pit is empty."),
    "no-own-stone": N_("You need a stone of your own in a pit to sow it."),
}


def refusal(board: Triangle, token: str, swap_rule: bool) -> IllegalMove:
    return refuse(SENTENCES, _code(board, token, swap_rule))


def _code(board: Triangle, token: str, swap_rule: bool) -> str:
    """Return the code for a token that is not legal."""
    start, _dash, end = token.partition("-")
    is_pit, is_colour = token in NAMES, token in list(COLOURS)
    if not (is_pit or is_colour or token == TOKENS[SWAP] or (start in NAMES and end in NAMES)):
        return "unknown-move"
    if board.player == OVER:
        return "game-over"
    if token == TOKENS[SWAP]:
        return "no-swap-now" if swap_rule else "no-swap-rule"
    if board.stage == PLACE:
        return "corner-in-setup" if is_pit else "place-first"
    if is_pit:
        return "setup-over"
    if is_colour:
        return "not-in-hand" if board.stage == DROP else "no-colour-choice"
    if board.stage == DROP:
        return "choose-colour"
    if token not in STEP_NAMED:
        return "not-neighbours"
    pit = STEP_NAMED[token] // DIRECTIONS
    if board.stage == TURN:
        return "no-reversing" if pit == TARGET[board.step] else "wrong-pit"
    return "no-own-stone" if board.pits[pit] else "empty-pit"
