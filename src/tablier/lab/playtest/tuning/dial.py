"""What is to be tuned, and towards what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tablier.core.errors import TablierError, quoted
from tablier.core.language import _
from tablier.core.options import read_pairs
from tablier.lab.playtest.play.variants import PlayedVariant, numbers_in, option_named, variants

USUAL_RATE = 0.5
AMOUNT = re.compile(r"\s*(-?(?:[0-9]{1,12}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9}))\s*(%?)\s*")

# What is measured: the sides' scores, or their points; a lone side's wins, or its points.
Measure = Literal["score", "lead", "wins", "points"]


@dataclass
class Dial:
    game: str
    options: Mapping[str, str]
    position: str | None
    name: str
    values: Sequence[int]  # rising
    _made: dict[int, PlayedVariant] = field(default_factory=dict)

    def variant(self, place: int) -> PlayedVariant:
        """Return the rules under the value at this place. Raises TablierError."""
        if place not in self._made:
            varied = [f"{self.name}={self.values[place]}"]
            (made,) = variants([self.game], self.options, varied, self.position)
            if self._made and _measure(made) != self.measure:
                sentence = _("{name} changes what the seats play for, so it cannot be tuned.")
                raise TablierError(sentence.format(name=self.name))
            self._made[place] = made
        return self._made[place]

    @property
    def measure(self) -> Measure:
        return _measure(next(iter(self._made.values()), None) or self.variant(0))

    @property
    def samples(self) -> tuple[PlayedVariant, ...]:
        """The rules at both ends and in the middle, from which the bot is chosen."""
        last = len(self.values) - 1
        return tuple(map(self.variant, sorted({0, last // 2, last})))


def _measure(variant: PlayedVariant) -> Measure:
    if len(variant.game.sides) == 1:
        return "points" if variant.unopposed else "wins"
    return "score" if variant.game.goal == "win" else "lead"


def dial(game: str, options: Mapping[str, str], text: str, position: str | None) -> Dial:
    """Read `NAME=LOW..HIGH`, or raise TablierError."""
    if "=" not in text:
        sentence = _("Write {text} as NAME=LOW..HIGH, such as komi=0..8.")
        raise TablierError(sentence.format(text=quoted(text)))
    ((name, span),) = read_pairs([text]).items()
    if name in options:
        sentence = _("{name} is both set and tuned. Do one or the other.")
        raise TablierError(sentence.format(name=quoted(name)))
    values = numbers_in(option_named(game, name), span)
    if len(values) < 2:
        sentence = _("The range {text} holds only one value of {name}. Give a wider one.")
        raise TablierError(sentence.format(text=quoted(span), name=name))
    return Dial(game, options, position, name, values)


def target_in(text: str | None, measure: Measure) -> float | None:
    """Return a lone side's wanted share of wins, or its points. Raises TablierError."""
    if measure in ("score", "lead"):
        if text is not None:
            sentence = _("--target is for co-operative and solo games. Here the seats are evened.")
            raise TablierError(sentence)
        return None
    found = AMOUNT.fullmatch(text or "")
    value = float(found[1].replace(",", ".")) if found else 0
    if measure == "points":
        if not found or found[2]:
            sentence = _("This game is played for points. Give the mean to aim at: --target 40.")
            raise TablierError(sentence)
        return value
    if text is None:
        return USUAL_RATE
    rate = value / 100 if found and (found[2] or value > 1) else value
    if not 0 < rate < 1:
        sentence = _("--target is how often to win, above 0% and below 100%, not {text}.")
        raise TablierError(sentence.format(text=quoted(text)))
    return rate
