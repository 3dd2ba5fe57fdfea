"""Why a Texas Turnstile move is refused."""

from tablier.core.errors import IllegalMove
from tablier.core.game import refuse
from tablier.core.language import N_
from tablier.core.players import CHANCE, OVER
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CARD_NAMED, DEAL, DRAW, FLIP, LOAD, MELD, PLAY
from tablier.games.turnstile.text.notation import TOKEN

SENTENCES = {
    "unknown-move": N_("That is not a move in Texas Turnstile."),
    "game-over": N_("The game is over."),
    "fold-too-early": N_("You may fold once both players have loaded."),
    "wrong-phase": N_("You cannot do that now."),
    "not-available": N_("That card cannot come up now."),
    "not-in-hand": N_("That card is not in your hand."),
    "not-in-meld": N_("Swap with one of your two meld cards."),
    "not-on-top": N_("Cover one of the five face-up cards."),
    "same-colour": N_("Red goes on black, black on red."),
}
PHASE_OF = {
    "deal": DEAL,
    "draw": DRAW,
    "load": LOAD,
    "meld": MELD,
    "flip": FLIP,
    "cover": PLAY,
    "swap": PLAY,
    "discard": PLAY,
}


def refusal(board: Turnstile, token: str) -> IllegalMove:
    return refuse(SENTENCES, _code(board, token))


def _code(board: Turnstile, token: str) -> str:
    """Return the code for a token that is not legal."""
    if not TOKEN.fullmatch(token):
        return "unknown-move"
    if board.player == OVER:
        return "game-over"
    if token == "fold":
        return "fold-too-early" if board.phase == LOAD else "wrong-phase"
    verb, *names = token.split(":")
    if PHASE_OF[verb] != board.phase:
        return "wrong-phase"
    if not board.available() >> CARD_NAMED[names[0]] & 1:
        return "not-available" if board.player == CHANCE else "not-in-hand"
    if verb == "swap":
        return "not-in-meld"
    return "same-colour" if CARD_NAMED[names[1]] in board.tops else "not-on-top"
