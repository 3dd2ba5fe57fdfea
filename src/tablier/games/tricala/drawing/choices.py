"""The scenes of a turn. A draft is the pit chosen to sow from, or the wish to be set up."""

from functools import cached_property
from typing import cast

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Draft, Leads, Scene, Send, replace
from tablier.core.language import _
from tablier.games.tricala.drawing import auto_setup, captions, last_turn, marks, stills
from tablier.games.tricala.drawing.layout import PIT, bowl_spot, choice_spot
from tablier.games.tricala.drawing.stills import TricalaStage
from tablier.games.tricala.rules.forecast import forecast
from tablier.games.tricala.rules.geometry import (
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

SET_UP = "set-up"


class TricalaChoices:
    def __init__(self, stage: TricalaStage, waiting: str) -> None:
        self.stage, self.known, self.board = stage, stage.known, stage.board
        self.layout, self._still = stage.layout, replace(stage.still, say=waiting)

    def scene(self, draft: Draft) -> Scene:
        if not self.known.legal:
            return self._still
        if self.board.stage == PLACE:
            return self._setting_up() if draft == SET_UP else self._placing()
        if self.board.stage == LIFT:
            return self._lifting if draft is None else self._aiming(cast(int, draft))
        return self._turning() if self.board.stage == TURN else self._dropping()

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

    def _placing(self) -> Scene:
        seat = self.board.player
        return replace(
            self._still,
            say=captions.placing(self.board),
            touches={bowl_spot(seat): None} | {pit: Send(pit) for pit in self.known.legal},
            buttons={_("Set up for me"): SET_UP},
            held=stills.in_bowl(self.layout, seat, len(self.stage.bowls[seat]) - 1, seat),
        )

    def _setting_up(self) -> Scene:
        pits = [NAMES[pit] for pit in auto_setup.suggested(self.board)]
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
        buttons: Leads = {}
        if self.board.may_swap():
            say = _("Swap sides to take over Red's stones and pile, or choose a pit to sow from.")
            buttons[_("Swap sides")] = Send(self.known.game.token(self.board, SWAP))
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
        heap, shown = self.board.pits[pit], self.stage.pathless
        stones = stills.in_pit(self.layout, pit, heap)
        glow = svg.element("path", d=svg.circle(*self.layout.centre(pit), PIT), fill="#ffc86e99")
        say = _("Sow {stones} from {pit}: choose the pit where the first stone falls.")
        chosen = replace(
            shown,
            shades=[*shown.shades, glow],
            say=say.format(stones=captions.stones(heap), pit=NAMES[pit]),
            touches={**self._lifting.touches, NAMES[pit]: None},
            cancel=(None,),
            held=stones[last_turn.colours(heap).index(self.board.player)],
        )
        return self._ways(chosen, pit)

    def _turning(self) -> Scene:
        pit = TARGET[self.board.step]
        say = _("You meet the edge at {pit}, holding {stones}. Choose a ringed pit to turn toward.")
        say = say.format(pit=NAMES[pit], stones=captions.stones(self.board.hand))
        return self._ways(replace(self._still, say=say), pit)

    def _dropping(self) -> Scene:
        pit, shown = TARGET[self.board.step], self._still
        touches: Leads = {}
        buttons: Leads = {}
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
