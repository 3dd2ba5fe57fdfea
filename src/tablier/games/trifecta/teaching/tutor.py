"""Trifecta for the coach: its rules one by one, and what a move takes or threatens."""

import math
from collections.abc import Iterator
from typing import ClassVar

from tablier.core import bits
from tablier.core.drawing.known import Known
from tablier.core.language import N_, _, listed
from tablier.core.tutor import Mood, Remark, Turn, Tutor
from tablier.games.trifecta.drawing.captions import TO_ASPECT
from tablier.games.trifecta.drawing.touches import acted, is_conquest, new_aspect
from tablier.games.trifecta.rules import armies, movement, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import KEEP_TAKEN, LAST_STANDING, THE_GIGAS
from tablier.games.trifecta.rules.geometry import KEEPS, NAMES, NOBODY, SEATS
from tablier.games.trifecta.teaching import plans
from tablier.games.trifecta.teaching.plans import spots
from tablier.games.trifecta.text import words

WORTHS = (1, 1, 1, 1.2, 3, 6.5)  # by kind: only to tell the worse of two losses
CONQUESTS = (
    N_("It takes {rival}'s keep, and wins."),
    N_("It threatens to take {rival}'s keep."),
    N_("{seat} then takes {rival}'s keep, and wins."),
    N_("{seat} threatens to take {rival}'s keep, and win."),
)
COMMANDS = (
    N_("It takes command of the Mage Gigas."),
    N_("It threatens to take command of the Mage Gigas."),
    N_("{seat} then takes command of the Mage Gigas."),
    N_("{seat} threatens to take command of the Mage Gigas."),
)
CAPTURES = (
    N_("It captures {creatures}."),
    N_("It threatens to capture {creatures}."),
    N_("{seat} then captures {creatures}."),
    N_("{seat} threatens to capture {creatures}."),
)
KIND_RULES = ("strength", "swiftness", "sight", "beast", "bear", "flight")


