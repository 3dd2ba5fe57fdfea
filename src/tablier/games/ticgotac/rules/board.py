"""Ticgotac's rules: placing, capture, the three prohibited moves, lines and the end."""

from __future__ import annotations

from tablier.core import keys
from tablier.core.board import Board, Features, Moves
from tablier.core.rng import Rng
from tablier.games.ticgotac.rules import geometry, spots
from tablier.games.ticgotac.rules.geometry import (
    ALLOWED,
    BLOCK,
    CENTRE_FIRST,
    EMPTY,
    GRID_CELLS,
    LINE,
    MOST_CAPTURES,
    NO_CELL,
    NO_LINE,
    PEG,
    STRIDE,
    SUICIDE,
    UNDOABLE,
)

TRIES = 8  # random spots tried before all moves are listed; any number gives the same odds
FILE = [spot % STRIDE for spot in range(geometry.GRID_CELLS)]
RANK = [spot // STRIDE for spot in range(geometry.GRID_CELLS)]
FILES = geometry.FILES
RANKS = geometry.RANKS
PIECE_KEYS = keys.multipliers(4 * geometry.GRID_CELLS)


def piece(seat: int, kind: int) -> int:
    return 2 * seat + kind


def linked(start: spots.Spots, among: spots.Spots) -> spots.Spots:
    """Return the spots of `among` that are in `start`, or linked to those through neighbours."""
    found = spots.both(start, among)
    while True:
        # Two rings a round, since the test costs more than a ring when its outcome is random.
        found = spots.either(found, spots.both(spots.beside(found), among))
        ring = spots.without(spots.both(spots.beside(found), among), found)
        if not spots.some(ring):
            return found
        found = spots.either(found, ring)


def breathless(pieces: spots.Spots, empty: spots.Spots) -> spots.Spots:
    """Return those of one colour's pieces whose group has no liberty."""
    return spots.without(pieces, linked(spots.beside(empty), pieces))


class Grid(Board):
    """A Ticgotac board."""

    pieces: list[list[spots.Spots]]  # by grid, then seat
    empty: list[spots.Spots]  # by grid
    kinds: list[spots.Spots]  # the pegs and the blocks, of both seats
    diagonals: list[list[spots.Spots]]  # by kind
    hands: list[list[int]]  # by seat, then kind
    captures: list[int]  # by seat
    sides: list[int]  # by kind
    supplies: list[int]  # by kind
    barred: int  # the centre's cell, until the first piece is placed

    def __init__(self, size: int, lattice: bool, paths: bool, supply: int, tiebreak: bool) -> None:
        """Make the opening position. A supply of 0 is the automatic one."""
        self.lattice, self.paths, self.tiebreak = int(lattice), paths, tiebreak
        self.sides = [size + self.lattice, size]
        self.peg_spots = self.sides[PEG] * self.sides[PEG]
        self.barred = NO_CELL
        for kind in range(2):
            side = self.sides[kind]
            self.supplies[kind] = supply or geometry.auto_supply(side)
            self.hands[0][kind] = self.hands[1][kind] = self.supplies[kind]
            self.empty[kind & self.lattice] = geometry.area(side)
            self.diagonals[kind] = geometry.diagonals(side)
            if side % 2:
                self.barred = self.cell(kind, side // 2, side // 2)

    def cell(self, kind: int, file: int, rank: int) -> int:
        return (kind & self.lattice) * GRID_CELLS + rank * STRIDE + file

    def action(self, kind: int, spot: int) -> int:
        return kind * self.peg_spots + RANK[spot] * self.sides[kind] + FILE[spot]

    def kind_of(self, action: int) -> int:
        return BLOCK if action >= self.peg_spots else PEG

    def cell_of(self, action: int) -> int:
        kind = self.kind_of(action)
        number = action - kind * self.peg_spots
        return self.cell(kind, number % self.sides[kind], number // self.sides[kind])

    def at(self, cell: int) -> int:
        """Return the piece on a cell, or EMPTY."""
        grid, spot = cell >> 7, spots.only(cell & 127)
        if spots.meet(spot, self.empty[grid]):
            return EMPTY
        kind = BLOCK if grid == self.lattice and spots.meet(spot, self.kinds[BLOCK]) else PEG
        return piece(spots.meet(spot, self.pieces[grid][1]), kind)

    def alike(self, seat: int, kind: int) -> spots.Spots:
        """Return a seat's pieces of one kind."""
        return spots.both(self.pieces[kind & self.lattice][seat], self.kinds[kind])

    def kinds_for(self, seat: int, grid: int) -> int:
        """Return a bit for each kind that the seat has in hand and that belongs on this grid."""
        kinds = min(self.hands[seat][0], 1) | min(self.hands[seat][1], 1) << 1
        return kinds & 1 << grid if self.lattice else kinds

    def legal(self, moves: Moves) -> None:
        for grid in range(1 + self.lattice):
            kinds, left = self.kinds_for(self.player, grid), self.empty[grid]
            while kinds and spots.some(left):
                spot = spots.lowest(left)
                left = spots.without(left, spots.only(spot))
                if self.prohibition(self.player, grid * GRID_CELLS + spot) == ALLOWED:
                    for kind in range(2):
                        if kinds >> kind & 1:
                            moves.append(self.action(kind, spot))

    def random_move(self, moves: Moves, rng: Rng) -> int:
        pegs = min(self.hands[self.player][0], 1) * spots.count(self.empty[0])
        blocks = min(self.hands[self.player][1], 1) * spots.count(self.empty[self.lattice])
        for _ in range(TRIES):
            ticket = rng.below(pegs + blocks)
            kind = 1 if ticket >= pegs else 0
            grid = kind & self.lattice
            spot = spots.nth(self.empty[grid], ticket - kind * pegs)
            if self.prohibition(self.player, grid * GRID_CELLS + spot) == ALLOWED:
                return self.action(kind, spot)
        return Board.random_move(self, moves, rng)

    def apply(self, move: int) -> None:
        seat, kind, cell = self.player, self.kind_of(move), self.cell_of(move)
        # 1. Place.
        self.put(cell, seat, kind)
        self.hands[seat][kind] -= 1
        self.barred = NO_CELL
        # 2. Capture, which needs a rival beside the piece with no empty neighbour of its own.
        grid = kind & self.lattice
        enclosed = spots.without(self.pieces[grid][1 - seat], spots.beside(self.empty[grid]))
        if spots.meet(spots.beside(spots.only(cell & 127)), enclosed):
            self.capture(seat, grid)
        # 3. Win, or 4. pass the turn to whoever can move.
        if self.completes_line(seat, kind, cell):
            self.finish(1 << seat, LINE)
        elif self.can_move(1 - seat):
            self.player = 1 - seat
        elif not self.can_move(seat):
            self.end_without_line()

    def capture(self, seat: int, grid: int) -> None:
        taken = breathless(self.pieces[grid][1 - seat], self.empty[grid])
        self.pieces[grid][1 - seat] = spots.without(self.pieces[grid][1 - seat], taken)
        self.empty[grid] = spots.either(self.empty[grid], taken)
        self.kinds[grid] = spots.without(self.kinds[grid], taken)
        if not self.lattice:
            self.kinds[BLOCK] = spots.without(self.kinds[BLOCK], taken)
        self.captures[seat] += spots.count(taken)

    def put(self, cell: int, seat: int, kind: int) -> None:
        grid, spot = cell >> 7, spots.only(cell & 127)
        self.pieces[grid][seat] = spots.either(self.pieces[grid][seat], spot)
        self.empty[grid] = spots.without(self.empty[grid], spot)
        self.kinds[kind] = spots.either(self.kinds[kind], spot)

    def has_surrounded(self, seat: int) -> bool:
        """Return whether any of a seat's groups has no liberty."""
        for grid in range(2):
            if spots.some(breathless(self.pieces[grid][seat], self.empty[grid])):
                return True
        return False

    def reaches(self, cell: int, other: int) -> bool:
        """Return whether another cell is in a piece's group or beside it."""
        grid = cell >> 7
        group = linked(spots.only(cell & 127), self.pieces[grid][self.at(cell) >> 1])
        near = spots.either(group, spots.beside(group))
        return other >> 7 == grid and spots.meet(near, spots.only(other & 127))

    def prohibition(self, seat: int, cell: int) -> int:
        """Return why a seat may not place on an empty cell, or ALLOWED."""
        if cell == self.barred:
            return CENTRE_FIRST
        grid, placed = cell >> 7, spots.only(cell & 127)
        empty = spots.without(self.empty[grid], placed)
        # The usual case, with no search: an empty neighbour, or a friend that has another.
        friends = spots.both(spots.beside(empty), self.pieces[grid][seat])
        if spots.meet(spots.beside(placed), spots.either(empty, friends)):
            return ALLOWED
        return self.enclosed_prohibition(seat, grid, placed)

    def enclosed_prohibition(self, seat: int, grid: int, placed: spots.Spots) -> int:
        own, empty = self.pieces[grid][seat], spots.without(self.empty[grid], placed)
        if spots.meet(spots.beside(placed), linked(spots.beside(empty), own)):
            return ALLOWED
        taken = breathless(self.pieces[grid][1 - seat], empty)
        if not spots.some(taken):
            return SUICIDE
        if spots.count(taken) == 1 and not spots.meet(spots.beside(placed), own):
            kind = self.at(grid * GRID_CELLS + spots.lowest(taken)) & 1
            if self.hands[1 - seat][kind]:
                return UNDOABLE
        return ALLOWED

    def can_move(self, seat: int) -> bool:
        for grid in range(1 + self.lattice):
            if not self.kinds_for(seat, grid):
                continue
            left = self.empty[grid]
            if spots.meet(spots.beside(left), left):
                return True
            while spots.some(left):
                spot = spots.lowest(left)
                left = spots.without(left, spots.only(spot))
                if self.prohibition(seat, grid * GRID_CELLS + spot) == ALLOWED:
                    return True
        return False

    def completes_line(self, seat: int, kind: int, cell: int) -> bool:
        """Return whether this piece, on this cell, would be part of a line."""
        spot, side = cell & 127, self.sides[kind]
        placed = spots.only(spot)
        alike = spots.either(self.alike(seat, kind), placed)
        if side in (
            spots.count(spots.both(alike, RANKS[RANK[spot]])),
            spots.count(spots.both(alike, FILES[FILE[spot]])),
        ):
            return True
        for way in range(2):
            diagonal = self.diagonals[kind][way]
            if not spots.some(spots.without(diagonal, alike)) and spots.meet(diagonal, placed):
                return True
        return self.paths and self.joins_sides(linked(placed, alike), side)

    def joins_sides(self, chain: spots.Spots, side: int) -> bool:
        if spots.meet(chain, FILES[0]) and spots.meet(chain, FILES[side - 1]):
            return True
        return spots.meet(chain, RANKS[0]) and spots.meet(chain, RANKS[side - 1])

    def end_without_line(self) -> None:
        if self.tiebreak and self.captures[0] != self.captures[1]:
            self.finish(1 if self.captures[0] > self.captures[1] else 2, MOST_CAPTURES)
        else:
            self.finish(0, NO_LINE)

    def key(self) -> int:
        key = keys.mixed(self.counts(0), 0)
        for grid in range(1 + self.lattice):
            dark, light = self.pieces[grid][0], self.pieces[grid][1]
            key ^= spots.mixed(key + 1, dark) + spots.mixed(key + 2, light)
        return spots.mixed(key, self.kinds[BLOCK])

    def symmetric_key(self) -> int:
        key = keys.mixed(self.least_sum(0), self.counts(0))
        if self.lattice:
            return key
        # On the shared board, pegs and blocks may change places too.
        return min(key, keys.mixed(self.least_sum(1), self.counts(1)))

    def least_sum(self, swap: int) -> int:
        """Return the least, over the eight symmetries, of a sum with a term for each piece."""
        sums = [0] * 8
        for each in range(4):
            left, last = self.alike(each >> 1, each & 1), self.sides[each & 1] - 1
            while spots.some(left):
                spot = spots.lowest(left)
                left = spots.without(left, spots.only(spot))
                for symmetry in range(8):
                    file = last - FILE[spot] if symmetry & 1 else FILE[spot]
                    rank = last - RANK[spot] if symmetry & 2 else RANK[spot]
                    image = file * STRIDE + rank if symmetry & 4 else rank * STRIDE + file
                    sums[symmetry] += PIECE_KEYS[(each ^ swap) * GRID_CELLS + image]
        for symmetry in range(8):
            sums[0] = min(sums[0], sums[symmetry])
        return sums[0]

    def counts(self, swap: int) -> int:
        """Return the hands and the turn as one number."""
        dark, light = self.hands[0], self.hands[1]
        held = dark[swap] | dark[1 - swap] << 7 | light[swap] << 14 | light[1 - swap] << 21
        return held | self.player << 28

    def observe(self, seat: int, features: Features) -> None:
        """Write 12 planes the size of the pegs' grid, rank 1 first.

        0-3 own pegs, own blocks, the rival's pegs and blocks; 4-7 the same four in hand, out of
        the supply; 8 and 9 own and the rival's captures; 10 own move; 11 the blocks' spots.
        """
        width, area = self.sides[PEG], self.peg_spots
        for side in range(2):
            owner = seat ^ side
            for kind in range(2):
                plane, left = piece(side, kind), self.alike(owner, kind)
                while spots.some(left):
                    spot = spots.lowest(left)
                    left = spots.without(left, spots.only(spot))
                    features.flag(plane * area + RANK[spot] * width + FILE[spot])
                features.fill(
                    (4 + plane) * area, area, self.hands[owner][kind], self.supplies[kind]
                )
            supply = self.supplies[PEG] + self.supplies[BLOCK]
            features.fill((8 + side) * area, area, self.captures[owner], supply)
        features.fill(10 * area, area, self.player == seat, 1)
        for rank in range(self.sides[BLOCK]):
            features.fill(11 * area + rank * width, self.sides[BLOCK], 1, 1)
