"""Tricala for the coach: its rules one by one, and what a turn takes or threatens."""

import math
from collections.abc import Iterator
from typing import ClassVar

from tablier.core.drawing.known import Known
from tablier.core.language import N_, _
from tablier.core.tutor import HeadStart, Mood, Remark, Turn, Tutor
from tablier.games.tricala.drawing import stills
from tablier.games.tricala.drawing.layout import choice_spot
from tablier.games.tricala.rules import geometry
from tablier.games.tricala.rules.board import Triangle, size, sole_colour, stones_of
from tablier.games.tricala.rules.geometry import (
    CORNER_PITS,
    DIRECTIONS,
    DROP,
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
from tablier.games.tricala.rules.steps import beats

DROPS = (N_("drop red"), N_("drop silver"), N_("drop teal"))
NUMBERS = {
    2: N_("two"),
    3: N_("three"),
    4: N_("four"),
    5: N_("five"),
    6: N_("six"),
    7: N_("seven"),
    8: N_("eight"),
    9: N_("nine"),
}
# By mood. A capture always takes two stones or more.
TAKES = (
    N_("It takes {count} stones at {pit}."),
    N_("It threatens to take {count} stones at {pit}."),
    N_("{seat} then takes {count} stones at {pit}."),
    N_("{seat} threatens to take {count} stones at {pit}."),
)
TAKES_AND_WINS = (
    N_("It takes {count} stones at {pit}, and wins."),
    N_("It threatens to win by taking {count} stones at {pit}."),
    N_("{seat} then takes {count} stones at {pit}, and wins."),
    N_("{seat} threatens to win by taking {count} stones at {pit}."),
)
WINS_BY_CORNERS = (
    N_("It wins by corners."),
    N_("It threatens to win by corners, sowing from {pit}."),
    N_("{seat} then sows from {pit}, and wins by corners."),
    N_("{seat} threatens to win by corners, sowing from {pit}."),
)
STAGES = {PLACE: "set-up", LIFT: "sow", TURN: "edge", DROP: "colours"}
THOUGHTS = {PLACE: 0.3, LIFT: 0.9, TURN: 0.12, DROP: 0.12}  # so that a hint can give a whole turn


class TricalaTutor(Tutor[Triangle]):
    pace = 3_000_000
    # In reviews of eight games, `master` never lost 0.2 by a move, and `novice` lost 0.45 or more
    # seven times: games are short, and once one is lost there is nothing more to lose.
    blunder = 0.4
    rule_headings: ClassVar = {
        "Setting up": "set-up",
        "Sowing": "sow edge colours",
        "The last stone": "capture re-sow",
        "Winning": "goal corner few tie",
        "Our rulings": "out last-colour goals-first quiet",
        "An even start": "handicap swap",
    }
    rules: ClassVar = {
        "goal": N_(
            "You win by filling your bowl with captured stones, up to the number shown under it,"
            " or by controlling all three corners."
        ),
        "set-up": N_(
            "First, take turns to place three stones, in any pits but the corners. Nothing is"
            " captured until all are placed."
        ),
        "sow": N_(
            "Lift a pit that holds a stone of yours, and sow its stones one by one in a straight"
            " line. If the last falls on a rival's stone, you capture that pit."
        ),
        "handicap": N_(
            "Red sows first, so Red has given Silver some stones. They count as captured, and as"
            " the first that Red places."
        ),
        "swap": N_(
            "After Red's first turn, Silver may swap sides instead of sowing, and take over Red's"
            " stones and pile. So a first turn that is too good is a gift."
        ),
        "edge": N_(
            "A sowing that runs into the edge turns, any way but back. It goes round a corner by"
            " itself."
        ),
        "colours": N_(
            "You choose the order in which colours fall. A rival's stone, dropped last, captures"
            " any pit that is not empty, even one of your own."
        ),
        "capture": N_(
            "A capture takes the whole pit, with the stone that fell last. Every colour counts"
            " toward the win."
        ),
        "re-sow": N_(
            "If the last stone is the mover's, and falls among the mover's stones only, that pit"
            " is lifted and sown on in the same direction."
        ),
        "corner": N_("A player controls a corner by having more than half of the stones in it."),
        "few": N_(
            "A player with two stones left needs only two corners, and with one stone only one."
            " So a capture can hand a rival the win."
        ),
        "out": N_("A player with no stones left is skipped, and the others play on."),
        "last-colour": N_("If nobody has reached a goal, the last colour on the board wins."),
        "goals-first": N_(
            "The two goals come first: a full bowl wins, even for a player with no stones left on"
            " the board."
        ),
        "quiet": N_("If turns go on without a capture up to the limit shown, the game is drawn."),
        "tie": N_("When several players reach a goal in one turn, a tie-break decides."),
    }

    def head_start(self) -> HeadStart | None:
        return HeadStart(1, {"handicap": 3}) if self.game.seats == 2 else None

    def arising(self, known: Known[Triangle]) -> Iterator[str]:
        board = known.board
        yield from ("goal",) if board.player >= 0 else _ending(board)
        if board.player >= 0 and (board.stage in (PLACE, LIFT) or known.legal):
            yield STAGES[board.stage]
        if board.stage == PLACE:
            if board.piles[1]:
                yield "handicap"
            return
        if board.swap_open:
            yield "swap"
        if known.previous and known.last_action is not None:
            deeds = {beat.deed for beat in beats(known.previous.board, known.last_action)}
            if "resow" in deeds:
                yield "re-sow"
            if "capture" in deeds:
                yield "capture"
        if board.player < 0:
            return
        if any(board.pits[corner] for corner in CORNER_PITS):
            yield "corner"
        left = [stones_of(board.in_play, seat) for seat in range(board.seats)]
        # With three stones left, the next capture may already lower the number of corners.
        if any(0 < count <= len(CORNER_PITS) for count in left):
            yield "few"
        if 0 in left:
            yield "out"
        if stills.is_quiet(board):
            yield "quiet"

    def thought(self, board: Triangle) -> float:
        return THOUGHTS[board.stage]

    def name(self, board: Triangle, action: int) -> str:
        if action == SWAP:
            return _("swap sides")
        if board.stage == PLACE:
            return _("a stone in {pit}").format(pit=NAMES[action])
        if board.stage == DROP:
            return _(DROPS[action - FIRST_COLOUR])
        words = _("sow {start} toward {pit}") if board.stage == LIFT else _("turn toward {pit}")
        return words.format(start=NAMES[_start(action)], pit=NAMES[TARGET[action - FIRST_STEP]])

    def nudge(self, board: Triangle, action: int) -> Remark:
        if action == SWAP:
            return Remark(_("Think of whose side you would rather have."))
        if board.stage == PLACE:
            row = NAMES[action][0]
            pits = tuple(NAMES[pit] for pit in board.actions() if NAMES[pit][0] == row)
            return Remark(_("Think of a pit in row {row}.").format(row=row), pits)
        if board.stage == LIFT:
            pit = NAMES[_start(action)]
            return Remark(_("Think of sowing from {pit}.").format(pit=pit), (pit,))
        if board.stage == TURN:
            ways = tuple(NAMES[TARGET[way - FIRST_STEP]] for way in board.actions())
            return Remark(_("Count where your last stone would fall, each way."), ways)
        spots = (choice_spot(TARGET[board.step], each - FIRST_COLOUR) for each in board.actions())
        return Remark(_("Think of which colour should fall last."), tuple(spots))

    def worth(self, turn: Turn[Triangle], victim: int | None) -> float:
        if turn.wins:
            return math.inf
        taken = _taken(turn)
        if turn.boards[-1].player < 0 or (victim is not None and not stones_of(taken, victim)):
            return 0
        return size(taken)

    def tell(self, turn: Turn[Triangle], mood: Mood) -> Remark:
        seat, count = self.game.seat_title(turn.seat), size(_taken(turn))
        if turn.boards[0].stage == PLACE or SWAP in turn.actions:
            return super().tell(turn, mood)
        first = turn.boards[0]
        start = NAMES[_start(turn.actions[0]) if first.stage == LIFT else TARGET[first.step]]
        if turn.wins and turn.boards[-1].ending == geometry.CORNERS:
            held = [NAMES[pit] for pit in CORNER_PITS if turn.boards[-1].controls(turn.seat, pit)]
            return Remark(_(WINS_BY_CORNERS[mood]).format(seat=seat, pit=start), (start, *held))
        if not count:
            return super().tell(turn, mood)
        pit = NAMES[[*beats(turn.boards[-2], turn.actions[-1])][-1].pit]
        sentence = _((TAKES_AND_WINS if turn.wins else TAKES)[mood])
        return Remark(sentence.format(seat=seat, count=_number(count), pit=pit), (start, pit))

    def handed(self, board: Triangle, seat: int) -> Triangle | None:
        """In the set-up, only the first seat has a turn to foresee, once its stones are down."""
        if board.hand or not board.holding[seat]:
            return None
        placed = board.placed(seat) == board.stones and all(
            board.holding[other] for other in range(board.seats)
        )
        if board.stage == PLACE and (seat or not placed):
            return None
        board = board.copy()
        board.player, board.stage, board.swap_open = seat, LIFT, False
        return board

    def merit(self, turn: Turn[Triangle]) -> Remark | None:
        before, after, seat = turn.boards[0], turn.boards[-1], turn.seat
        if before.stage == PLACE:
            return next(filter(None, (_placed(after, seat, pit) for pit in turn.actions)), None)
        if SWAP in turn.actions:
            return Remark(_("It takes over Red's stones and pile."))
        if after.hand or after.player < 0:
            return None
        for corner in CORNER_PITS:
            if after.controls(seat, corner) and not before.controls(seat, corner):
                sentence = _("It takes control of the corner {pit}: that makes {held} of {needed}.")
                held, needed = after.corners_held(seat), after.corners_needed(seat)
                text = sentence.format(pit=NAMES[corner], held=held, needed=needed)
                return Remark(text, (NAMES[corner],))
        if after.player != seat and not _can_capture(after):
            rival = self.game.seat_title(after.player)
            return Remark(_("It leaves {seat} nothing to capture.").format(seat=rival))
        return None

    def fault(self, board: Triangle, played: int, best: int) -> Remark | None:
        if board.stage == PLACE:
            count = size(board.pits[played]) + 1
            if count < 3 or board.pits[best]:
                return None
            sentence = _("It heaps {count} stones in {pit}, where one capture would take them all.")
            pit = NAMES[played]
            return Remark(sentence.format(count=_number(count), pit=pit), (pit,))
        if best == SWAP:
            return Remark(_("It passes up the swap, though Red's side is the better."))
        start, after = _start(played), board.after(played)
        if board.stage != LIFT or start not in CORNER_PITS or start == _start(best):
            return None
        if after.player < 0 or after.pits[start] or not board.controls(board.player, start):
            return None
        return Remark(_("It empties the corner {pit}.").format(pit=NAMES[start]), (NAMES[start],))


def _ending(board: Triangle) -> Iterator[str]:
    """Yield the rules by which the game ended."""
    if board.ending == geometry.LAST_COLOUR:
        yield "last-colour"
    elif board.ending == geometry.QUIET_LIMIT:
        yield "quiet"
    elif board.ending in (geometry.TIE, geometry.TIE_BREAK):
        yield "tie"
    elif not stones_of(board.in_play, winner := board.winners.bit_length() - 1):
        yield "goals-first"
    else:
        yield "goal"
        if board.ending == geometry.CORNERS:
            yield "corner" if board.corners_needed(winner) == len(CORNER_PITS) else "few"


def _start(action: int) -> int:
    return (action - FIRST_STEP) // DIRECTIONS


def _number(count: int) -> str:
    return _(NUMBERS[count]) if count in NUMBERS else str(count)


def _taken(turn: Turn[Triangle]) -> int:
    """Return the heap that a turn captures."""
    before, after = turn.boards[0], turn.boards[-1]
    return 0 if before.stage == PLACE or SWAP in turn.actions else before.in_play - after.in_play


def _can_capture(board: Triangle) -> bool:
    """Return whether any way to finish the mover's turn captures."""
    ends = (board.after(action) for action in board.actions() if action != SWAP)
    return any(_can_capture(end) if end.hand else end.in_play < board.in_play for end in ends)


def _placed(board: Triangle, seat: int, pit: int) -> Remark | None:
    """Say what a stone that has been placed does to its pit, or else to a neighbour."""
    heap, name = board.pits[pit], NAMES[pit]
    if sole_colour(heap) != seat:
        sentence = _("The stone in {pit} changes a rival's count, and lets you sow that pit too.")
        return Remark(sentence.format(pit=name), (name,))
    near = [TARGET[step] for step in steps_from(pit) if board.pits[TARGET[step]]]
    if size(heap) > 1 or not near:
        return None
    prey = [each for each in near if sole_colour(board.pits[each]) != seat]
    other = NAMES[max(prey or near, key=lambda each: size(board.pits[each]))]
    sentence = _("A lone stone in {pit} can step into {other} and sow on from there.")
    if prey:
        sentence = _("A lone stone in {pit} is one step from a capture at {other}.")
    return Remark(sentence.format(pit=name, other=other), (name, other))
