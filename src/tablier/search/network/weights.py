"""A learned evaluation's weights, and their file. docs/training.md describes the format.

A network adds to each seat's strength under the game's own evaluation. It keeps the weights that
it was trained on top of, so that fitting those again does not spoil it.
"""

import sys
import zlib
from array import array
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tablier.core.errors import TablierError, named
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import Value, write_pairs

FORMAT, MARK, SUFFIX = 1, b"tablier-network ", ".network"
# The whole numbers that stand for 1. These, and the next line's, are also in layers.pxd.
INPUT_UNIT, HIDDEN_UNIT, WEIGHT_UNIT = 256, 1024, 4096
BLOCK, SECOND, MOST_HIDDEN = 32, 32, 512
MOST_INPUTS, MOST_SEATS, LARGEST_FILE = 16384, 8, 20_000_000

Size = Annotated[int, msgspec.Meta(ge=0, le=MOST_INPUTS)]


class Heading(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    seats: Annotated[int, msgspec.Meta(ge=1, le=MOST_SEATS)]
    described: Size  # numbers from the evaluation's `describe`
    observed: Size  # if there are none of those: the numbers in one seat's observation
    hidden: Annotated[int, msgspec.Meta(ge=BLOCK, le=MOST_HIDDEN, multiple_of=BLOCK)]
    base: dict[str, float]  # the weights of the game's own evaluation, by term
    command: str = ""

    @classmethod
    def of(cls, game: Game[Any], hidden: int) -> "Heading":
        strategy = game.strategy()
        base = dict(zip(strategy.terms, strategy.weights(), strict=True)) if strategy else {}
        described = strategy.described if strategy else 0
        observed = 0 if described else prod(game.observation_shape)
        return cls(game.name, game.options, game.seats, described, observed, hidden, base)

    @property
    def first_term(self) -> int:
        return self.described + self.seats * self.observed

    @property
    def inputs(self) -> int:
        """The description or observations, each seat's terms, padding, "chance moves", and 1."""
        return -(-(self.first_term + self.seats * len(self.base) + 2) // BLOCK) * BLOCK

    def misfit(self, game: Game[Any]) -> str | None:
        """Return why these weights were not trained for this game, if they were not."""
        # An option that is newer than the network had its default then.
        options = {each.name: each.default for each in game.offered} | self.options
        if (self.game, options) != (game.name, game.options):
            trained = f"{self.game} {write_pairs(self.options)}".strip()
            return _("They were trained for {game}.").format(game=named(trained))
        return self.misshape(game)

    def misshape(self, game: Game[Any]) -> str | None:
        """Return why these weights cannot run on this game at all, if they cannot."""
        shapes = [
            (each.seats, each.described, each.observed, list(each.base))
            for each in (self, Heading.of(game, self.hidden))
        ]
        if shapes[0] != shapes[1]:
            return _("The game has changed since they were trained. Train them again.")
        return None


@dataclass(frozen=True)
class Network:
    """The arrays are laid out as in layers.pxd, and never changed: searches read them at will."""

    heading: Heading
    scales: "array[float]"
    first: "array[int]"
    second: "array[int]"
    biases: "array[int]"
    last: "array[int]"  # by seat, counting from the viewer, then by second unit

    def __post_init__(self) -> None:
        shapes = [(each.typecode, len(each)) for each in self.arrays]
        if shapes != _shapes(self.heading) or self.heading.inputs > MOST_INPUTS:
            raise ValueError("the arrays do not fit the heading")

    @property
    def arrays(self) -> "tuple[array[Any], ...]":
        return self.scales, self.first, self.second, self.biases, self.last

    def tempered(self, trust: float) -> "Network":
        """Return a network whose strengths are these times `trust`, which is about 1 or less."""
        base = {term: trust * weight for term, weight in self.heading.base.items()}
        last = array(self.last.typecode, (round(trust * weight) for weight in self.last))
        return replace(self, heading=msgspec.structs.replace(self.heading, base=base), last=last)


def encoded(network: Network) -> bytes:
    parts = [b"%s%d\n%s\n" % (MARK, FORMAT, msgspec.json.encode(network.heading))]
    data = b"".join(parts + [_little_endian(each[:]).tobytes() for each in network.arrays])
    return data + zlib.crc32(data).to_bytes(4, "little")


def read(path: Path) -> Network:
    """Return the network in a file, or raise TablierError."""
    try:
        with path.open("rb") as file:
            return _decoded(file.read(LARGEST_FILE))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None)
        raise refusal(path, f"{reason}." if reason else str(error)) from error


def refusal(path: Path, reason: str) -> TablierError:
    return TablierError(
        _("Cannot use the weights in {path}. {reason}").format(path=named(path), reason=reason)
    )


def _decoded(data: bytes) -> Network:
    if not data.startswith(MARK):
        raise TablierError(_("It is not a file that `tablier train` wrote."))
    damaged = TablierError(_("The file is damaged. Copy it, or train it, again."))
    mark, _newline, rest = data[:-4].partition(b"\n")
    if mark.removeprefix(MARK).isdigit() and mark != b"%s%d" % (MARK, FORMAT):
        raise TablierError(_("A newer Tablier wrote it. Upgrade to use it."))
    if zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
        raise damaged
    text, _newline, rest = rest.partition(b"\n")
    try:
        heading, arrays = msgspec.json.decode(text, type=Heading), []
        for kind, count in _shapes(heading):
            size = count * array(kind).itemsize
            arrays.append(_little_endian(array(kind, rest[:size])))
            rest = rest[size:]
        network = Network(heading, *arrays)
    except (ValueError, RecursionError):
        raise damaged from None
    if rest or not all(abs(each) < 1e6 for each in (*network.scales, *heading.base.values())):
        raise damaged
    return network


def _shapes(heading: Heading) -> list[tuple[str, int]]:
    inputs, hidden = heading.inputs, heading.hidden
    sizes = inputs, inputs * hidden, hidden * SECOND, SECOND, heading.seats * SECOND
    return list(zip("fhhih", sizes, strict=True))


def _little_endian(numbers: "array[Any]") -> "array[Any]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
