"""Judges a Trifecta position by the armies, the race for the Gigas and the threats to gates."""

from collections.abc import Sequence

import cython

from tablier.core import bits
from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.games.trifecta.bot import features as inputs, march, terms
from tablier.games.trifecta.bot.terms import (
    ATTACKS,
    CAN_TAKE_KEEP,
    COMMANDS,
    COMMITTED,
    FAR,
    GATE_HELD,
    GIGAS_CROWDED,
    GIGAS_PRESSED,
    GUARDING,
    GUARDS,
    HAS,
    MOST_GUARDS,
    NEARS_GIGAS,
    ON_OWN_COLOUR,
    OUT,
    PRESSES_GIGAS,
    SPAN,
    TOUCHING,
    WAIT,
)
from tablier.games.trifecta.rules import creatures, footprints, geometry, movement, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import (
    BEAR,
    CONQUEST_SLOT,
    FIRST_ASPECT_SLOT,
    GIGAS,
    NO_PIECE,
    SIGHT,
    SLOTS,
    STRENGTH,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import FORMS, LONGEST_BORDER, NEAR, NOWHERE
from tablier.games.trifecta.rules.geometry import NOBODY, SEATS

ARMOR = creatures.ARMOR
PRESSURE = creatures.PRESSURE
GATES = geometry.GATES
IVORY = geometry.IVORY
BORDER = footprints.BORDER
COVERED = footprints.COVERED
GROUND = footprints.GROUND
WORTH = [2, 2, 2, 3, 6, 13]  # by kind; they only order captures
CONQUEST = 100


def threatened_keep(board: Chamber, seat: int) -> int:
    """Return whose keep a seat could take on its turn, or NOBODY."""
    pieces, rivals = board.factions[seat], board.living & ~(1 << seat)
    while pieces:
        piece = bits.lowest(pieces)
        pieces &= pieces - 1
        if GROUND[board.size][board.footprints[piece]] & rivals * NEAR:
            rival = movement.keep_in_reach(board, piece, seat)
            if rival != NOBODY:
                return rival
    return NOBODY


class TrifectaEvaluation(Evaluation):
    to_gates: bytes
    links: bytes
    # What `survey` finds: by piece, its links to the Gigas; and the rest by seat.
    away: list[int]
    guards: list[int]
    crowds: list[int]  # its army's pieces near the Gigas
    pressures: list[int]  # on the Gigas, with one more if that is contested

    def __init__(self, size: int, weights: Sequence[float], urge: float = 0) -> None:
        """`urge` is the log-odds that a search gives for each link of `march.progress`."""
        super().__init__(SEATS, weights)
        self.urge = urge
        self.distances, self.spacing = terms.moves_to_gates(size), terms.links_between(size)
        self.to_gates, self.links = self.distances, self.spacing

    def links_to_gigas(self, board: Chamber, piece: int) -> int:
        """Return the links from a piece's main tile to the Gigas, or FAR."""
        gigas, tile = board.footprints[THE_GIGAS], board.footprints[piece] // FORMS
        least = FAR
        for i in range(3):
            least = min(least, self.links[SPAN * COVERED[gigas][i] + tile])
        return least

    def survey(self, board: Chamber) -> None:
        touching = pressure.adjacent(board, THE_GIGAS)
        for seat in range(SEATS):
            army, guards, crowd = board.factions[seat] & ~(1 << THE_GIGAS), 0, 0
            self.pressures[seat] = 0
            if touching & army and seat != board.commander:
                contested = pressure.is_contested(board, THE_GIGAS)
                self.pressures[seat] = min(
                    pressure.pressure_on(board, THE_GIGAS, seat) + contested, 5
                )
            while army:
                piece = bits.lowest(army)
                army &= army - 1
                tile = board.footprints[piece] // FORMS
                guards += 1 if self.links[SPAN * GATES[board.size][seat] + tile] <= GUARDING else 0
                self.away[piece] = self.links_to_gigas(board, piece)
                crowd += 1 if self.away[piece] <= GUARDING else 0
            self.guards[seat], self.crowds[seat] = min(guards, MOST_GUARDS), crowd

    def rate(self, board: Board, seat: int) -> None:
        if seat == 0:
            self.survey(cython.cast(Chamber, board))
        self.rate_faction(cython.cast(Chamber, board), seat)

    def rate_faction(self, board: Chamber, seat: int) -> None:
        if not board.living >> seat & 1:
            self.tally.add(OUT, 5)
            return
        wait = (seat - board.player + SEATS) % SEATS
        if wait == 2 and not board.living >> (board.player + 1) % SEATS & 1:
            wait = 1
        pieces, touched = board.factions[seat], 0
        self.tally.add(WAIT + wait, 1)
        self.tally.add(COMMITTED, bits.count(board.committed & pieces))
        while pieces:
            piece = bits.lowest(pieces)
            pieces &= pieces - 1
            kind, ivory = board.kinds[piece], IVORY[board.footprints[piece] // FORMS]
            self.tally.add(HAS + kind, 1)
            self.tally.add(ON_OWN_COLOUR, kind == (SIGHT if ivory else STRENGTH))
            if kind != GIGAS and board.commander != seat:
                self.tally.add(NEARS_GIGAS + max(kind - SIGHT, 0) * FAR + self.away[piece] - 1, 1)
            if kind >= BEAR:
                touched |= pressure.adjacent(board, piece)
        self.tally.add(TOUCHING, bits.count(touched & ~board.factions[seat] & ~(1 << THE_GIGAS)))
        if self.guards[seat]:
            self.tally.add(GUARDS + self.guards[seat] - 1, 1)
        self.tally.add(
            GATE_HELD, board.factions[seat] >> board.occupants[GATES[board.size][seat]] & 1
        )
        self.tally.add(CAN_TAKE_KEEP + wait, threatened_keep(board, seat) != NOBODY)
        self.rate_gigas(board, seat, wait)
        for rival in range(SEATS):
            if rival != seat and board.living >> rival & 1:
                self.rate_attack(board, seat, rival)

    def rate_gigas(self, board: Chamber, seat: int, wait: int) -> None:
        if board.commander == seat:
            one, other = (seat + 1) % SEATS, (seat + 2) % SEATS
            self.tally.add(COMMANDS + wait, 1)
            self.tally.add(GIGAS_CROWDED, max(self.crowds[one], self.crowds[other]))
            if self.pressures[one] or self.pressures[other]:
                self.tally.add(
                    GIGAS_PRESSED + max(self.pressures[one], self.pressures[other]) - 1, 1
                )
        elif self.pressures[seat]:
            bound = 0 if board.commander == NOBODY else 5
            self.tally.add(PRESSES_GIGAS + bound + self.pressures[seat] - 1, 1)

    def rate_attack(self, board: Chamber, seat: int, rival: int) -> None:
        """Count the nearest attacker of each kind against one gate."""
        nearest, pieces = [0] * 4, board.factions[seat]
        for attacker in range(4):
            nearest[attacker] = FAR
        while pieces:
            piece = bits.lowest(pieces)
            pieces &= pieces - 1
            attacker = max(board.kinds[piece] - SIGHT, 0)
            moves = self.to_gates[rival * (NOWHERE + 1) + board.footprints[piece]]
            nearest[attacker] = min(nearest[attacker], moves)
        for attacker in range(4):
            if nearest[attacker] < FAR:
                row = (attacker * FAR + nearest[attacker]) * (MOST_GUARDS + 1)
                self.tally.add(ATTACKS + row + self.guards[rival], 1)

    def odds(self, board: Board, seat: int) -> float:
        odds = Evaluation.odds(self, board, seat)
        if self.urge:
            odds += self.urge * march.progress(cython.cast(Chamber, board), seat, self.links)
        return odds

    def describe(self, board: Board, seat: int, features: Features) -> None:
        inputs.describe(cython.cast(Chamber, board), seat, features)

    def soonest(self, board: Board, seat: int) -> int:
        return 1 if threatened_keep(cython.cast(Chamber, board), seat) != NOBODY else SEATS + 1

    def priority(self, board: Board, move: int) -> int:
        return self.prize(cython.cast(Chamber, board), move)

    def prize(self, board: Chamber, move: int) -> int:
        """Return the worth of what the moved piece seems to capture, without playing the move."""
        if move == board.passing:
            return 0
        slot, seat = move % SLOTS, board.player
        if slot == CONQUEST_SLOT:
            return CONQUEST
        changes = FIRST_ASPECT_SLOT <= slot < CONQUEST_SLOT
        landing = board.footprints[board.actor(move)] if changes else board.landing(move)
        targets, by_obsidian = 0, 0
        for i in range(LONGEST_BORDER):
            tile = BORDER[landing][i]
            targets |= 1 << board.occupants[tile]
            by_obsidian |= IVORY[tile] << board.occupants[tile]
        targets &= ~(board.factions[seat] | 1 << NO_PIECE)
        if not targets:
            return 0
        piece = board.actor(move)
        kind = slot - FIRST_ASPECT_SLOT if changes else board.kinds[piece]
        bonus = by_obsidian if kind in (STRENGTH, BEAR) else ~by_obsidian if kind == SIGHT else 0
        worth = 0
        while targets:
            target = bits.lowest(targets)
            targets &= targets - 1
            total, around = PRESSURE[kind] + (bonus >> target & 1), pressure.adjacent(board, target)
            others = around & board.factions[seat] & ~(1 << piece)
            owner, outsiders = board.owner(target), around & ~board.factions[seat]
            if owner != NOBODY:
                outsiders &= board.factions[SEATS - seat - owner]  # the third seat's
            contested = 1 if outsiders else 0
            while others:
                total += pressure.pressure_from(board, bits.lowest(others), seat, target)
                others &= others - 1
            if total + contested >= ARMOR[board.kinds[target]]:
                worth += WORTH[board.kinds[target]]
        return worth

    def forcing(self, board: Board, moves: Moves) -> bool:
        return self.list_forcing(cython.cast(Chamber, board), moves)

    def list_forcing(self, board: Chamber, moves: Moves) -> bool:
        """Keep the conquests and captures; and if a keep is in danger, the moves toward it."""
        first, danger = moves.count, 0
        for rival in range(SEATS):
            keep = NOBODY if rival == board.player else threatened_keep(board, rival)
            danger |= 0 if keep == NOBODY else NEAR << keep
        movement.legal(board, moves)
        last, moves.count = moves.count, first
        for i in range(first, last):
            move = moves.items[i]
            prize = self.prize(board, move)
            if prize == CONQUEST:
                moves.count = first
                moves.append(move)
                return False
            goes = (
                0
                if move == board.passing or FIRST_ASPECT_SLOT <= move % SLOTS < CONQUEST_SLOT
                else 1
            )
            if prize or (danger and goes and GROUND[board.size][board.landing(move)] & danger):
                moves.append(move)
        return not danger or moves.count == first

    def give_turn(self, board: Board, seat: int) -> bool:
        if not cython.cast(Chamber, board).living >> seat & 1:
            return False
        board.player = cython.cast(Chamber, board).turn = seat
        return True
