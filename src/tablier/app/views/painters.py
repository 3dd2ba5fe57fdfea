"""The painters that were last used. A frame's serves again for its choices and the next story."""

from collections.abc import Hashable
from typing import Any

from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.painter import Painter
from tablier.core.history import History
from tablier.core.language import voice

REMEMBERED = 128

_recent: dict[Hashable, Painter[Any]] = {}  # the least recently used first


def painter_at(history: History, ply: int, screen: Screen) -> Painter[Any]:
    """Return the painter of a ply for one screen, in the reader's language.

    A board is known by its identity, and belongs to one ply of one history. So a painter is shared
    only by those who would be shown the very same.
    """
    settings = tuple(screen.settings.items())
    key = history.boards[ply], *(vars(screen) | {"settings": settings}).values(), voice()
    painter = _recent.pop(key, None)
    if painter is None:
        known = Known(history.game, history.boards, history.moves, ply, screen)
        painter = history.game.painter()(known)
    _recent[key] = painter
    if len(_recent) > REMEMBERED:
        del _recent[next(iter(_recent))]
    return painter
