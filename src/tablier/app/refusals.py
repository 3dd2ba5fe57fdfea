"""How the server says no."""

import logging

from tablier.core.errors import RulesError
from tablier.core.language import _


class Refused(Exception):
    """A request that changes nothing: a status, a code for programs and a sentence for people."""

    def __init__(self, status: int, code: str, message: str, retry: int | None = None) -> None:
        super().__init__(status, code, message, retry)
        self.status, self.code, self.message = status, code, message
        self.retry = retry  # the seconds after which the same request may succeed


def game_over() -> Refused:
    return Refused(409, "game-over", _("The game is over."))


def not_your_turn() -> Refused:
    return Refused(403, "not-your-turn", _("It is not your turn."))


def no_match() -> Refused:
    return Refused(404, "no-match", _("There is no such match. It may have been deleted."))


def faulty_game(error: RulesError) -> Refused:
    """Log a fault in a game's file. Its moves may hold hidden cards, so only the host reads it."""
    logging.getLogger("tablier").error("%s", error)
    sentence = _("This game's file has a fault. The terminal that runs Tablier shows it.")
    return Refused(500, "faulty-game", sentence)


def no_page() -> Refused:
    return Refused(404, "not-found", _("There is no such page."))
