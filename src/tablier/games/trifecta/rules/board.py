"""A turn of Trifecta: the move, its captures, and the end of the game.

`movement` says which moves are legal, and `pressure` which pieces fall.
"""

from tablier.core import bits, keys
from tablier.core.board import Board, Features, Moves
from tablier.core.rng import Rng
from tablier.games.trifecta.rules import footprints, geometry, movement, pressure
from tablier.games.trifecta.rules.creatures import (
    BEAR,
    BEAR_PLACE,
    BEAST,
    BEAST_PLACE,
    CONQUEST_SLOT,
    FIRST_ASPECT_SLOT,
    KEEP_TAKEN,
    LAST_STANDING,
    NO_PIECE,
    PIECES_APART,
    PLANES_A_SEAT,
    QUIET_LIMIT,
    SLOTS,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import FORMS
from tablier.games.trifecta.rules.geometry import NOBODY, SEATS
from tablier.games.trifecta.rules.pieces import Pieces

COVERED = footprints.COVERED
KIND_OF_FORM = footprints.KIND_OF_FORM
FOWL_LANDINGS = [ways[:FIRST_ASPECT_SLOT] for ways in footprints.LANDINGS[:-1:FORMS]]
IVORY = geometry.IVORY
KEEPS = geometry.KEEPS
HORIZON = keys.HORIZON


class Chamber(Pieces):
    """A Trifecta board."""

    def __init__(self, size: int, storm_on_arrival: bool, surround: int, quiet_limit: int) -> None:
        self.size, self.passing = size, SLOTS * geometry.ROWS[size] ** 2
        self.storm_on_arrival, self.surround = storm_on_arrival, surround
        self.quiet_limit, self.commander = quiet_limit, NOBODY

    def legal(self, moves: Moves) -> None:
        movement.legal(self, moves)

    def random_move(self, moves: Moves, rng: Rng) -> int:
        move = movement.draw_move(self, rng)
        return move if move >= 0 else Board.random_move(self, moves, rng)

    def apply(self, move: int) -> None:
        if move % SLOTS == CONQUEST_SLOT:
            self.conqueror = self.actor(move)
            self.finish(1 << self.player, KEEP_TAKEN)
            return
        self.act(move)
        self.press()
        self.end_turn()

    def piece_on(self, tile: int) -> int:
        return self.occupants[tile]

    def owner(self, piece: int) -> int:
        """Return a piece's seat: NOBODY for the unbound Gigas."""
        return self.commander if piece == THE_GIGAS else piece // PIECES_APART

    def actor(self, move: int) -> int:
        """Return the piece that makes a legal move other than a pass."""
        if move % SLOTS <= CONQUEST_SLOT:
            return self.occupants[move // SLOTS]
        kind = KIND_OF_FORM[move % SLOTS - CONQUEST_SLOT]
        if kind == BEAST:
            return PIECES_APART * self.player + BEAST_PLACE
        return PIECES_APART * self.player + BEAR_PLACE if kind == BEAR else THE_GIGAS

    def landing(self, move: int) -> int:
        """Return the footprint to which a legal go leads."""
        tile, slot = move // SLOTS, move % SLOTS
        if slot < FIRST_ASPECT_SLOT:
            return FOWL_LANDINGS[tile][slot]
        return FORMS * tile + slot - CONQUEST_SLOT

    def act(self, move: int) -> None:
        """Go, change aspect or pass, and do no more."""
        if move == self.passing:
            return
        piece, slot = self.actor(move), move % SLOTS
        if FIRST_ASPECT_SLOT <= slot < CONQUEST_SLOT:
            self.kinds[piece] = slot - FIRST_ASPECT_SLOT
            self.committed |= 1 << piece
        else:
            self.cover(self.footprints[piece], NO_PIECE)
            self.footprints[piece] = self.landing(move)
            self.cover(self.footprints[piece], piece)
            self.committed &= ~(1 << piece)

    def press(self) -> None:
        """Judge every target first, then apply the results together."""
        fallen = pressure.fallen(self, self.player)
        captured = fallen & ~(1 << THE_GIGAS)
        self.quiet = 0 if captured else self.quiet + 1
        if fallen >> THE_GIGAS:
            self.command(self.player)
        while captured:
            self.capture(bits.lowest(captured))
            captured &= captured - 1

    def capture(self, piece: int) -> None:
        seat = piece // PIECES_APART
        self.cover(self.footprints[piece], NO_PIECE)
        self.footprints[piece] = self.kinds[piece] = 0
        self.committed &= ~(1 << piece)
        self.factions[seat] &= ~(1 << piece)
        if not self.factions[seat] & ~(1 << THE_GIGAS):
            self.living &= ~(1 << seat)
            if self.commander == seat:
                self.command(NOBODY)

    def command(self, seat: int) -> None:
        """Give the Gigas to a seat, or to NOBODY."""
        if self.commander != NOBODY:
            self.factions[self.commander] &= ~(1 << THE_GIGAS)
        if seat != NOBODY:
            self.factions[seat] |= 1 << THE_GIGAS
        self.commander = seat

    def end_turn(self) -> None:
        later = self.living & ~((2 << self.turn) - 1)  # the living seats after this one
        self.turn = bits.lowest(later if later else self.living)
        self.begin_turn()

    def begin_turn(self) -> None:
        """Give the move to the seat whose turn it is, unless the game is over."""
        if bits.count(self.living) == 1:
            self.finish(self.living, LAST_STANDING)
        elif self.quiet == self.quiet_limit:
            self.finish(0, QUIET_LIMIT)
        else:
            self.player = self.turn

    def place(self, piece: int, kind: int, footprint: int) -> None:
        """Set a new piece on empty tiles."""
        self.kinds[piece], self.footprints[piece] = kind, footprint
        self.cover(footprint, piece)
        if piece != THE_GIGAS:
            self.factions[piece // PIECES_APART] |= 1 << piece
            self.living |= 1 << piece // PIECES_APART

    def cover(self, footprint: int, piece: int) -> None:
        for i in range(3):
            self.occupants[COVERED[footprint][i]] = piece

    def key(self) -> int:
        """Fowl are alike whatever their numbers, so each piece adds a term of its own."""
        quiet = self.quiet if self.quiet + HORIZON >= self.quiet_limit else 0
        total = keys.mixed(quiet << 4 | (self.commander + 1) << 2 | self.player, 0)
        for piece in range(THE_GIGAS + 1):
            marks = (piece >> 3) << 4 | (self.committed >> piece & 1) << 3 | self.kinds[piece]
            total += keys.mixed(marks << 11 | self.footprints[piece], 1)
        return total

    def observe(self, seat: int, features: Features) -> None:
        """Write 31 planes of all the tiles, which keep their numbers, as they do in action ids.

        Nine planes for each seat, counting from the observer: 0-4 its Strength, Swiftness, Sight,
        Beast and Bear; 5 the Gigas if it commands it; 6 its committed Fowl; 7 its keep while it
        lives; 8 whether it is its turn. Then 27 the unbound Gigas, 28 the piece that took a keep,
        29 the ivory tiles and 30 the quiet count.
        """
        tiles = self.passing // SLOTS
        for later in range(SEATS):
            faction, first = (seat + later) % SEATS, PLANES_A_SEAT * later
            pieces = self.factions[faction]
            while pieces:
                piece = bits.lowest(pieces)
                pieces &= pieces - 1
                self.show(piece, (first + self.kinds[piece]) * tiles, features)
                if self.committed >> piece & 1:
                    self.show(piece, (first + 6) * tiles, features)
            if self.living >> faction & 1:
                features.flag((first + 7) * tiles + KEEPS[self.size][faction])
            if self.turn == faction:
                features.fill((first + 8) * tiles, tiles, 1, 1)
        if self.commander == NOBODY:
            self.show(THE_GIGAS, 27 * tiles, features)
        if self.conqueror != NO_PIECE:
            self.show(self.conqueror, 28 * tiles, features)
        for tile in range(tiles):
            features.put(29 * tiles + tile, IVORY[tile], 1)
        features.fill(30 * tiles, tiles, self.quiet, self.quiet_limit)

    def show(self, piece: int, plane_start: int, features: Features) -> None:
        for i in range(3):
            features.flag(plane_start + COVERED[self.footprints[piece]][i])
