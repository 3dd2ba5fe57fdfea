"""A learned evaluation's weights, and their file. docs/training.md describes the format.

A network adds to each seat's strength under the game's own evaluation. It keeps the weights that
it was trained on top of, so that fitting those again does not spoil it.
"""

import sys
import zlib
from array import array
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import Value, write_pairs

FORMAT, MARK, SUFFIX = 1, b"tablier-network ", ".network"
INPUT_UNIT, WEIGHT_UNIT = 64, 2048  # the whole numbers that stand for 1; the first is layers.pxd's
BLOCK = 16  # inputs are padded to a multiple of this
MOST_INPUTS, MOST_HIDDEN, LARGEST_FILE = 16384, 1024, 40_000_000


class Heading(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    observed: Annotated[int, msgspec.Meta(ge=0, le=MOST_INPUTS)]
    hidden: Annotated[int, msgspec.Meta(ge=1, le=MOST_HIDDEN)]
    base: dict[str, float]  # the weights of the game's own evaluation, by term
    command: str = ""


@dataclass(frozen=True)
class Network:
    """The arrays are never changed, as searches read them without the GIL."""

    heading: Heading
    scales: "array[float]"  # of each term, as an input
    first: "array[int]"  # by input, then by hidden unit
    biases: "array[int]"
    last: "array[int]"

    def __post_init__(self) -> None:
        shapes = [(each.typecode, len(each)) for each in self.arrays]
        if shapes != _shapes(self.heading) or self.rows > MOST_INPUTS:
            raise ValueError("the arrays do not fit the heading")

    @property
    def observed(self) -> int:
        return self.heading.observed

    @property
    def rows(self) -> int:
        return rows(self.heading)

    @property
    def arrays(self) -> "tuple[array[Any], ...]":
        return self.scales, self.first, self.biases, self.last

    def misfit(self, game: Game[Any]) -> str | None:
        """Return why this network is not for a game, if it is not."""
        heading, strategy = self.heading, game.strategy()
        # An option that is newer than the network had its default then.
        options = {each.name: each.default for each in game.offered} | heading.options
        if (heading.game, options) != (game.name, game.options):
            trained = f"{heading.game} {write_pairs(heading.options)}".strip()
            return _("They were trained for {game}.").format(game=trained)
        terms = list(strategy.terms) if strategy else []
        if (heading.observed, list(heading.base)) != (prod(game.observation_shape), terms):
            return _("The game has changed since they were trained. Train them again.")
        return None


def rows(heading: Heading) -> int:
    return -(-(heading.observed + 2 * len(heading.base)) // BLOCK) * BLOCK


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
        _("Cannot use the weights in {path}. {reason}").format(path=path, reason=reason)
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
    hidden = heading.hidden
    return [("f", len(heading.base)), ("h", rows(heading) * hidden), ("i", hidden), ("h", hidden)]


def _little_endian(numbers: "array[Any]") -> "array[Any]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
