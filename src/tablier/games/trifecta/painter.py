"""Trifecta's scenes. A draft is the piece being looked at, and the move being tried with it."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar, Self, cast

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.known import Known
from tablier.core.drawing.painter import Painter, Preset
from tablier.core.drawing.scenes import Draft, Scene, Send, Table
from tablier.core.language import N_, _, current, listed
from tablier.core.options import Option
from tablier.core.players import OVER
from tablier.games.trifecta import armies, art, captions, figures, marks, pressure, stills, words
from tablier.games.trifecta.choices import Choices, acted, is_conquest, new_aspect
from tablier.games.trifecta.creatures import ASPECTS
from tablier.games.trifecta.geometry import KEEPS, NAMES
from tablier.games.trifecta.layout import HEIGHT, WIDTH, Layout, Tiles
from tablier.games.trifecta.marks import tiles_of
from tablier.games.trifecta.notation import PASS, TILE_NAMED
from tablier.games.trifecta.rules import Chamber

Leads = dict[str, Draft | Send]

SWITCH = {"off": N_("Off"), "on": N_("On")}


@lru_cache(maxsize=16)
def _table(
    layout: Layout, pieces: str, shimmer: bool, named: bool, trays: bool, language: str
) -> Table:
    defs = art.defs() + figures.defs(pieces, shimmer) + marks.defs()
    drawn = art.board(layout, named) + (art.trays() if trays else "")
    return Table((WIDTH, HEIGHT), defs, drawn, layout.spots(), zooms=True)


class TrifectaPainter(Painter[Chamber]):
    screen_settings = (
        Option(
            "pieces",
            "creatures",
            N_("Piece set"),
            N_("What is drawn on the pieces."),
            words={"creatures": N_("Creatures"), "symbols": N_("Plain symbols")},
        ),
        Option("names", "off", N_("Tile names"), N_("Write its name on each tile."), words=SWITCH),
        Option(
            "shimmer", "on", N_("Shimmer"), N_("Let the Mage Gigas change color."), words=SWITCH
        ),
    )
    presets = (
        Preset(N_("Classic"), N_("Nine rows. The armies meet at once.")),
        Preset(N_("Grand"), N_("Twelve rows, with room to maneuver."), {"size": "grand"}),
        Preset(N_("Imperial"), N_("Fifteen rows, for a long campaign."), {"size": "imperial"}),
    )
    rulings: ClassVar = {
        "quiet-limit": N_("The original rules have no draw. This ending is our ruling."),
    }
    cover = (
        "d6-e8 h15-g13 h1-g1 b3-c5 i15-i13 i3-i5 d2-e2 i13-i11 i5-i7 e2-f4 g11-g10.g11.h12 i7-h7 "
        "e8-f8 i11-h9 g1-f1 f4-f5 h9-g7 f1-f3 d3-d4.d5.e6 i12-h10 f3-g5"
    )

    def __init__(self, known: Known[Chamber]) -> None:
        super().__init__(known)
        self.layout = Layout(self.board.size)

    def table(self) -> Table:
        pieces, shimmer = str(self.settings["pieces"]), self.settings["shimmer"] == "on"
        named = self.settings["names"] == "on" or self.screen.all_seeing  # captions name tiles
        return _table(self.layout, pieces, shimmer, named, stills.has_trays(self.known), current())

    def printable(self) -> Table:
        return Table((WIDTH, HEIGHT), "", art.printed(self.layout), {})

    def badge(self, seat: int) -> str:
        return svg.placed(0, -2, figures.crest(seat), scale=1.45)

    def scene(self, draft: Draft) -> Scene:
        if draft is None:
            return self._resting
        piece, action = cast("tuple[int, int | None]", draft)
        return self._chosen[piece] if action is None else self._trying(self._choices[piece], action)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        if not self.known.legal or spot not in TILE_NAMED:
            return None
        if draft is None:
            return f"{spot}-{spot}"
        return self._choices[cast("tuple[int, int | None]", draft)[0]].attempt(TILE_NAMED[spot])

    def story(self, before: Self) -> list[Scene]:
        """The piece goes; each that falls is weighed against its armor, and then carried off."""
        action, board = cast(int, self.known.last_action), before.board
        told = self.known.told[0]
        if action == board.passing:
            return [replace(self._still, say=told, ms=900)]
        if is_conquest(action):
            return [replace(self._still, say=told, sound="score", ms=1100)]
        piece, pressed = board.actor(action), acted(board, action)
        landed = replace(
            before._still,
            pieces=stills.with_figure(before._still, stills.figure(pressed, piece)),
            marks=[],
            shades=stills.furniture(before.known) + stills.trail(board, action),
            say=told,
            sound="place" if board.kinds[piece] < ASPECTS else "slide",
            ms=200 if before.known.legal else 650,
        )
        fallen = armies.in_reading_order(pressed, pressure.fallen(pressed, board.player))
        if not fallen:
            return [replace(self._still, say=told, sound=landed.sound, ms=landed.ms)]
        weighed = [
            replace(
                landed,
                marks=marks.pressed(self.layout, pressed, fallen[: i + 1]),
                say=words.fall(pressed, target),
                sound=None,
                ms=700 if before.known.legal else 1400,
            )
            for i, target in enumerate(fallen)
        ]
        beats = [landed, *weighed, replace(self._still, sound="capture", ms=500)]
        return beats + [
            replace(self._still, say=sentence, ms=1500)
            for sentence in words.aftermath(board, self.board)
        ]

    @cached_property
    def _still(self) -> Scene:
        return stills.still(self.known)

    @cached_property
    def _choices(self) -> dict[int, Choices]:
        pieces = [each for each in stills.standing(self.board) if each != self.board.conqueror]
        return {piece: Choices(self.board, piece, self.known.legal) for piece in pieces}

    @cached_property
    def _resting(self) -> Scene:
        board, legal = self.board, self.known.legal
        touches: Leads = {
            NAMES[tile]: (piece, None)
            for piece, choices in self._choices.items()
            for tile in choices.tiles
        }
        scene = replace(self._still, touches=touches, say=self.waiting())
        if PASS in legal:
            say = _("You have no move, and must pass.")
            return replace(scene, say=say, buttons={_("Pass"): Send(PASS)}, main=_("Pass"))
        if legal:
            movable = [
                marks.ready(board, piece) for piece, each in self._choices.items() if each.tokens
            ]
            say = _("Choose one of your creatures, or touch any other to see its armor.")
            scene = replace(scene, say=say, shades=[*scene.shades, *movable])
        for choices in self._choices.values():
            if buttons := self._conquest(choices):
                say = _("Your {creature} can take {rival}'s keep, and win.").format(
                    **words.blanks(board, choices.piece), rival=_(words.SEATS[choices.ruler])
                )
                return replace(scene, say=say, buttons=buttons, main=next(iter(buttons)))
        if board.player != OVER and (threats := armies.threats(board)):
            prompt = _("Choose a creature.") if legal else self.waiting()
            return replace(scene, say=f"{captions.danger(board, *threats[0])} {prompt}")
        return scene

    def _conquest(self, choices: Choices) -> Leads:
        if choices.conquest is None:
            return {}
        return {_("Take the keep"): Send(choices.tokens[choices.conquest])}

    @cached_property
    def _chosen(self) -> dict[int, Scene]:
        return {piece: self._looking(choices) for piece, choices in self._choices.items()}

    def _looking(self, choices: Choices) -> Scene:
        """Return a piece's armor and the pressure on it, with its moves if it can make any."""
        board, layout, piece, still = self.board, self.layout, choices.piece, self._still
        rivals = marks.rivals_of(board, piece)
        touches = {**self._resting.touches, **{NAMES[tile]: None for tile in choices.tiles}}
        struck = {target for fallen in choices.falls.values() for target in fallen}
        seen = [tile for each in (piece, *struck) for tile in tiles_of(board, each)]
        scene = replace(
            still,
            marks=[
                *still.marks,
                *marks.thrusts(layout, board, piece, rivals),
                marks.tally(layout, board, piece, rivals),
            ],
            shades=[*still.shades, marks.halo(layout, choices.tiles)],
            say=captions.strain(board, piece),
            notes={captions.title(board, piece): captions.habits(board, piece), **still.notes},
            touches=touches,
            buttons={_("Back"): None},
            cancel=(None,),
            focus=layout.focus([*seen, *choices.handles]),
        )
        return self._offering(scene, choices) if choices.tokens else scene

    def _offering(self, scene: Scene, choices: Choices) -> Scene:
        piece, labels, conquest = choices.piece, dict(scene.labels), self._conquest(choices)
        for tile, (first, *_others) in choices.handles.items():
            offer = _("{tile}. It can go here.")
            if first == choices.conquest:
                offer = _("{tile}. It can go here and win.")
            elif choices.falls[first]:
                offer = _("{tile}. It can go here and capture.")
            labels[NAMES[tile]] = offer.format(tile=labels[NAMES[tile]])
        changes = {
            _(captions.TO_ASPECT[aspect]): (piece, action)
            for aspect, action in choices.aspects.items()
        }
        prompt = _("Choose a marked tile.") if choices.handles else _("Choose an aspect.")
        return replace(
            scene,
            shades=[
                *self._destinations(choices, faint=False),
                marks.halo(self.layout, choices.tiles),
            ],
            say=f"{scene.say} {prompt}",
            labels=labels,
            touches={**scene.touches, **self._steps(choices, None)},
            buttons={**conquest, **changes, **scene.buttons},
            main=next(iter(conquest), None),
            held=stills.figure(self.board, piece),
        )

    def _destinations(self, choices: Choices, faint: bool) -> list[str]:
        """Return the shades under a choice. Old trails would hide its tiles, so they are dimmed."""
        keeps = KEEPS[self.board.size]
        return self._backdrop + [
            marks.halo(self.layout, (tile,))
            if tile in keeps
            else marks.destination(self.layout, tile, bool(choices.falls.get(first, True)), faint)
            for tile, (first, *_others) in choices.handles.items()
        ]

    @cached_property
    def _backdrop(self) -> list[str]:
        furniture = stills.furniture(self.known)
        trails = self._still.shades[len(furniture) :]
        return [*furniture, svg.element("g", *trails, opacity=0.35)]

    def _steps(self, choices: Choices, shown: int | None) -> Leads:
        return {
            NAMES[tile]: (choices.piece, choices.after(tile, shown)) for tile in choices.handles
        }

    def _trying(self, choices: Choices, action: int) -> Scene:
        """Return a move as it would be made, with what it would capture."""
        piece, send = choices.piece, Send(choices.tokens[action])
        chosen, back = self._chosen[piece], (piece, None)
        touches = {**chosen.touches, **self._steps(choices, action)}
        touches |= {NAMES[tile]: back for tile in choices.tiles}
        buttons: Leads = {_("Confirm"): send}
        landing: Tiles
        if action == choices.conquest:
            board, landing = self.board.after(action), (KEEPS[self.board.size][choices.ruler],)
            over, say = [marks.crown(self.layout, *landing)], _("This takes the keep, and wins.")
        else:
            board, landing = choices.boards[action], choices.landings.get(action, choices.tiles)
            near = pressure.adjacent(board, piece) & ~board.factions[board.player]
            targets = sorted({*bits.members(near), *choices.falls[action]})
            over = marks.pressed(self.layout, board, targets)
            say = captions.outcome(board, choices.falls[action])
        if len(landing) == 1:
            touches[NAMES[landing[0]]] = send
        else:
            goes = list(choices.landings)
            if len(goes) > 1:
                buttons[_("Next landing")] = (piece, goes[(goes.index(action) + 1) % len(goes)])
        moved, left = stills.figure(board, piece), []
        if landing != choices.tiles:
            left = [marks.vacated(self.layout, choices.tiles, svg.GOLD)]
        return replace(
            chosen,
            pieces=stills.with_figure(chosen, moved),
            marks=over,
            shades=[
                *self._destinations(choices, faint=True),
                *left,
                marks.halo(self.layout, landing),
            ],
            say=f"{say} {self._next(choices, action)}",
            touches=touches,
            buttons={**buttons, _("Back"): back},
            main=_("Confirm"),
            cancel=(back,),
            held=moved,
        )

    def _next(self, choices: Choices, action: int) -> str:
        if (aspect := new_aspect(action)) is not None:
            return _("Confirm to commit it to {aspect}.").format(
                aspect=_(words.ASPECT_TITLES[aspect])
            )
        if action == choices.conquest:
            return _("Confirm it.")
        names = [NAMES[tile] for tile in choices.landings[action]]
        return _("Confirm to go to {tiles}.").format(tiles=listed(names))
