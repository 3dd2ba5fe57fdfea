"""Tricala's scenes. A draft is the pit chosen to sow from, or the wish to be set up."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar, Self, cast

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Send, Sound, Table
from tablier.core.language import N_, _, current
from tablier.core.players import OVER
from tablier.games.tricala import art, captions, history, marks, placing, stills, words
from tablier.games.tricala.beats import Beat, beats
from tablier.games.tricala.forecast import forecast
from tablier.games.tricala.geometry import (
    DIRECTIONS,
    FIRST_COLOUR,
    FIRST_STEP,
    LIFT,
    NAMES,
    PLACE,
    SWAP,
    TARGET,
    TURN,
    steps_from,
)
from tablier.games.tricala.layout import PIT, Layout, bowl_spot, choice_spot
from tablier.games.tricala.rules import Triangle, size

SET_UP = "set-up"
BEATS: dict[str, tuple[int, Sound]] = {
    "place": (260, "drop"),
    "lift": (420, "slide"),
    "drop": (280, "drop"),
    "resow": (420, "slide"),
    "capture": (600, "capture"),
    "swap": (600, "slide"),
}
UNHURRIED = 14  # beats; a longer move then goes at twice the pace


@lru_cache(maxsize=16)
def _table(layout: Layout, language: str) -> Table:
    return Table(layout.extent, art.defs(layout), art.board(layout), layout.spots())


class TricalaPainter(Painter[Triangle]):
    presets = (
        Preset(N_("Two players"), N_("The standard game, with nine stones each.")),
        Preset(N_("Even start"), N_("Two red stones start in Silver's pile."), {"handicap": 2}),
        Preset(N_("Three players"), N_("The same rules, with a third colour."), {"players": 3}),
        Preset(N_("Practice"), N_("A short game, with six stones each."), {"stones": 6}),
    )
    rulings: ClassVar = {
        "tie-break": N_(
            "The designer gives the win to whoever has most stones. Which stones count is our "
            "ruling."
        ),
        "tie": N_("The designer expected no ties. This ending is our ruling."),
        "last-colour": N_("That the last colour on the board wins at once is our ruling."),
        "quiet-limit": N_("The designer sets no limit to a game. This draw is our ruling."),
    }
    cover = "e5 f2 b1 c1 e1 f2 e3 d3 c3 f2 b2 e1 b2 d4 c2 c2 d4 e4 c2-c3 s c3-d4 e1-f1 e5-f6"

    def __init__(self, known: Known[Triangle]) -> None:
        super().__init__(known)
        self.layout = Layout(self.board.seats, self.screen.tall)

    def table(self) -> Table:
        return _table(self.layout, current())

    def printable(self) -> Table:
        layout = Layout(2, tall=True)
        return Table(layout.extent, "", art.printed(layout), {})

    def badge(self, seat: int) -> str:
        return art.stone(seat, 38)

    def scene(self, draft: Draft) -> Scene:
        stage = self.board.stage
        if not self.known.legal:
            return self._still
        if stage == PLACE:
            return self._setting_up() if draft == SET_UP else self._placing()
        if stage == LIFT:
            return self._lifting if draft is None else self._aiming(cast(int, draft))
        return self._turning() if stage == TURN else self._dropping()

    def attempt(self, draft: Draft, spot: str) -> str | None:
        if spot not in NAMES or draft == SET_UP:
            return None
        if self.board.stage == PLACE:
            return spot
        if self.board.stage == TURN:
            return f"{NAMES[TARGET[self.board.step]]}-{spot}"
        if draft is not None:
            return f"{NAMES[cast(int, draft)]}-{spot}"
        return f"{spot}-{NAMES[TARGET[steps_from(NAMES.index(spot))[0]]]}"

    def story(self, before: Self) -> list[Scene]:
        """Stones are lifted, fall one by one, and are sown on or carried to a bowl."""
        count = len(list(beats(before.board, cast(int, self.known.last_action))))
        seat = self.game.seat_title(before.board.player)
        scenes: list[Scene] = []
        for number, index in enumerate(range(len(self._turn) - count, len(self._turn))):
            beat = self._turn[index]
            if beat.deed == "lift" and before.known.legal:  # a drag has already moved the stones
                continue
            (ms, sound), say = BEATS[beat.deed], words.tell(beat, seat)
            if beat.deed == "capture":
                scenes.append(self._struck(scenes[-1], beat, say))
            bowls = self._bowls if beat.deed in ("place", "capture", "swap") else before._bowls
            shown = stills.still(self.layout, beat.board, bowls, self._turn[: index + 1], beat.pit)
            hurried = number >= UNHURRIED and beat.deed != "capture"
            scenes.append(replace(shown, say=say, sound=sound, ms=ms // 2 if hurried else ms))
        return [*scenes, replace(self._still, say="", ms=220 if self.board.hand else 20)]

    def _struck(self, landed: Scene, capture: Beat, say: str) -> Scene:
        """Return the pause in which a pit is seen to be won, before it is emptied."""
        ring = marks.ring(self.layout, capture.pit, svg.ALARM, 8)
        gain = marks.gain(self.layout.centre(capture.pit), f"+{size(capture.heap)}")
        return replace(landed, marks=[*landed.marks, ring, gain], say=say, sound=None, ms=450)

    @cached_property
    def _turn(self) -> list[Beat]:
        return history.last_turn(self.known)

    @cached_property
    def _bowls(self) -> list[list[int]]:
        return history.bowls(self.known)

    def _position(self, turn: list[Beat]) -> Scene:
        board, seats = self.board, range(self.board.seats)
        labels = {name: captions.pit(board, pit) for pit, name in enumerate(NAMES)}
        labels |= {bowl_spot(seat): captions.bowl(board, seat) for seat in seats}
        notes = {}
        if board.hand:
            notes[_("In hand")] = [captions.stones(board.hand)]
        if board.player == OVER and any(map(board.qualifies, seats)):
            notes[_("Who qualified")] = [captions.qualification(board, seat) for seat in seats]
        elif board.player != OVER and stills.is_quiet(board):
            notes[_("Quiet turns")] = [captions.quiet(board)]
        shown = stills.still(self.layout, board, self._bowls, turn, TARGET[board.step])
        if board.hand:
            start, pit = board.step // DIRECTIONS, TARGET[board.step]
            arrival = marks.step(self.layout, start, pit, marks.PAST, 4)
            shown = replace(shown, shades=list(dict.fromkeys([*shown.shades, arrival])))
        return replace(shown, say=self.waiting(), labels=labels, notes=notes)

    @cached_property
    def _still(self) -> Scene:
        """The position and the last turn's path, with nothing to do."""
        return self._position(self._turn)

    @cached_property
    def _pathless(self) -> Scene:
        return self._position([])

    def _placing(self) -> Scene:
        seat = self.board.player
        return replace(
            self._still,
            say=captions.placing(self.board),
            touches={bowl_spot(seat): None} | {pit: Send(pit) for pit in self.known.legal},
            buttons={_("Set up for me"): SET_UP},
            held=stills.in_bowl(self.layout, seat, len(self._bowls[seat]) - 1, seat),
        )

    def _setting_up(self) -> Scene:
        pits = [NAMES[pit] for pit in placing.suggested(self.board)]
        more = captions.to_place(self.board, self.board.player) > len(pits)
        return replace(
            self._still,
            say=_("Your stones are being placed for you."),
            buttons={_("Place them myself"): None},
            cancel=(None,),
            auto=Send(*pits, then=SET_UP if more else None),
        )

    @cached_property
    def _steps(self) -> dict[int, dict[str, int]]:
        """The legal steps' tokens and actions, by the pit that they start from."""
        found: dict[int, dict[str, int]] = {}
        for token, action in self.known.legal.items():
            if action != SWAP:
                found.setdefault((action - FIRST_STEP) // DIRECTIONS, {})[token] = action
        return found

    @cached_property
    def _lifting(self) -> Scene:
        say = _("Choose a pit to sow from. It must hold a stone of yours.")
        buttons: dict[str, Draft | Send] = {}
        if self.board.may_swap():
            say = _("Swap sides to take over Red's stones and pile, or choose a pit to sow from.")
            buttons[_("Swap sides")] = Send(self.game.token(self.board, SWAP))
        elif self.board.swap_open:
            say = _("Choose a pit to sow from. Silver may then swap sides, so keep the game even.")
        return replace(
            self._still,
            shades=[*(marks.ring(self.layout, pit) for pit in self._steps), *self._still.shades],
            say=say,
            buttons=buttons,
            touches={NAMES[pit]: pit for pit in self._steps},
        )

    def _ways(self, scene: Scene, start: int) -> Scene:
        """Add each way from a pit. Touch its first pit, or a pit that it alone captures."""
        ways = {token: forecast(self.board, action) for token, action in self._steps[start].items()}
        touches, labels = dict(scene.touches), dict(scene.labels)
        for token, way in ways.items():
            name = NAMES[way.pits[0]]
            touches[name], labels[name] = Send(token), captions.way(labels[name], way)
        prizes = [(NAMES[pit], token) for token, way in ways.items() for pit in way.captures]
        for name, token in prizes:
            if [prize for prize, _token in prizes].count(name) == 1:
                touches.setdefault(name, Send(token))
        paths, tags = marks.ways(self.layout, start, list(ways.values()))
        shades, over = [*scene.shades, *paths], [*scene.marks, *tags]
        return replace(scene, shades=shades, marks=over, touches=touches, labels=labels)

    def _aiming(self, pit: int) -> Scene:
        heap, shown = self.board.pits[pit], self._pathless
        stones = stills.in_pit(self.layout, pit, heap)
        glow = svg.element("path", d=svg.circle(*self.layout.centre(pit), PIT), fill="#ffc86e99")
        say = _("Sow {stones} from {pit}: choose the pit where the first stone falls.")
        chosen = replace(
            shown,
            shades=[*shown.shades, glow],
            say=say.format(stones=captions.stones(heap), pit=NAMES[pit]),
            touches={**self._lifting.touches, NAMES[pit]: None},
            cancel=(None,),
            held=stones[history.colours(heap).index(self.board.player)],
        )
        return self._ways(chosen, pit)

    def _turning(self) -> Scene:
        pit = TARGET[self.board.step]
        say = _("You meet the edge at {pit}, holding {stones}. Choose a ringed pit to turn toward.")
        say = say.format(pit=NAMES[pit], stones=captions.stones(self.board.hand))
        return self._ways(replace(self._still, say=say), pit)

    def _dropping(self) -> Scene:
        pit, shown = TARGET[self.board.step], self._still
        touches: dict[str, Draft | Send] = {}
        buttons: dict[str, Draft | Send] = {}
        labels, choices, ahead = dict(shown.labels), [], []
        ways = {token: forecast(self.board, action) for token, action in self.known.legal.items()}
        alike = len({way.most for way in ways.values()}) == 1
        for token, way in ways.items():
            colour = self.known.legal[token] - FIRST_COLOUR
            spot = choice_spot(pit, colour)
            touches[spot] = buttons[_(captions.DROPS[colour])] = Send(token)
            labels[spot] = captions.drop(colour, way)
            most = 0 if alike else way.most
            choices.append(marks.choice(self.layout.choice(pit, colour), colour, most))
            ahead += marks.path(self.layout, way.pits, svg.GOLD, 4)
        say = _("You hold {stones}. Which colour falls in {pit}?")
        return replace(
            shown,
            shades=[*shown.shades, marks.ring(self.layout, pit, width=7), *dict.fromkeys(ahead)],
            marks=[*shown.marks, *choices],
            say=say.format(stones=captions.stones(self.board.hand), pit=NAMES[pit]),
            labels=labels,
            touches=touches,
            buttons=buttons,
        )
