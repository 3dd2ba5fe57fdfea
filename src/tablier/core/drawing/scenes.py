"""What a painter makes. The browser only goes from scene to scene, so it knows no rule.

SVG here uses presentation attributes alone: the app's security policy forbids `style` and scripts.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(scene, /, **changes):
        """Do as `dataclasses.replace` does to a scene, in a sixth of the time."""
        twin = object.__new__(type(scene))
        vars(twin).update(vars(scene), **changes)
        return twin


# A half-made choice, at first None. Its `repr` names it, so build it from tuples, numbers and text.
Draft = Hashable
Sound = Literal["place", "drop", "slide", "capture", "dice", "card", "score"]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Spot(NamedTuple):
    """Something that can be touched. Later spots lie over earlier ones."""

    outline: str  # path data
    x: float
    y: float


class Piece(NamedTuple):
    """Pieces have no identity. One that vanishes glides to the nearest new one of its kind."""

    kind: str
    art: str  # SVG about the origin; usually a `<use>` of the table's `defs`
    x: float
    y: float


@dataclass(frozen=True, init=False)
class Send:
    """Plays all of these moves or none. The seat's next turn then opens at the draft `then`."""

    tokens: tuple[str, ...]
    then: Draft

    def __init__(self, *tokens: str, then: Draft = None) -> None:
        object.__setattr__(self, "tokens", tokens)
        object.__setattr__(self, "then", then)


@dataclass(frozen=True)
class Table:
    """All that never moves. It is sent once, and again only if it changes."""

    size: tuple[int, int]
    defs: str  # gradients, patterns and the pieces' art; ids start with the game's name
    art: str
    spots: Mapping[str, Spot]
    zooms: bool = False  # whether the spots are small enough to need zoom buttons


Leads = dict[str, Draft | Send]  # where each spot, or each button, leads


@dataclass(frozen=True)
class Scene:
    """One picture: a position, a half-made choice, or a beat of a move."""

    pieces: Sequence[Piece] = ()  # from the bottom up
    marks: Sequence[str] = ()  # SVG over the pieces: rings, arrows, counts
    shades: Sequence[str] = ()  # SVG under the pieces
    say: str = ""  # shown and spoken: what to do now, or what is happening
    labels: Mapping[str, str] = field(default_factory=dict)  # in words, each spot now in use
    standings: Sequence[str] = ()  # a short line beside each seat's name
    notes: Mapping[str, Sequence[str]] = field(default_factory=dict)  # panels, by heading
    touches: Mapping[str, Draft | Send] = field(default_factory=dict)  # by spot
    buttons: Mapping[str, Draft | Send] = field(default_factory=dict)  # by caption
    main: str | None = None  # the caption of the button to stress
    cancel: tuple[Draft] | None = None  # where Escape leads, in a tuple since None is a draft
    auto: Send | None = None  # sent with no click; a lone legal move is, unless this is set
    held: Piece | None = None  # the one of `pieces` that follows a drag
    focus: Box | None = None  # what a small screen zooms to
    ms: int = 240  # its length in a story
    waits: bool = False  # in a match's story: it stays until the player goes on, as a showdown does
    sound: Sound | None = None  # heard as it appears in a story, or after a touch
