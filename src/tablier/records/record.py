"""A game as it was played. All else about it is derived by replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tablier.core.state import State

FORMAT = 1  # the version of the text format
START_TAGS = ("format", "game", "options", "position")  # those that `Record.start` stands for


@dataclass(frozen=True)
class Record:
    """Legal moves from a starting state, chance's among them."""

    start: State[Any]
    moves: tuple[str, ...] = ()
    tags: Mapping[str, str] = field(default_factory=dict)  # all but those that `start` holds
    comments: tuple[tuple[int, str], ...] = ()  # each with the number of moves before it

    def states(self) -> list[State[Any]]:
        """Return the start and the state after each move."""
        states = [self.start]
        for token in self.moves:
            states.append(states[-1].play(token))
        return states

    def seat_name(self, seat: int) -> str | None:
        return self.tags.get(f"Seat{seat}")
