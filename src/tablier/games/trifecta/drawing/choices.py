"""The scenes of a turn. A draft is the piece being looked at, and the move being tried with it."""

from functools import cached_property
from typing import cast

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Draft, Leads, Scene, Send, replace
from tablier.core.language import _, listed
from tablier.core.players import OVER
from tablier.games.trifecta.drawing import captions, marks, stills
from tablier.games.trifecta.drawing.layout import Tiles
from tablier.games.trifecta.drawing.marks import tiles_of
from tablier.games.trifecta.drawing.stills import TrifectaStage
from tablier.games.trifecta.drawing.touches import Handles, new_aspect
from tablier.games.trifecta.rules import armies, pressure
from tablier.games.trifecta.rules.geometry import KEEPS, NAMES
from tablier.games.trifecta.text import words
from tablier.games.trifecta.text.notation import PASS, TILE_NAMED


class TrifectaChoices:
    def __init__(self, stage: TrifectaStage, waiting: str) -> None:
        self.known, self.board, self.layout = stage.known, stage.board, stage.layout
        self._still, self._waiting = stage.still, waiting
        self._faint: dict[int, list[str]] = {}  # by piece

    def scene(self, draft: Draft) -> Scene:
        if draft is None:
            return self._resting
        piece, action = cast("tuple[int, int | None]", draft)
        return self._chosen[piece] if action is None else self._trying(self._handles[piece], action)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        if not self.known.legal or spot not in TILE_NAMED:
            return None
        if draft is None:
            return f"{spot}-{spot}"
        return self._handles[cast("tuple[int, int | None]", draft)[0]].attempt(TILE_NAMED[spot])

    @cached_property
    def _handles(self) -> dict[int, Handles]:
        pieces = [each for each in stills.standing(self.board) if each != self.board.conqueror]
        moves: dict[int, dict[int, str]] = {}
        for token, action in self.known.legal.items():
            if token != PASS:
                moves.setdefault(self.board.actor(action), {})[action] = token
        return {piece: Handles(self.board, piece, moves.get(piece, {})) for piece in pieces}

    @cached_property
    def _resting(self) -> Scene:
        board, legal = self.board, self.known.legal
        touches: Leads = {
            NAMES[tile]: (piece, None)
            for piece, handles in self._handles.items()
            for tile in handles.tiles
        }
        scene = replace(self._still, touches=touches, say=self._waiting)
        if PASS in legal:
            say = _("You have no move, and must pass.")
            return replace(scene, say=say, buttons={_("Pass"): Send(PASS)}, main=_("Pass"))
        if legal:
            movable = [
                marks.ready(board, piece) for piece, each in self._handles.items() if each.tokens
            ]
            say = _("Choose one of your creatures, or touch any other to see its armor.")
            scene = replace(scene, say=say, shades=[*scene.shades, *movable])
        for handles in self._handles.values():
            if buttons := self._conquest(handles):
                say = _("Your {creature} can take {rival}'s keep, and win.").format(
                    **words.blanks(board, handles.piece), rival=_(words.SEATS[handles.ruler])
                )
                return replace(scene, say=say, buttons=buttons, main=next(iter(buttons)))
        if board.player != OVER and (threats := armies.threats(board)):
            prompt = _("Choose a creature.") if legal else self._waiting
            return replace(scene, say=f"{captions.danger(board, *threats[0])} {prompt}")
        return scene

    def _conquest(self, handles: Handles) -> Leads:
        if handles.conquest is None:
            return {}
        return {_("Take the keep"): Send(handles.tokens[handles.conquest])}

    @cached_property
    def _chosen(self) -> dict[int, Scene]:
        return {piece: self._looking(handles) for piece, handles in self._handles.items()}

    def _looking(self, handles: Handles) -> Scene:
        """Return a piece's armor and the pressure on it, with its moves if it can make any."""
        board, layout, piece, still = self.board, self.layout, handles.piece, self._still
        rivals = marks.rivals_of(board, piece)
        touches = {**self._resting.touches, **{NAMES[tile]: None for tile in handles.tiles}}
        struck = {target for fallen in handles.falls.values() for target in fallen}
        seen = [tile for each in (piece, *struck) for tile in tiles_of(board, each)]
        scene = replace(
            still,
            marks=[
                *still.marks,
                *marks.thrusts(layout, board, piece, rivals),
                marks.tally(layout, board, piece, rivals),
            ],
            shades=[*still.shades, marks.halo(layout, handles.tiles)],
            say=captions.strain(board, piece),
            notes={captions.title(board, piece): captions.habits(board, piece), **still.notes},
            touches=touches,
            buttons={_("Back"): None},
            cancel=(None,),
            focus=layout.focus([*seen, *handles.by_tile]),
        )
        return self._offering(scene, handles) if handles.tokens else scene

    def _offering(self, scene: Scene, handles: Handles) -> Scene:
        piece, labels, conquest = handles.piece, dict(scene.labels), self._conquest(handles)
        for tile, (first, *_others) in handles.by_tile.items():
            offer = _("{tile}. It can go here.")
            if first == handles.conquest:
                offer = _("{tile}. It can go here and win.")
            elif handles.falls[first]:
                offer = _("{tile}. It can go here and capture.")
            labels[NAMES[tile]] = offer.format(tile=labels[NAMES[tile]])
        changes = {
            _(captions.TO_ASPECT[aspect]): (piece, action)
            for aspect, action in handles.aspects.items()
        }
        prompt = _("Choose a marked tile.") if handles.by_tile else _("Choose an aspect.")
        return replace(
            scene,
            shades=[
                *self._destinations(handles, faint=False),
                marks.halo(self.layout, handles.tiles),
            ],
            say=f"{scene.say} {prompt}",
            labels=labels,
            touches={**scene.touches, **self._steps(handles, None)},
            buttons={**conquest, **changes, **scene.buttons},
            main=next(iter(conquest), None),
            held=stills.figure(self.board, piece),
        )

    def _destinations(self, handles: Handles, faint: bool) -> list[str]:
        """Return the shades under a choice. Old trails would hide its tiles, so they are dimmed."""
        keeps = KEEPS[self.board.size]
        return self._backdrop + [
            marks.halo(self.layout, (tile,))
            if tile in keeps
            else marks.destination(self.layout, tile, bool(handles.falls.get(first, True)), faint)
            for tile, (first, *_others) in handles.by_tile.items()
        ]

    @cached_property
    def _backdrop(self) -> list[str]:
        furniture = stills.furniture(self.known)
        trails = self._still.shades[len(furniture) :]
        return [*furniture, svg.element("g", *trails, opacity=0.35)]

    def _steps(self, handles: Handles, shown: int | None) -> Leads:
        return {
            NAMES[tile]: (handles.piece, handles.after(tile, shown)) for tile in handles.by_tile
        }

    def _trying(self, handles: Handles, action: int) -> Scene:
        """Return a move as it would be made, with what it would capture."""
        piece, send = handles.piece, Send(handles.tokens[action])
        chosen, back = self._chosen[piece], (piece, None)
        if piece not in self._faint:
            self._faint[piece] = self._destinations(handles, faint=True)
        touches, faint = {**chosen.touches, **self._steps(handles, action)}, self._faint[piece]
        touches |= {NAMES[tile]: back for tile in handles.tiles}
        buttons: Leads = {_("Confirm"): send}
        landing: Tiles
        if action == handles.conquest:
            board, landing = self.board.after(action), (KEEPS[self.board.size][handles.ruler],)
            over, say = [marks.crown(self.layout, *landing)], _("This takes the keep, and wins.")
        else:
            board, landing = handles.boards[action], handles.landings.get(action, handles.tiles)
            near = pressure.adjacent(board, piece) & ~board.factions[board.player]
            targets = sorted({*bits.members(near), *handles.falls[action]})
            over = marks.pressed(self.layout, board, targets)
            say = captions.outcome(board, handles.falls[action])
        if len(landing) == 1:
            touches[NAMES[landing[0]]] = send
        else:
            goes = list(handles.landings)
            if len(goes) > 1:
                buttons[_("Next landing")] = (piece, goes[(goes.index(action) + 1) % len(goes)])
        moved, left = stills.figure(board, piece), []
        if landing != handles.tiles:
            left = [marks.vacated(self.layout, handles.tiles, svg.GOLD)]
        return replace(
            chosen,
            pieces=stills.with_figure(chosen, moved),
            marks=over,
            shades=[
                *faint,
                *left,
                marks.halo(self.layout, landing),
            ],
            say=f"{say} {self._next(handles, action)}",
            touches=touches,
            buttons={**buttons, _("Back"): back},
            main=_("Confirm"),
            cancel=(back,),
            held=moved,
        )

    def _next(self, handles: Handles, action: int) -> str:
        if (aspect := new_aspect(action)) is not None:
            return _("Confirm to commit it to {aspect}.").format(
                aspect=_(words.ASPECT_TITLES[aspect])
            )
        if action == handles.conquest:
            return _("Confirm it.")
        names = [NAMES[tile] for tile in handles.landings[action]]
        return _("Confirm to go to {tiles}.").format(tiles=listed(names))
