"""The errors that input can cause."""

LONGEST_QUOTE, LONGEST_NAME = 40, 250


class TablierError(ValueError):
    """Bad input. The message names the cause and says what to do instead."""


class SystemFailure(TablierError):
    """The input was sound, and the machine failed: its disk is full, say."""


class InvalidPosition(TablierError):
    """The text is no position of this game under these options."""


class IllegalMove(TablierError):
    """A refusal: `code` is for programs and `message` for players."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # both, or it would not unpickle
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class RulesError(TablierError):
    """A fault in a game's or an agent's file. The message has its line, and what led there."""

    def __init__(self, message: str, problem: str = "", moves: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.problem, self.moves = problem or message, moves


def require(condition: object, sentence: str) -> None:
    """Raise InvalidPosition unless a position meets the condition."""
    if not condition:
        raise InvalidPosition(sentence)


def quoted(value: object) -> str:
    """Return a user's input, short and with control characters escaped, for a message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write very long numbers
        return "…"
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def named(value: object) -> str:
    """Return a name, a path or a reason as it is, unless it would garble or swamp a message."""
    text = str(value)
    return text if text.isprintable() and len(text) <= LONGEST_NAME else quoted(text)
