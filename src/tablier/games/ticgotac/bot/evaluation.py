"""Judges a Ticgotac position by its lines, its groups' liberties, and the hands. See `terms`."""

from __future__ import annotations

from collections.abc import Sequence

import cython

from tablier.core.board import Board, Features, Moves
from tablier.core.evaluation import Evaluation
from tablier.games.ticgotac.bot import features as inputs
from tablier.games.ticgotac.bot.terms import (
    CAPTURES,
    CAPTURES_LATE,
    EDGE,
    EYES,
    HAND,
    IN_ATARI,
    IN_ATARI_EXPOSED,
    LEAD_LATE,
    LIBERTIES,
    LINES,
    MOST_BLOCKERS,
    MOST_NEEDED,
    NEAR,
    PATHS,
    PIECES,
    SCARCER_KIND,
    TEMPO,
    TWO_LIBERTIES,
    WEAK_BLOCKERS,
)
from tablier.games.ticgotac.rules import geometry, spots
from tablier.games.ticgotac.rules.board import Grid
from tablier.games.ticgotac.rules.geometry import ALLOWED, GRID_CELLS

FILES = geometry.FILES
RANKS = geometry.RANKS
NEAR_LINE = 4  # placings


def line_of(grid: Grid, kind: int, number: int) -> spots.Spots:
    """Return one of a grid's `2 * side + 2` straight lines, which may run on past its edge."""
    side = grid.sides[kind]
    if number < side:
        return RANKS[number]
    return FILES[number - side] if number < 2 * side else grid.diagonals[kind][number - 2 * side]


