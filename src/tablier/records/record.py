"""A game as it was played. All else about it is derived by replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Self

from tablier.core.state import State
from tablier.records import results
from tablier.records.annotations import Variation, until
from tablier.records.results import Ending

# The versions of the text format. Only a record with marks or variations needs the second.
PLAIN_FORMAT, FORMAT = 1, 2
START_TAGS = ("format", "game", "rulesversion", "options", "position")  # `Record.start` has these


@dataclass(frozen=True)
class Record:
    """Legal moves from a starting state, chance's among them."""

    start: State[Any]
    moves: tuple[str, ...] = ()
    tags: Mapping[str, str] = field(default_factory=dict)  # all but those that `start` holds
    comments: tuple[tuple[int, str], ...] = ()  # each with the number of moves before it
    marks: tuple[tuple[int, str], ...] = ()  # likewise, so each is of the last of those moves
    variations: tuple[tuple[int, Variation], ...] = ()  # likewise: each replaces that move

    def cut(self, ply: int) -> Self:
        """Return it without the moves after the first `ply`, and all that is said of them."""
        return replace(
            self,
            moves=self.moves[:ply],
            comments=until(ply, self.comments),
            marks=until(ply, self.marks),
            variations=until(ply, self.variations),
        )

    def states(self) -> list[State[Any]]:
        """Return the start and the state after each move."""
        states = [self.start]
        for token in self.moves:
            states.append(states[-1].play(token))
        return states

    def end(self) -> State[Any]:
        """Return the state after the last move."""
        return reduce(State.play, self.moves, self.start)

    def ending(self, end: State[Any] | None = None) -> Ending | None:
        """Return the `winners` and the `reason`, or None if the game goes on.

        The moves decide, or else a declared result. A caller that holds the last state gives it.
        """
        ruled = results.by_rules(end or self.end())
        return ruled or results.declared(self.tags, self.start.game)

    def verdict(self, end: State[Any]) -> str | None:
        """Say how the game ended, given its last state."""
        game, ending = end.game, self.ending(end)
        if end.winners is not None:
            return game.verdict(end.board())
        names = [*map(game.called, range(game.seats))]
        return results.in_words(ending, names) if ending else None

    def seat_name(self, seat: int) -> str | None:
        return self.tags.get(f"Seat{seat}")
