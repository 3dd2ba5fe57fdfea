"""Asks a file what lies on its table."""

import inspect
from collections.abc import Collection
from typing import Any

from tablier.core.language import _
from tablier.filegames.declaration import Declaration
from tablier.filegames.tabletop.model import attributes
from tablier.filegames.tabletop.model.declaring import Tabletop
from tablier.filegames.tabletop.model.parts import Spread, mistake
from tablier.filegames.tabletop.model.pawns import Seating


def spread_of(
    design: Declaration, rules: Any, seating: Seating, open_hands: Collection[int]
) -> Spread:
    """`rules` is the file's object, already masked. Raises Breach, or what the file raises."""
    if not design.has("tabletop"):
        return attributes.spread_of(vars(rules), seating.count, design.source.text)
    spread = Spread()
    table = Tabletop(spread, seating, open_hands if design.hidden else None)
    if inspect.isgenerator(type(rules).tabletop(rules, table)) or not (
        spread.board or spread.zones
    ):
        sentence = _(
            "tabletop() has laid nothing. It returns nothing, and calls the table's methods, "
            'as in table.value("Score", self.score).'
        )
        raise mistake(sentence)
    return spread
