"""What a game and a variant from a file share: its name, its page, and how it travels."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from tablier.core.errors import RulesError
from tablier.core.game import B, Game
from tablier.core.language import _
from tablier.plain.design import Design, word_for
from tablier.plain.faults import Breach
from tablier.plain.rules import USUAL_REASON


class FileGame(Game[B]):
    """`files.py` makes a subclass for each file."""

    design: ClassVar[Design]

    def __init__(self, /, **options: object) -> None:
        super().__init__(**{name: word_for(value) for name, value in options.items()})

    @contextmanager
    def declaring(self) -> Iterator[None]:
        try:
            yield
        except Breach as error:
            raise RulesError(self.design.source.explain(error)) from None

    def with_reason(self, verdict: str, code: str) -> str:
        if code == USUAL_REASON:
            return verdict
        reason = self.design.reasons[code].rstrip(".")
        return _("{verdict} Reason: {reason}.").format(verdict=verdict, reason=reason)

    def page(self, name: str) -> str | None:
        return f"# {self.title}\n\n{self.design.text}\n" if name == "rules" else None

    def file(self, name: str) -> Path | None:
        return None

    def __reduce__(self) -> tuple[object, ...]:
        """The file's text goes too, so that a worker needs no file. Its folder does not."""
        from tablier.plain.files import rebuilt

        source = self.design.source
        return rebuilt, (self.name, source.name, source.text, tuple(self.options.items()))

    def __repr__(self) -> str:
        return super().__repr__().replace(repr(self.name), repr(self.design.source.name), 1)
