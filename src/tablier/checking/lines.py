"""Lines of play to check, and slips to try on text."""

import random
from dataclasses import dataclass
from typing import Any, Self

from tablier.core.players import CHANCE
from tablier.core.state import State


class Broken(Exception):
    """A property does not hold. The message says how, and what to do."""


@dataclass(frozen=True)
class CheckedLine:
    """Moves from the opening. Properties are about the last state."""

    states: tuple[State[Any], ...]
    moves: tuple[str, ...] = ()

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    def then(self, token: str) -> Self:
        return type(self)((*self.states, self.state.play(token)), (*self.moves, token))

    def until(self, ply: int) -> Self:
        return type(self)(self.states[: ply + 1], self.moves[:ply])


def random_token(state: State[Any], rng: random.Random) -> str:
    if state.player == CHANCE:
        tokens, odds = zip(*state.chances(), strict=True)
        return str(rng.choices(tokens, odds)[0])
    return rng.choice(state.legal_moves())


def damaged(text: str, rng: random.Random, alphabet: str | None = None) -> str:
    """Return the text with one slip: a character lost, added, changed or a piece repeated."""
    at = rng.randrange(len(text) + 1)
    other = rng.choice(alphabet or text + "0123456789 -?\N{ARABIC-INDIC DIGIT THREE}\n\0")
    end = min(len(text), at + rng.randrange(1, 6))
    return rng.choice(
        [
            text[:at] + text[at + 1 :],
            text[:at] + other + text[at:],
            text[:at] + other + text[at + 1 :],
            text[:at] + other + text[at + 1 :],
            text[:at] + text[end:],
            text[:end] + text[at:],
            text[:at] + other * rng.choice([20, 300]) + text[at:],
        ]
    )