class TrifectaTutor(Tutor[Chamber]):
    pace = 650_000
    # In four games, two `novice`s lost this much 20 times in 158 choices, and `master` once in 81.
    blunder = 0.05
    rule_headings: ClassVar = {
        "A turn": "pass",
        "The Fowl": "strength swiftness sight aspect",
        "The Beast and the Bear": "beast bear",
        "Pressure and armor": "pressure mover surround contested",
        "The Mage Gigas": "gigas flight trinity",
        "Winning": "keep gate arrival out quiet",
    }
    rules: ClassVar = {
        "keep": N_(
            "Each tip of the board is a keep, and the first to take a rival's wins. A turn"
            " moves one creature, across the edges of the tiles."
        ),
        "pressure": N_(
            "After your move, your creatures press on each rival that shares an edge with them."
            " It is captured if their pressure adds up to its armor."
        ),
        "strength": N_(
            "A Mage Fowl with Strength steps one tile. It presses 2, or 3 from a dark obsidian"
            " tile."
        ),
        "swiftness": N_(
            "A Mage Fowl with Swiftness runs one or two tiles, by an empty way. It presses 1."
        ),
        "sight": N_(
            "A Mage Fowl with Sight leaps exactly two tiles, over anything. It presses 1, or 2"
            " from a pale ivory tile."
        ),
        "beast": N_(
            "The Mage Beast crawls one or two tiles, either end first. It presses 1, and has 3"
            " armor."
        ),
        "bear": N_(
            "The Mage Bear crawls one tile, or rotates about a corner. It has 4 armor, and"
            " presses 2, or 3 with a part that stands on a dark tile."
        ),
        "aspect": N_(
            "Instead of moving, a Mage Fowl may change its aspect: Strength, Swiftness or"
            " Sight. It is then committed, and must move before it changes again."
        ),
        "mover": N_(
            "Only the side that has just moved presses. So a creature may walk into pressure,"
            " and falls only after that rival's next move."
        ),
        "surround": N_(
            "In this match, a capture also needs two of the mover's creatures beside the target."
        ),
        "contested": N_(
            "A creature with two rival factions beside it is contested, and has 1 armor less."
        ),
        "gigas": N_(
            "The black Mage Gigas has 5 armor, and is never captured. Whoever presses it that"
            " hard commands it, until a rival does the same."
        ),
        "flight": N_(
            "Its commander may fly the Mage Gigas up to four tiles, over anything, or rotate"
            " it. It presses 3."
        ),
        "trinity": N_(
            "A creature beside its own side's Mage Gigas presses 1 more. That is the Trinity."
        ),
        "gate": N_(
            "The tile before a keep is its gate. A rival takes the keep by moving into it, or"
            " from the gate, and then both other sides lose."
        ),
        "arrival": N_(
            "In this match, a creature that reaches a rival's gate, the tile before the keep,"
            " wins at once."
        ),
        "out": N_(
            "A faction with no army left is out, and its keep can no longer be taken. The last"
            " faction standing wins."
        ),
        "pass": N_("You may pass only when you have no other move."),
        "quiet": N_(
            "The game is drawn if too many moves go by without a capture. Half of them have gone."
        ),
    }

    def arising(self, known: Known[Chamber]) -> Iterator[str]:
        board = known.board
        over = board.player < 0
        by_keep = not over or board.ending == KEEP_TAKEN
        yield from ("keep", "pressure") if by_keep else ("pressure",)
        if board.surround > 1:
            yield "surround"
        if known.previous and known.last_action is not None:
            yield from _shown(known.previous.board, known.last_action)
        yield from _standing(board)
        if by_keep and plans.gate_is_near(board):
            yield "arrival" if board.storm_on_arrival else "gate"
        if board.ending == LAST_STANDING if over else bits.count(board.living) < SEATS:
            yield "out"
        if not over and 2 * board.quiet >= board.quiet_limit:
            yield "quiet"
        if not over and board.actions() == [board.passing]:
            yield "pass"

    def thought(self, board: Chamber) -> float:
        return 0.4

    def name(self, board: Chamber, action: int) -> str:
        if action == board.passing:
            return _("pass")
        piece = board.actor(action)
        creature = words.called(board, piece)
        if is_conquest(action):
            keep = KEEPS[board.size][movement.keep_in_reach(board, piece, board.player)]
            return _("{creature} into the keep on {keep}").format(
                creature=creature, keep=NAMES[keep]
            )
        if (aspect := new_aspect(action)) is not None:
            return _("{creature} to the aspect of {aspect}").format(
                creature=creature, aspect=_(words.ASPECT_TITLES[aspect])
            )
        return _("{creature} to {tiles}").format(
            creature=creature, tiles=words.tiles(board.landing(action))
        )

    def captions(self, board: Chamber, action: int) -> list[str]:
        if action == board.passing:
            return []
        if is_conquest(action):
            return [_("Take the keep")]
        aspect = new_aspect(action)
        return [] if aspect is None else [_(TO_ASPECT[aspect])]

    def nudge(self, board: Chamber, action: int) -> Remark | None:
        if action == board.passing:
            return None
        piece = board.actor(action)
        text = _("Look at {creature}.").format(creature=words.called(board, piece))
        return Remark(text, spots(board, piece))

    def worth(self, turn: Turn[Chamber], victim: int | None) -> float:
        """A win, or the unbound Gigas, is a loss to every rival. A capture is only its owner's."""
        if turn.wins:
            return math.inf
        board = turn.boards[0]
        return sum(
            WORTHS[board.kinds[piece]]
            for piece in _fallen(turn)
            if victim is None or board.owner(piece) in (victim, NOBODY)
        )

    def tell(self, turn: Turn[Chamber], mood: Mood) -> Remark:
        board, action, seat = turn.boards[0], turn.actions[0], self.game.seat_title(turn.seat)
        if is_conquest(action):
            piece = board.actor(action)
            rival = movement.keep_in_reach(board, piece, turn.seat)
            text = _(CONQUESTS[mood]).format(seat=seat, rival=self.game.seat_title(rival))
            return Remark(text, (*spots(board, piece), NAMES[KEEPS[board.size][rival]]))
        if turn.wins:
            return super().tell(turn, mood)
        fallen = _fallen(turn)
        captured = [_owned(board, piece) for piece in fallen if piece != THE_GIGAS]
        told = [COMMANDS[mood]] * (THE_GIGAS in fallen) + [CAPTURES[mood]] * bool(captured)
        text = " ".join(_(each).format(seat=seat, creatures=listed(captured)) for each in told)
        return Remark(text, spots(board, *fallen))

    def handed(self, board: Chamber, seat: int) -> Chamber | None:
        if board.player < 0 or not board.living >> seat & 1:
            return None
        board = board.copy()
        board.turn = seat
        board.begin_turn()
        return board

    def merit(self, turn: Turn[Chamber]) -> Remark | None:
        board, action = turn.boards[0], turn.actions[0]
        if action == board.passing or is_conquest(action):
            return None
        return next(plans.merits(board, action), None)

    def fault(self, board: Chamber, played: int, best: int) -> Remark | None:
        if is_conquest(played):
            return None
        if is_conquest(best):
            return Remark(_("It misses a win."))
        return next(plans.faults(board, played, best), None)


def _fallen(turn: Turn[Chamber]) -> list[int]:
    before, after = turn.boards[0], turn.boards[-1]
    lost = sum(before.factions) & ~sum(after.factions) & ~(1 << THE_GIGAS)
    seized = after.commander == turn.seat != before.commander
    return armies.in_reading_order(before, lost | seized << THE_GIGAS)


def _owned(board: Chamber, piece: int) -> str:
    """One tile is enough to find a large creature, and keeps a list of several readable."""
    blanks = words.blanks(board, piece) | {"tiles": spots(board, piece)[0]}
    return _("{seat}'s {creature} on {tiles}").format(**blanks)


def _shown(board: Chamber, action: int) -> Iterator[str]:
    """Yield the rules that a move showed."""
    if action == board.passing or is_conquest(action):
        return
    piece = board.actor(action)
    if new_aspect(action) is not None:
        yield "aspect"
    yield KIND_RULES[acted(board, action).kinds[piece]]


def _standing(board: Chamber) -> Iterator[str]:
    """Yield the rules that bear on creatures which touch."""
    if board.commander != NOBODY:
        yield from ("gigas", "flight")
    elif pressure.adjacent(board, THE_GIGAS):
        yield "gigas"
    for piece in bits.members(sum(board.factions) | 1 << THE_GIGAS):
        owner = board.owner(piece)
        if pressure.is_contested(board, piece):
            yield "contested"
        if piece != THE_GIGAS and pressure.in_trinity(board, piece, owner):
            yield "trinity"
        rivals = (seat for seat in range(SEATS) if seat != owner)
        if any(
            pressure.pressure_on(board, piece, each) >= pressure.armor(board, piece)
            for each in rivals
        ):
            yield "mover"
