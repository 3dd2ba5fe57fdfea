"""What a touch on Trifecta's chamber means once a piece is chosen."""

import math
from collections.abc import Mapping
from functools import cached_property

from tablier.core import bits
from tablier.games.trifecta.drawing.layout import Tiles, TrifectaLayout
from tablier.games.trifecta.rules import movement, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import CONQUEST_SLOT, FIRST_ASPECT_SLOT, SLOTS
from tablier.games.trifecta.rules.footprints import (
    FIRST_WAY,
    FORMS,
    KIND_OF_FORM,
    LANDINGS,
    LAST_WAY,
    TILES,
)
from tablier.games.trifecta.rules.geometry import KEEPS, NAMES
from tablier.games.trifecta.text import notation, refusals


def is_conquest(action: int) -> bool:
    return action % SLOTS == CONQUEST_SLOT


def new_aspect(action: int) -> int | None:
    slot = action % SLOTS
    return slot - FIRST_ASPECT_SLOT if FIRST_ASPECT_SLOT <= slot < CONQUEST_SLOT else None


def acted(board: Chamber, action: int) -> Chamber:
    """Return the board after a move other than a conquest, before any piece has fallen."""
    board = board.copy()
    board.act(action)
    return board


class Handles:
    """One piece's legal moves: none, unless it can be moved from this screen now."""

    def __init__(self, board: Chamber, piece: int, tokens: Mapping[int, str]) -> None:
        self.board, self.piece, self.tokens = board, piece, tokens
        self.tiles = TILES[board.footprints[piece]]
        self.conquest = next(filter(is_conquest, tokens), None)

    @property
    def layout(self) -> TrifectaLayout:
        return TrifectaLayout(self.board.size)

    @cached_property
    def boards(self) -> dict[int, Chamber]:
        return {each: acted(self.board, each) for each in self.tokens if each != self.conquest}

    @cached_property
    def falls(self) -> dict[int, list[int]]:
        return {
            action: bits.members(pressure.fallen(after, self.board.player))
            for action, after in self.boards.items()
        }

    @property
    def aspects(self) -> dict[int, int]:
        return {
            aspect: action for action in self.tokens if (aspect := new_aspect(action)) is not None
        }

    @cached_property
    def landings(self) -> dict[int, Tiles]:
        return {
            action: TILES[self.board.landing(action)]
            for action in self.boards
            if new_aspect(action) is None
        }

    @property
    def ruler(self) -> int:
        """The seat whose keep the piece can take."""
        return movement.keep_in_reach(self.board, self.piece, self.board.player)

    @cached_property
    def by_tile(self) -> dict[int, list[int]]:
        """By tile, the moves that bring the piece there: captures first, then the closest."""
        centre, found = self.layout.centre, dict[int, list[int]]()
        for tile in sorted({*sum(self.landings.values(), ())} - {*self.tiles}):
            ranked = [
                (-len(self.falls[action]), math.dist(centre(tiles), centre((tile,))), action)
                for action, tiles in self.landings.items()
                if tile in tiles
            ]
            found[tile] = [action for *_rank, action in sorted(ranked)]
        if self.conquest is not None:
            found[KEEPS[self.board.size][self.ruler]] = [self.conquest]
            for landing in self._reach:
                if refusals.refusal(self.board, self._token(landing)).code == "name-the-keep":
                    for tile in {*TILES[landing]} - {*self.tiles, *found}:
                        found[tile] = [self.conquest]
        return found

    def after(self, tile: int, shown: int | None) -> int:
        """Return the move that a touch on a tile shows: the next there, if one there is shown."""
        actions = self.by_tile[tile]
        return actions[(actions.index(shown) + 1) % len(actions) if shown in actions else 0]

    def attempt(self, tile: int) -> str:
        """Return a whole move onto a tile that no legal one reaches, for a true refusal."""
        keeps = KEEPS[self.board.size]
        if tile in keeps:
            return f"{NAMES[self.tiles[0]]}-{NAMES[tile]}"
        kind = KIND_OF_FORM[self.board.footprints[self.piece] % FORMS]
        anywhere = (
            footprint
            for footprint, tiles in TILES.items()
            if KIND_OF_FORM[footprint % FORMS] == kind and tiles[-1] in self.layout.tiles
        )
        covering = [each for each in (*self._reach, *anywhere) if tile in TILES[each]]
        return self._token(
            min(
                covering, key=lambda each: (each not in self._reach, len({*TILES[each]} & {*keeps}))
            )
        )

    @cached_property
    def _reach(self) -> list[int]:
        """The footprints in the chamber that the piece could reach if it were alone, yet cannot."""
        start, kind = self.board.footprints[self.piece], self.board.kinds[self.piece]
        return [
            landing
            for landing in LANDINGS[start][FIRST_WAY[kind] : LAST_WAY[kind]]
            if landing in TILES
            and TILES[landing][-1] in self.layout.tiles
            and TILES[landing] not in self.landings.values()
        ]

    def _token(self, landing: int) -> str:
        return f"{NAMES[self.tiles[0]]}-{notation.footprint_text(landing)}"
