"""How the server says no."""

from tablier.core.language import _


class Refused(Exception):
    """A request that changes nothing: a status, a code for programs and a sentence for people."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status, self.code, self.message = status, code, message


def no_match() -> Refused:
    return Refused(404, "no-match", _("There is no such match. It may have been deleted."))


def no_page() -> Refused:
    return Refused(404, "not-found", _("There is no such page."))