class TicgotacEvaluation(Evaluation):
    # What `survey` finds. The first three are by grid and seat, the others by seat and kind.
    gasping: list[list[spots.Spots]]  # pieces whose group has one liberty
    winded: list[list[spots.Spots]]  # pieces whose group has two
    last_breaths: list[list[spots.Spots]]  # the liberties of the gasping
    finishing: list[list[spots.Spots]]  # where a placing completes a straight line
    promising: list[list[spots.Spots]]  # where one leaves a straight line one short
    surveyed: int  # the key of the board that they describe

    def __init__(self, weights: Sequence[float], sparing: bool = False) -> None:
        """If `sparing`, which needs one grid, some `candidates` are left out that might be best."""
        super().__init__(2, weights)
        self.sparing = sparing

    def survey(self, grid: Grid) -> None:
        key = grid.key()
        if key == self.surveyed:
            return
        self.surveyed = key
        for seat in range(2):
            for number in range(1 + grid.lattice):
                self.survey_groups(grid, number, seat)
            for kind in range(2):
                self.survey_lines(grid, seat, kind)

    def survey_groups(self, grid: Grid, number: int, seat: int) -> None:
        left, empty = grid.pieces[number][seat], grid.empty[number]
        gasping = winded = breaths = spots.without(left, left)
        while spots.some(left):
            group = spots.linked(spots.only(spots.lowest(left)), left)
            left = spots.without(left, group)
            liberties = spots.both(spots.beside(group), empty)
            if spots.count(liberties) == 1:
                gasping, breaths = spots.either(gasping, group), spots.either(breaths, liberties)
            elif spots.count(liberties) == 2:
                winded = spots.either(winded, group)
        self.gasping[number][seat], self.winded[number][seat] = gasping, winded
        self.last_breaths[number][seat] = breaths

    def survey_lines(self, grid: Grid, seat: int, kind: int) -> None:
        alike, empty = grid.alike(seat, kind), grid.empty[kind & grid.lattice]
        finishing = promising = spots.without(alike, alike)
        side, hand = grid.sides[kind], grid.hands[seat][kind]
        for number in range(2 * side + 2 if spots.count(alike) >= side - 2 else 0):
            line = line_of(grid, kind, number)
            needed, gaps = side - spots.count(spots.both(line, alike)), spots.both(line, empty)
            if needed <= min(2, hand) and spots.count(gaps) == needed:
                if needed == 1:
                    finishing = spots.either(finishing, gaps)
                else:
                    promising = spots.either(promising, gaps)
        left = finishing
        while spots.some(left):
            spot = spots.lowest(left)
            left = spots.without(left, spots.only(spot))
            if grid.prohibition(seat, (kind & grid.lattice) * GRID_CELLS + spot) != ALLOWED:
                finishing = spots.without(finishing, spots.only(spot))
        self.finishing[seat][kind], self.promising[seat][kind] = finishing, promising

    def rate(self, board: Board, seat: int) -> None:
        if seat == 0:
            self.survey(cython.cast(Grid, board))
        self.rate_hand(cython.cast(Grid, board), seat)
        for number in range(1 + cython.cast(Grid, board).lattice):
            self.rate_groups(cython.cast(Grid, board), seat, number)
        for kind in range(2):
            self.rate_lines(cython.cast(Grid, board), seat, kind)

    def rate_hand(self, grid: Grid, seat: int) -> None:
        pegs, blocks = grid.hands[seat][0], grid.hands[seat][1]
        unplayed = pegs + blocks + grid.hands[1 - seat][0] + grid.hands[1 - seat][1]
        late = 1 - 0.5 * unplayed / (grid.supplies[0] + grid.supplies[1])
        counted = late * late if grid.tiebreak else 0
        self.tally.add(TEMPO, grid.player == seat)
        self.tally.add(HAND, pegs + blocks)
        self.tally.add(SCARCER_KIND, min(pegs, blocks, 3))
        self.tally.add(CAPTURES, grid.captures[seat] * (1 - late))
        self.tally.add(CAPTURES_LATE, grid.captures[seat] * counted)
        self.tally.add(
            LEAD_LATE, counted * counted if grid.captures[seat] > grid.captures[1 - seat] else 0
        )

    def rate_groups(self, grid: Grid, seat: int, number: int) -> None:
        own, empty, side = grid.pieces[number][seat], grid.empty[number], grid.sides[number]
        liberties = spots.both(spots.beside(own), empty)
        open_to_others = spots.beside(spots.either(empty, grid.pieces[number][1 - seat]))
        edge = spots.either(
            spots.either(FILES[0], FILES[side - 1]), spots.either(RANKS[0], RANKS[side - 1])
        )
        exposed = IN_ATARI if grid.player == seat else IN_ATARI_EXPOSED
        self.tally.add(PIECES, spots.count(own))
        self.tally.add(LIBERTIES, spots.count(liberties))
        self.tally.add(exposed, spots.count(self.gasping[number][seat]))
        self.tally.add(TWO_LIBERTIES, spots.count(self.winded[number][seat]))
        self.tally.add(EYES, spots.count(spots.without(liberties, open_to_others)))
        self.tally.add(EDGE, spots.count(spots.both(own, edge)))

    def rate_lines(self, grid: Grid, seat: int, kind: int) -> None:
        number, side, hand = kind & grid.lattice, grid.sides[kind], grid.hands[seat][kind]
        alike, enemies = grid.alike(seat, kind), grid.pieces[number][1 - seat]
        unlike = spots.without(grid.pieces[number][seat], alike)
        weak = spots.either(self.gasping[number][1 - seat], self.winded[number][1 - seat])
        moving = 1 if grid.player == seat else 0
        for each in range(2 * side + 2 if spots.some(alike) else 0):
            line = line_of(grid, kind, each)
            needed = side - spots.count(spots.both(line, alike))
            if needed == side or needed > min(hand, MOST_NEEDED) or spots.meet(line, unlike):
                continue
            blockers = spots.both(line, enemies)
            row = (moving * MOST_NEEDED + needed - 1) * (MOST_BLOCKERS + 1)
            self.tally.add(LINES + row + min(spots.count(blockers), MOST_BLOCKERS), 1)
            if (
                needed <= NEAR
                and spots.some(blockers)
                and not spots.some(spots.without(blockers, weak))
            ):
                self.tally.add(WEAK_BLOCKERS + moving * NEAR + needed - 1, 1)
        if grid.paths:
            for way in range(2):
                start, goal = (
                    line_of(grid, kind, way * side),
                    line_of(grid, kind, way * side + side - 1),
                )
                needed = self.path_need(grid, seat, kind, start, goal)
                if 0 < needed <= min(hand, MOST_NEEDED):
                    self.tally.add(PATHS + moving * MOST_NEEDED + needed - 1, 1)

    def path_need(
        self, grid: Grid, seat: int, kind: int, start: spots.Spots, goal: spots.Spots
    ) -> int:
        """Return the placings that would join two sides with no capture, or 0 if too many."""
        alike, empty = grid.alike(seat, kind), grid.empty[kind & grid.lattice]
        reached = spots.linked(start, alike)
        for needed in range(1, MOST_NEEDED + 1):
            placed = spots.both(spots.either(spots.beside(reached), start), empty)
            reached = spots.either(reached, placed)
            reached = spots.either(reached, spots.linked(spots.beside(reached), alike))
            if spots.meet(reached, goal):
                return needed
        return 0

    def describe(self, board: Board, seat: int, features: Features) -> None:
        self.describe_grid(cython.cast(Grid, board), seat, features)

    def describe_grid(self, grid: Grid, seat: int, features: Features) -> None:
        for side in range(2):
            for kind in range(2):
                number, owner = kind & grid.lattice, seat ^ side
                gasping, winded = self.gasping[number][owner], self.winded[number][owner]
                inputs.describe(grid, seat, side, kind, gasping, winded, features)

    def candidates(self, board: Board, moves: Moves) -> None:
        if self.list_forced(cython.cast(Grid, board), moves):
            return
        if self.sparing:
            self.list_sparingly(cython.cast(Grid, board), moves)
        else:
            board.legal(moves)

    def list_sparingly(self, grid: Grid, moves: Moves) -> None:
        """Place the kind that the hand has more of, and the other only where its line is near.

        Elsewhere the two do the same, and on a large board they would double every choice.
        """
        seat, empty, side = grid.player, grid.empty[0], grid.sides[0]
        richer = 1 if grid.hands[seat][1] > grid.hands[seat][0] else 0
        alike, lines = grid.alike(seat, 1 - richer), spots.without(empty, empty)
        for each in range(2 * side + 2):
            line = line_of(grid, 1 - richer, each)
            if side - spots.count(spots.both(line, alike)) <= NEAR_LINE:
                lines = spots.either(lines, line)
        self.list_on(grid, richer, empty, moves)
        self.list_on(grid, 1 - richer, spots.both(lines, empty), moves)

    def list_forced(self, grid: Grid, moves: Moves) -> bool:
        """Append a move that finishes a line, or else all that might stop the rival finishing one.

        Return whether there were any.
        """
        self.survey(grid)
        seat, first = grid.player, moves.count
        for kind in range(2):
            self.list_on(grid, kind, self.finishing[seat][kind], moves)
        for number in range(1 + grid.lattice if moves.count == first else 0):
            if spots.some(self.threats(grid, number)):
                answers = self.answers(
                    grid, number, spots.only(spots.lowest(self.threats(grid, number)))
                )
                for kind in range(2):
                    if kind & grid.lattice == number and spots.some(answers):
                        self.list_on(grid, kind, answers, moves)
                break
        return moves.count > first

    def answers(self, grid: Grid, number: int, threat: spots.Spots) -> spots.Spots:
        """Return where a move might stop the rival playing on a spot; nowhere if that is unclear.

        It can take the spot, capture, or fill the last liberty that the rival's piece would have.
        """
        rival = 1 - grid.player
        group = spots.linked(threat, spots.either(grid.pieces[number][rival], threat))
        liberties = spots.without(spots.both(spots.beside(group), grid.empty[number]), threat)
        if not spots.some(liberties):
            return liberties
        found = spots.either(threat, self.last_breaths[number][rival])
        return spots.either(found, liberties) if spots.count(liberties) == 1 else found

    def soonest(self, board: Board, seat: int) -> int:
        return self.soonest_line(cython.cast(Grid, board), seat)

    def soonest_line(self, grid: Grid, seat: int) -> int:
        """A line needs its placings, and one at least to take any pieces in its way."""
        if grid.paths:
            return 1
        fewest = grid.hands[seat][0] + grid.hands[seat][1]
        for kind in range(2):
            alike, side = grid.alike(seat, kind), grid.sides[kind]
            own, enemies = (
                grid.pieces[kind & grid.lattice][seat],
                grid.pieces[kind & grid.lattice][1 - seat],
            )
            for each in range(2 * side + 2):
                line = line_of(grid, kind, each)
                needed = side - spots.count(spots.both(line, alike))
                needed += spots.meet(line, enemies) + spots.meet(line, spots.without(own, alike))
                fewest = min(fewest, needed)
        return 2 * fewest - (1 if grid.player == seat else 0)

    def priority(self, board: Board, move: int) -> int:
        return self.urgency(cython.cast(Grid, board), move)

    def urgency(self, grid: Grid, move: int) -> int:
        seat, kind, cell = grid.player, grid.kind_of(move), grid.cell_of(move)
        number, spot = cell >> 7, spots.only(cell & 127)
        return (
            64 * spots.meet(spot, self.finishing[seat][kind])
            + 16 * spots.meet(spot, self.threats(grid, number))
            + 4 * spots.meet(spot, self.last_breaths[number][1 - seat])
            + 2 * spots.meet(spot, self.promising[seat][kind])
            + spots.meet(spot, self.last_breaths[number][seat])
        )

    def threats(self, grid: Grid, number: int) -> spots.Spots:
        """Return the spots of one grid where the rival of the seat to move would finish a line."""
        rival = 1 - grid.player
        if grid.lattice:
            return self.finishing[rival][number]
        return spots.either(self.finishing[rival][0], self.finishing[rival][1])

    def forcing(self, board: Board, moves: Moves) -> bool:
        return self.list_forcing(cython.cast(Grid, board), moves)

    def list_forcing(self, grid: Grid, moves: Moves) -> bool:
        """Finish a line; or meet the threat of one; or else capture."""
        if self.list_forced(grid, moves):
            return False
        seat = grid.player
        richer = 1 if grid.hands[seat][1] > grid.hands[seat][0] else 0
        for kind in range(2):
            if grid.lattice or kind == richer:
                self.list_on(grid, kind, self.last_breaths[kind & grid.lattice][1 - seat], moves)
        return True

    def list_on(self, grid: Grid, kind: int, wanted: spots.Spots, moves: Moves) -> None:
        """Append the legal placings of one kind on these empty spots."""
        while spots.some(wanted) and grid.hands[grid.player][kind]:
            spot = spots.lowest(wanted)
            wanted = spots.without(wanted, spots.only(spot))
            if grid.prohibition(grid.player, (kind & grid.lattice) * GRID_CELLS + spot) == ALLOWED:
                moves.append(grid.action(kind, spot))
