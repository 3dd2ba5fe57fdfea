"""The diagrams in a game's Markdown pages, which are drawn from positions.

```diagram
game: (the page's own, if left out)
options: size=3
position: (the opening, if left out)
moves: played before the picture is drawn
play: moves that the reader can then step through
seat: whose secrets are shown (everyone's, if left out)
caption: A sentence. A value may run on in lines that start with a space.
```
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tablier.core.game import Game
from tablier.core.options import read_pairs
from tablier.core.registry import load
from tablier.core.state import State

PAGES = ("rules", "questions", "strategy")
BLOCK = re.compile(r"^```diagram\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Diagram:
    state: State[Any]
    play: tuple[str, ...]
    seat: int | None
    caption: str


def parts(game: Game[Any], page: str) -> Iterator[str | Diagram]:
    """Yield a page's Markdown and its diagrams, in order."""
    for number, part in enumerate(BLOCK.split(page)):
        yield _diagram(game, part) if number % 2 else part


def borrowed(game: Game[Any], name: str) -> str:
    """Return an installed game's page for another's. Its diagrams stay under its own rules."""
    return BLOCK.sub(
        lambda found: f"```diagram\ngame: {game.name}\n{found[1]}```", game.page(name) or ""
    )


def _diagram(game: Game[Any], block: str) -> Diagram:
    lines = re.sub(r"\n +", " ", block).splitlines()
    fields = {key: value.strip() for key, _colon, value in (line.partition(":") for line in lines)}
    kind = type(load(fields["game"]) if "game" in fields else game)
    game = kind(**read_pairs(fields.get("options", "").split()))
    state = game.parse(fields["position"]) if "position" in fields else game.start()
    for token in fields.get("moves", "").split():
        state = state.play(token)
    seat = int(fields["seat"]) if "seat" in fields else None
    return Diagram(state, tuple(fields.get("play", "").split()), seat, fields["caption"])
