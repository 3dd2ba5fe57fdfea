"""Where Texas Turnstile's cards lie in a picture. The near side is the onlooker's own.

Until the flip, the two loads lie in the middle row, where the five slots will be.
"""

from dataclasses import dataclass
from typing import NamedTuple

from tablier.core.drawing import svg
from tablier.core.drawing.playing_cards import HEIGHT, ROUNDING, WIDTH
from tablier.core.drawing.scenes import Box, Spot
from tablier.games.turnstile.rules.cards import FULL_HAND, FULL_LOAD, FULL_MELD, SLOTS, TURNS

LIFT = 16  # of a chosen card


class Place(NamedTuple):
    """A card's centre and size."""

    x: float
    y: float
    scale: float

    def moved(self, right: float, down: float) -> "Place":
        return Place(self.x + right, self.y + down, self.scale)

    @property
    def top(self) -> float:
        return self.y - self.scale * HEIGHT / 2

    @property
    def foot(self) -> float:
        return self.y + self.scale * HEIGHT / 2

    @property
    def right(self) -> float:
        return self.x + self.scale * WIDTH / 2


def outline(*places: Place, margin: float = 0) -> str:
    """Return a line round a card, or round a row of them."""
    first, last = places[0], places[-1]
    left, top = first.x - first.scale * WIDTH / 2 - margin, first.top - margin
    width, height = last.right + margin - left, last.foot + margin - top
    return svg.rectangle(left, top, width, height, ROUNDING * first.scale + margin)


def _row(x: float, y: float, scale: float, count: int, pitch: float) -> list[Place]:
    return [Place(x + (i - (count - 1) / 2) * pitch, y, scale) for i in range(count)]


@dataclass(frozen=True)
class Quarters:
    """One side's places."""

    name: str
    stock: Place
    hands: list[list[Place]]  # by how many cards the hand holds
    load: list[Place]
    meld: list[Place]
    discards: list[Place]
    plaque: svg.Point  # where its poker hand is named

    def spot(self, part: str, number: int | str = "") -> str:
        return f"{self.name}-{part}{number}"

    def hand_spot(self, place: Place) -> str:
        return self.spot("hand", f"-{place.x:.0f}-{place.y:.0f}")


@dataclass(frozen=True, eq=False)
class TurnstileLayout:
    size: tuple[int, int]
    rim: int
    near: Quarters
    far: Quarters
    slots: list[Place]
    sixth: Place
    well: Box  # the darker cloth under the middle row
    medal: svg.Point | None  # where the round is shown, if there is room
    tally: Box  # the count of the cards
    banner: svg.Point  # the result, where the near hand was

    @property
    def tall(self) -> bool:
        return self.size[1] > self.size[0]

    def spots(self) -> dict[str, Spot]:
        rows = {"sixth": [self.sixth], self.far.spot("hand"): self.far.hands[FULL_HAND]}
        rows |= {slot_spot(slot): [place] for slot, place in enumerate(self.slots)}
        for side in (self.far, self.near):
            rows[side.spot("stock")] = [side.stock]
            rows[side.spot("load")] = side.load
            rows[side.spot("discards")] = side.discards
            rows |= {side.spot("meld", i): [place] for i, place in enumerate(side.meld)}
        rows |= {self.near.hand_spot(place): [place] for hand in self.near.hands for place in hand}
        return {
            name: Spot(outline(*row, margin=2), (row[0].x + row[-1].x) / 2, row[0].y)
            for name, row in rows.items()
        }


def slot_spot(slot: int) -> str:
    return f"slot{slot}"


def _fans(x: float, y: float, scale: float, pitch: float) -> list[list[Place]]:
    """Return hands that shrink from one end, so that a card is seen to leave."""
    return [_row(x, y, scale, FULL_HAND, pitch)[:count] for count in range(FULL_HAND + 1)]


def _two_rows(count: int) -> list[Place]:
    upper = count if count <= FULL_HAND // 2 else (count + 1) // 2
    if upper == count:
        return _row(256, 615, 0.76, count, 120)
    return _row(256, 540, 0.76, upper, 120) + _row(256, 728, 0.76, count - upper, 120)


WIDE = TurnstileLayout(
    size=(1200, 1010),
    rim=20,
    near=Quarters(
        "near",
        stock=Place(112, 640, 0.76),
        hands=[_row(600, 880, 0.88, count, 141) for count in range(FULL_HAND + 1)],
        load=_row(398, 364, 0.8, FULL_LOAD, 127),
        meld=_row(600, 640, 0.76, FULL_MELD, 126),
        discards=_row(325, 640, 0.76, TURNS, 42),
        plaque=(600, 522),
    ),
    far=Quarters(
        "far",
        stock=Place(112, 112, 0.7),
        hands=_fans(955, 112, 0.7, 43),
        load=_row(802, 364, 0.8, FULL_LOAD, 127),
        meld=_row(600, 112, 0.7, FULL_MELD, 118),
        discards=_row(325, 112, 0.7, TURNS, 42),
        plaque=(600, 243),
    ),
    slots=_row(600, 382, 0.98, SLOTS, 159),
    sixth=Place(112, 372, 0.6),
    well=Box(194, 264, 812, 236),
    medal=(1092, 372),
    tally=Box(746, 560, 420, 192),
    banner=(600, 880),
)
TALL = TurnstileLayout(
    size=(720, 850),
    rim=10,
    near=Quarters(
        "near",
        stock=Place(548, 748, 0.5),
        hands=[_two_rows(count) for count in range(FULL_HAND + 1)],
        load=_row(262, 274, 0.6, FULL_LOAD, 94),
        meld=_row(602, 524, 0.64, FULL_MELD, 101),
        discards=[Place(650, 680 + 34 * i, 0.5) for i in range(TURNS)],
        plaque=(360, 408),
    ),
    far=Quarters(
        "far",
        stock=Place(64, 76, 0.5),
        hands=_fans(246, 76, 0.5, 21),
        load=_row(556, 274, 0.6, FULL_LOAD, 94),
        meld=_row(470, 76, 0.5, FULL_MELD, 81),
        discards=_row(634, 76, 0.5, TURNS, 24),
        plaque=(360, 181),
    ),
    slots=_row(409, 292, 0.745, SLOTS, 117),
    sixth=Place(60, 280, 0.46),
    well=Box(112, 202, 594, 180),
    medal=None,
    tally=Box(24, 60, 672, 307),
    banner=(256, 615),
)
