"""The sets of rules that a playtest compares."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import read_signed
from tablier.core.language import _
from tablier.core.options import Option, read_pairs, unknown, write_pairs
from tablier.core.players import OVER, Teams, apart
from tablier.core.state import State
from tablier.loading import load

MOST_VARIANTS = 24


@dataclass(frozen=True)
class PlayedVariant:
    label: str
    start: State[Any]
    against: int | None = None  # the earlier variant that differs from this in one thing

    @property
    def game(self) -> Game[Any]:
        return self.start.game

    @property
    def teams(self) -> Teams:
        """The declared teams, or else each seat alone."""
        return self.game.teams or apart(self.game.seats)

    @property
    def unopposed(self) -> bool:
        """Whether one side plays for points, so that wins say nothing of it."""
        return len(self.game.sides) == 1 and self.game.goal != "win"


def variants(
    names: Sequence[str],
    options: Mapping[str, str],
    varied: Sequence[str] = (),
    position: str | None = None,
) -> tuple[PlayedVariant, ...]:
    """Return each game with each mix of the values in `varied`, such as `size=4,5` or `4..7`.

    Raises TablierError for a bad game, option or position, or for the same rules twice.
    """
    values = {name: _values(names, name, text) for name, text in read_pairs(varied).items()}
    if both := values.keys() & options.keys():
        sentence = _("{name} is both set and varied. Do one or the other.")
        raise TablierError(sentence.format(name=quoted(min(both))))
    sizes = [len(names), *map(len, values.values())]
    if prod(sizes) > MOST_VARIANTS:
        sentence = _("That makes {count} variants. Compare at most {most} at a time.")
        raise TablierError(sentence.format(count=prod(sizes), most=MOST_VARIANTS))
    mixes = list(product(*map(range, sizes)))
    games = []
    for which, *picks in mixes:
        chosen = {name: values[name][at].strip() for name, at in zip(values, picks, strict=True)}
        games.append(load(names[which], **options, **chosen))
    named = dict.fromkeys([*values, *_unlike(games)])
    found: list[PlayedVariant] = []
    for (which, *_picks), game in zip(mixes, games, strict=True):
        words = [names[which]] if len(names) > 1 else []
        words += [write_pairs({name: game.options[name]}) for name in named if name in game.options]
        start = game.start() if position is None else game.parse(position.strip())
        variant = PlayedVariant(" ".join(words) or game.title, start, _baseline(mixes, len(found)))
        if any(start == each.start for each in found):
            sentence = _("{name} is given twice. Give it once.")
            raise TablierError(sentence.format(name=quoted(variant.label)))
        if start.player == OVER:
            raise TablierError(_("The game is over in that position, so there is nothing to play."))
        found.append(variant)
    return tuple(found)


def _values(games: Sequence[str], name: str, text: str) -> list[str]:
    found: list[str] = []
    for part in text.split(","):
        if ".." not in part:
            found.append(part)
            continue
        numbers = numbers_in(option_named(games[0], name), part)
        if len(numbers) > MOST_VARIANTS:
            sentence = _("That makes {count} variants. Compare at most {most} at a time.")
            raise TablierError(sentence.format(count=len(numbers), most=MOST_VARIANTS))
        found += map(str, numbers)
    return found


def option_named(game: str, name: str) -> Option:
    """Return a game's option, or raise TablierError."""
    offered = load(game).offered
    found = next((each for each in offered if each.name == name), None)
    if found is None:
        raise unknown(offered, name)
    return found


def numbers_in(option: Option, text: str) -> Sequence[int]:
    """Return the values that an option allows in `LOW..HIGH`, with both ends."""
    ends = [read_signed(each.strip()) for each in text.split("..")]
    low, high = ends if len(ends) == 2 else (None, None)
    if low is None or high is None or low > high:
        sentence = _("Write a range as LOW..HIGH, in whole numbers, such as 0..8; not {text}.")
        raise TablierError(sentence.format(text=quoted(text)))
    numbers = option.numbers
    found = numbers[bisect_left(numbers, low) : bisect_right(numbers, high)]
    for end in (low, high):
        if not found or not numbers[0] <= end <= numbers[-1]:
            option.read(end)  # which says what is allowed
    return found


def _unlike(games: Sequence[Game[Any]]) -> list[str]:
    """Return the options that differ. A file may have its own defaults, which a label must show."""
    values = defaultdict(set)
    for game in games:
        for name, value in game.options.items():
            values[name].add(value)
    return [name for name, each in values.items() if len(each) > 1]


def _baseline(mixes: Sequence[tuple[int, ...]], at: int) -> int | None:
    """Return the mix in which the last thing that this one changes is left at its first value."""
    mix = mixes[at]
    changed = [place for place, pick in enumerate(mix) if pick]
    return mixes.index((*mix[: changed[-1]], 0, *mix[changed[-1] + 1 :])) if changed else None
