"""Ticgotac's rules: placing, capture, the three prohibited moves, lines and the end.

A set of spots takes two machine words, but a board that is not *wide* needs only the first. So the
busiest methods take `wide`, and are called with a constant: the compiler then makes a copy of each
with no second word and no second grid. Everywhere else, True suits any board.
"""

from __future__ import annotations

from cython.cimports.tablier.games.ticgotac.rules import inlining  # noqa: F401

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
SPOTS = [
    [(at // side * STRIDE + at % side) % 256 for at in range(100)] for side in range(1, STRIDE)
]
FILES = geometry.FILES
RANKS = geometry.RANKS
PIECE_KEYS = keys.multipliers(4 * geometry.GRID_CELLS)


def piece(seat: int, kind: int) -> int:
    return 2 * seat + kind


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
        self.barred, self.wide = NO_CELL, lattice or (size - 1) * STRIDE + size > 64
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
        spot = SPOTS[self.sides[kind] - 1][action - kind * self.peg_spots]
        return (kind & self.lattice) * GRID_CELLS + spot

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

    def held(self, grid: int, seat: int, wide: bool) -> spots.Spots:
        return spots.within(self.pieces[grid & wide][seat], wide)

    def vacant(self, grid: int, wide: bool) -> spots.Spots:
        return spots.within(self.empty[grid & wide], wide)

    def kinds_for(self, seat: int, grid: int, wide: bool) -> int:
        """Return a bit for each kind that the seat has in hand and that belongs on this grid."""
        kinds = min(self.hands[seat][0], 1) | min(self.hands[seat][1], 1) << 1
        return kinds & 1 << grid if self.lattice & wide else kinds

    def legal(self, moves: Moves) -> None:
        if self.wide:
            self.list_moves(moves, True)
        else:
            self.list_moves(moves, False)

    def list_moves(self, moves: Moves, wide: bool) -> None:
        for grid in range(1 + (self.lattice & wide)):
            kinds, left = self.kinds_for(self.player, grid, wide), self.vacant(grid, wide)
            while kinds and spots.some(left):
                spot = spots.lowest(left)
                left = spots.without(left, spots.only(spot))
                if self.ban(self.player, grid, spot, wide) == ALLOWED:
                    for kind in range(2):
                        if kinds >> kind & 1:
                            moves.append(self.action(kind, spot))

    def random_move(self, moves: Moves, rng: Rng) -> int:
        move = self.try_spots(rng, True) if self.wide else self.try_spots(rng, False)
        return move if move >= 0 else Board.random_move(self, moves, rng)

    def try_spots(self, rng: Rng, wide: bool) -> int:
        """Return a random legal move, or -1 if none came up."""
        pegs = min(self.hands[self.player][0], 1) * spots.count(self.vacant(0, wide))
        blocks = min(self.hands[self.player][1], 1) * spots.count(self.vacant(self.lattice, wide))
        for _ in range(TRIES):
            ticket = rng.below(pegs + blocks)
            kind = 1 if ticket >= pegs else 0
            grid = kind & self.lattice & wide
            spot = spots.nth(self.vacant(grid, wide), ticket - kind * pegs)
            if self.ban(self.player, grid, spot, wide) == ALLOWED:
                return self.action(kind, spot)
        return -1

    def apply(self, move: int) -> None:
        if self.wide:
            self.play(move, True)
        else:
            self.play(move, False)

    def play(self, move: int, wide: bool) -> None:
        seat, kind, spot = self.player, self.kind_of(move), self.cell_of(move) & 127
        grid, placed = kind & self.lattice & wide, spots.single(spot, wide)
        # 1. Place.
        self.place(grid, placed, seat, kind, wide)
        self.hands[seat][kind] -= 1
        self.barred = NO_CELL
        # 2. Capture, which needs a rival beside the piece with no empty neighbour of its own.
        rivals, empty = self.held(grid, 1 - seat, wide), self.vacant(grid, wide)
        if spots.meet(spots.beside(placed), spots.without(rivals, spots.beside(empty))):
            self.capture(seat, grid, spots.breathless(rivals, empty), wide)
        # 3. Win, or 4. pass the turn to whoever can move.
        if self.lines_up(seat, kind, spot, wide):
            self.finish(1 << seat, LINE)
        elif self.has_move(1 - seat, wide):
            self.player = 1 - seat
        elif not self.can_move(seat):
            self.end_without_line()

    def capture(self, seat: int, grid: int, taken: spots.Spots, wide: bool) -> None:
        self.pieces[grid][1 - seat] = spots.without(self.held(grid, 1 - seat, wide), taken)
        self.empty[grid] = spots.either(self.vacant(grid, wide), taken)
        self.kinds[grid] = spots.without(self.kinds[grid], taken)
        if not self.lattice & wide:
            self.kinds[BLOCK] = spots.without(self.kinds[BLOCK], taken)
        self.captures[seat] += spots.count(taken)

    def put(self, cell: int, seat: int, kind: int) -> None:
        self.place(cell >> 7, spots.only(cell & 127), seat, kind, True)

    def place(self, grid: int, placed: spots.Spots, seat: int, kind: int, wide: bool) -> None:
        self.pieces[grid][seat] = spots.either(self.held(grid, seat, wide), placed)
        self.empty[grid] = spots.without(self.vacant(grid, wide), placed)
        self.kinds[kind] = spots.either(spots.within(self.kinds[kind], wide), placed)

    def has_surrounded(self, seat: int) -> bool:
        """Return whether any of a seat's groups has no liberty."""
        for grid in range(2):
            if spots.some(spots.breathless(self.pieces[grid][seat], self.empty[grid])):
                return True
        return False

    def reaches(self, cell: int, other: int) -> bool:
        """Return whether another cell is in a piece's group or beside it."""
        grid = cell >> 7
        group = spots.linked(spots.only(cell & 127), self.pieces[grid][self.at(cell) >> 1])
        near = spots.either(group, spots.beside(group))
        return other >> 7 == grid and spots.meet(near, spots.only(other & 127))

    def prohibition(self, seat: int, cell: int) -> int:
        """Return why a seat may not place on an empty cell, or ALLOWED."""
        if self.wide:
            return self.ban(seat, cell >> 7, cell & 127, True)
        return self.ban(seat, 0, cell, False)

    def ban(self, seat: int, grid: int, spot: int, wide: bool) -> int:
        if grid * GRID_CELLS + spot == self.barred:
            return CENTRE_FIRST
        placed, own = spots.single(spot, wide), self.held(grid, seat, wide)
        empty = spots.without(self.vacant(grid, wide), placed)
        # The usual case, with no search: an empty neighbour, or a friend that has another.
        friends = spots.both(spots.beside(empty), own)
        if spots.meet(spots.beside(placed), spots.either(empty, friends)):
            return ALLOWED
        if spots.meet(spots.beside(placed), spots.linked(friends, own)):
            return ALLOWED
        taken = spots.breathless(self.held(grid, 1 - seat, wide), empty)
        if not spots.some(taken):
            return SUICIDE
        if spots.count(taken) == 1 and not spots.meet(spots.beside(placed), own):
            kind = self.at(grid * GRID_CELLS + spots.lowest(taken)) & 1
            if self.hands[1 - seat][kind]:
                return UNDOABLE
        return ALLOWED

    def can_move(self, seat: int) -> bool:
        return self.has_move(seat, True)

    def has_move(self, seat: int, wide: bool) -> bool:
        for grid in range(1 + (self.lattice & wide)):
            if not self.kinds_for(seat, grid, wide):
                continue
            left = self.vacant(grid, wide)
            if spots.meet(spots.beside(left), left):
                return True
            while spots.some(left):
                spot = spots.lowest(left)
                left = spots.without(left, spots.only(spot))
                if self.ban(seat, grid, spot, wide) == ALLOWED:
                    return True
        return False

    def completes_line(self, seat: int, kind: int, cell: int) -> bool:
        """Return whether this piece, on this cell, would be part of a line."""
        return self.lines_up(seat, kind, cell & 127, True)

    def lines_up(self, seat: int, kind: int, spot: int, wide: bool) -> bool:
        side, placed = self.sides[kind], spots.single(spot, wide)
        alike = spots.both(self.held(kind & self.lattice, seat, wide), self.kinds[kind])
        alike = spots.either(alike, placed)
        if side in (
            spots.count(spots.both(alike, RANKS[RANK[spot]])),
            spots.count(spots.both(alike, FILES[FILE[spot]])),
        ):
            return True
        for way in range(2):
            diagonal = spots.within(self.diagonals[kind][way], wide)
            if not spots.some(spots.without(diagonal, alike)) and spots.meet(diagonal, placed):
                return True
        return self.paths and self.joins_sides(spots.linked(placed, alike), side)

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
