"""A state with its past, and all that each seat has seen on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Self

from tablier.core.state import State

Seat = int | None  # None is a spectator


@dataclass(frozen=True)
class SeatMemory:
    """A seat's past. Moves do not tell all: the cards that a seat wins show only in its view."""

    moves: tuple[str, ...] = ()  # as it saw them
    views: tuple[str, ...] = ()  # after each of those; empty text if the game hides nothing


class SeatHistory:
    """It never changes, so a copy is the same object. What a seat saw is worked out on demand."""

    __slots__ = ("_before", "_glimpses", "_moves", "action", "memories", "state")

    def __init__(self, state: State[Any], memories: dict[Seat, SeatMemory] | None = None) -> None:
        """Begin a line, with what the seats remember of a past that it does not hold."""
        self.state, self.memories, self.action = state, memories or {}, -1
        self._before: SeatHistory | None = None
        self._glimpses: dict[Seat, tuple[str, str]] = {}  # the last move, and the view
        self._moves: dict[int, str] = {}  # that move alone, which is far quicker to tell

    def after(self, action: int) -> "SeatHistory":
        """Return the line one move longer, or raise IllegalMove."""
        state = self.state
        state.move(action)
        line = SeatHistory(State(state.game, state.board().after(action)), self.memories)
        line._before, line.action = self, action
        return line

    def memory(self, seat: Seat) -> SeatMemory:
        steps, earlier = list(self._steps()), self.memories.get(seat, SeatMemory())
        for before, line in steps:
            if seat not in line._glimpses:
                view = line.state.view(seat) if line.state.game.hidden else ""
                line._glimpses[seat] = before._seen(line.action, seat), view
        glimpses = [line._glimpses[seat] for _before, line in steps]
        return SeatMemory(
            (*earlier.moves, *(move for move, _view in glimpses)),
            (*earlier.views, *(view for _move, view in glimpses)),
        )

    def latest(self, seat: int) -> Iterator[str]:
        """Yield the moves as a seat saw them, the latest first."""
        line = self
        while before := line._before:
            if seat not in line._moves:
                line._moves[seat] = before._seen(line.action, seat)
            yield line._moves[seat]
            line = before
        yield from reversed(self.memories.get(seat, SeatMemory()).moves)

    def _seen(self, action: int, seat: Seat) -> str:
        game, board = self.state.game, self.state.board()
        return game.mask_token(board, game.token(board, action), seat)

    def information(self, seat: Seat) -> str:
        """Return text that two lines share only if a seat cannot tell them apart."""
        memory = self.memory(seat)
        parts = {"seat": seat, "moves": " ".join(memory.moves), "view": self.state.view(seat)}
        if self.state.game.hidden:  # the views themselves would make it thirty times as long
            parts["views"] = blake2b("\n".join(memory.views).encode(), digest_size=16).hexdigest()
        return "\n".join(f"{name}: {part}" for name, part in parts.items())

    def retold(self, seat: int, seed: int) -> list[int] | None:
        """Return the actions of a game that a seat cannot tell from this, if its rules know how."""
        game, start = self.state.game, self._start()
        if start.memories or start.state != game.start():
            return None
        memory = self.memory(seat)
        return game.retell(memory.moves, memory.views, seat, seed)

    def resampled(self, seat: int, seed: int) -> "SeatHistory":
        """Return a line with no moves, in a world drawn from a seat's view.

        The seat remembers all that it saw, and the others only what was public.
        """
        game = self.state.game
        world = game.sample(self.state.view(seat), seat, seed=seed)
        memories = dict.fromkeys([None, *range(game.seats)], self.memory(None))
        return SeatHistory(world, memories | {seat: self.memory(seat)})

    def _start(self) -> "SeatHistory":
        return next((before for before, _line in self._steps()), self)

    def _steps(self) -> Iterator[tuple["SeatHistory", "SeatHistory"]]:
        """Yield each line that leads here, with the one before it, oldest first."""
        steps, line = [], self
        while line._before:
            steps.append((line._before, line))
            line = line._before
        return reversed(steps)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        actions = [line.action for _before, line in self._steps()]
        return _replayed, (self._start().state, self.memories, actions)


def _replayed(
    start: State[Any], memories: dict[Seat, SeatMemory], actions: Sequence[int]
) -> SeatHistory:
    line = SeatHistory(start, memories)
    for action in actions:
        line = line.after(action)
    return line
