"""What a game and a variant from a file share: its name, its page, and how it travels."""

from abc import ABCMeta
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, cast

from tablier.core.errors import RulesError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import Value, settle
from tablier.core.state import B
from tablier.core.strategy import Pace
from tablier.filegames.api import USUAL_REASON
from tablier.filegames.declaration import Declaration, word_for
from tablier.filegames.source import Breach


class Remembering(ABCMeta):
    """Making a file's game takes some trial games, and the server loads one for each request."""

    def __call__(cls, /, **options: object) -> Any:
        given = {name: word_for(value) for name, value in options.items()}
        return _made(cls, tuple(settle(cast(Any, cls).offered, given).items()))


@lru_cache(maxsize=32)
def _made(kind: type, options: tuple[tuple[str, Value], ...]) -> Any:
    return type.__call__(kind, **dict(options))


class FileGame(Game[B], metaclass=Remembering):
    """`loader.py` makes a subclass for each file."""

    design: ClassVar[Declaration]
    rebuilt: ClassVar[Callable[..., Game[Any]]]  # from its name, file, text and options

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
        source = self.design.source
        return type(self).rebuilt, (
            self.name,
            source.name,
            source.text,
            tuple(self.defining_options().items()),
        )

    def __repr__(self) -> str:
        return super().__repr__().replace(repr(self.name), repr(self.design.source.name), 1)


def pace_of(cost: float, length: float) -> Pace:
    """Round to powers of two, so that a line more in another Python seldom changes a bot's move."""
    return Pace(*(1 << max(int(1 / each).bit_length() - 1, 0) for each in (cost, cost * length)))
