"""Trictrac's position text: `WHITE BLACK WHITE-SCORE BLACK-SCORE TURN PHASE DICE ROLLS DUE`.

The partie à écrire adds `SHEET LEADER REFAITS`, and the jan de rencontre then adds `FIRST`.
"""

import re

from tablier.core import bits
from tablier.core.errors import InvalidPosition, require
from tablier.core.inputs import NUMBER, read_number
from tablier.core.language import _
from tablier.games.trictrac.rules import checkers, marques
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    AWAITED,
    CHECKERS,
    CHOOSE,
    CLAIM,
    COIN,
    ENDED,
    HOLE,
    LIMIT_HOLES,
    MARK,
    MOST_MARKED,
    MOST_REFAITS,
    NOBODY,
    OFF,
    OPEN,
    OPPOSING_COIN,
    OUTSIDE,
    PAST,
    PLAY,
    TALON,
)
from tablier.games.trictrac.text.notation import POINT, ROLLS

PHASES = ("open", "roll", "mark", "choose", "play", "claim", "over")
STACK = rf"{POINT}:[1-9][0-9]?"
SCORE = re.compile(rf"({NUMBER}):({NUMBER})(b?)(p?)")
ACCOUNT = rf"(?!-0)(-?(?:{NUMBER})):({NUMBER})"
DEAREST = marques.price(LIMIT_HOLES, 0, True, MOST_REFAITS)
FIRSTS = {"?": AWAITED, **{token: number for number, token in enumerate(ROLLS)}, "-": PAST}


def write(board: TrictracBoard) -> str:
    sides = [
        ",".join(f"{point}:{board.count(seat, point)}" for point in bits.members(held))
        for seat, held in enumerate(board.held)
    ]
    scores = [
        f"{holes}:{points}{'b' * flag}{'p' * pavillon}"
        for holes, points, flag, pavillon in zip(
            board.holes, board.points, board.bredouille, board.pavillon, strict=True
        )
    ]
    turn = str(board.turn) if board.has_turn() else "-"
    dice = f"{board.high}{board.low}" if board.high else "-"
    rolls = "".join(map(str, board.rolls))
    fields = [*sides, *scores, turn, PHASES[board.phase], dice, rolls, str(board.due)]
    if board.ecrire:
        sheet = f"{board.balance}:{board.lost[0]},{-board.balance}:{board.lost[1]}"
        fields += [sheet, "-" if board.leader == NOBODY else str(board.leader), str(board.refaits)]
    if board.rencontre:
        fields.append([*FIRSTS][board.first - AWAITED])
    return " ".join(fields)


def read(position: str, board: TrictracBoard) -> TrictracBoard:
    """Set up an opening board from the text and return it, or raise InvalidPosition."""
    start, fields = write(board), position.split(" ")
    sentence = _(
        "A position has nine fields: two sides, two scores, turn, phase, dice, rolls, due."
    )
    if board.ecrire or board.rencontre:
        sentence = _("Under these options a position has {count} fields, as in {start}.")
    count = len(start.split(" "))
    require(len(fields) == count, sentence.format(count=count, start=start))
    turn, phase, dice, rolls, due = fields[4:9]
    require(phase in PHASES, _("The phase is one of: {phases}.").format(phases=", ".join(PHASES)))
    if phase == PHASES[OPEN]:
        sentence = _("The only position in the phase open is {start}.")
        require(position == start, sentence.format(start=start))
        return board
    if board.ecrire:
        _read_sheet(fields[9], board, over=phase == PHASES[ENDED])
        if phase == PHASES[ENDED]:
            board.settle()
            sentence = _("With this sheet, the only position in the phase over is {end}.")
            require(position == write(board), sentence.format(end=write(board)))
            return board
        _read_marque(fields[10], fields[11], board)
    if board.rencontre:
        _read_first(fields[-1], board, over=phase == PHASES[ENDED])
    for seat in range(2):
        _read_side(fields[seat], seat, board)
    _check_checkers(board)
    _read_scores(fields[2:4], board)
    require(re.fullmatch("[0-3]{2}", rolls), _("The roll counts are two digits from 0 to 3."))
    board.rolls = [int(count) for count in rolls]
    require(turn in ("0", "1"), _("The turn is 0 for White or 1 for Black."))
    board.enter(PHASES.index(phase), int(turn))
    _check_phase(board)
    _read_dice(dice, board)
    _read_due(due, board)
    return board


def _read_sheet(text: str, board: TrictracBoard, *, over: bool) -> None:
    found = re.fullmatch(f"{ACCOUNT},{ACCOUNT}", text)
    if found is None:
        raise InvalidPosition(_("Write the sheet as balance:lost for each side: 16:0,-16:1."))
    balance, lost, other_balance, other_lost = map(int, found.groups())
    require(balance + other_balance == 0, _("The two balances add up to 0."))
    sentence = _("The marqués lost add up to {count} in the phase over, and to fewer before.")
    played, count = lost + other_lost, 2 * board.quota
    require(played == count if over else played < count, sentence.format(count=count))
    require(
        -DEAREST * lost <= balance <= DEAREST * other_lost,
        _("A side has paid at most {most} jetons for each marqué lost.").format(most=DEAREST),
    )
    board.balance, board.lost = balance, [lost, other_lost]


def _read_marque(leader: str, refaits: str, board: TrictracBoard) -> None:
    require(leader in ("0", "1"), _("The leader is 0 for White or 1 for Black."))
    require(re.fullmatch(f"[0-{MOST_REFAITS}]", refaits), _("The refaits run from 0 to 3."))
    board.leader, board.refaits = int(leader), int(refaits)


def _read_first(text: str, board: TrictracBoard, *, over: bool) -> None:
    require(text in FIRSTS, _("The first roll is ?, a roll such as 65, or -."))
    require(text == "-" or not over, _("When the match is over, the first roll is -."))
    board.first = FIRSTS[text]


def _read_side(text: str, seat: int, board: TrictracBoard) -> None:
    require(
        re.fullmatch(f"{STACK}(?:,{STACK})*", text),
        _("Write a side's checkers as point:count on points 1 to 24, as in 1:13,12:2."),
    )
    stacks = [[int(number) for number in stack.split(":")] for stack in text.split(",")]
    points, total = [point for point, _count in stacks], sum(count for _point, count in stacks)
    require(points == sorted(set(points)), _("Give each point once, in rising order."))
    require(total <= CHECKERS, _("A side has at most 15 checkers."))
    checkers.put(board, seat, TALON, 0)
    for point, count in [*stacks, [OFF, CHECKERS - total]]:
        checkers.put(board, seat, point, count)
    checkers.guard(board, seat)


def _check_checkers(board: TrictracBoard) -> None:
    for seat, held in enumerate(board.held):
        require(
            not (board.count(seat, OFF) and held & OUTSIDE),
            _("A side has all 15 checkers until they are all on its points 19 to 24."),
        )
        require(board.count(seat, COIN) != 1, _("A coin never holds exactly one checker."))
        require(not board.count(seat, OPPOSING_COIN), _("No checker stays on the opposing coin."))
        require(not held & board.opposed[seat], _("The two sides never share a point."))
        require(
            not held & board.barred[seat],
            _("No checker stays in a jan that the opponent can still fill."),
        )


def _read_scores(texts: list[str], board: TrictracBoard) -> None:
    scores = [score for text in texts if (score := SCORE.fullmatch(text))]
    require(len(scores) == 2, _("Write a score as holes:points, with b for bredouille: 3:4b."))
    holes, points = ([int(score[group]) for score in scores] for group in (1, 2))
    flags = [bool(score[3]) for score in scores]
    most = board.goal - 1 if board.ecrire else board.goal
    require(max(holes) <= most, _("Holes run from 0 to {most}.").format(most=most))
    require(all(p in range(0, HOLE, 2) for p in points), _("Points are even, from 0 to 10."))
    require(not all(flags), _("Only one side can be in bredouille."))
    for seat in range(2):
        require(points[seat] or not flags[seat], _("A side with no points is not in bredouille."))
        require(
            flags[seat] or points[1 - seat] or not points[seat],
            _("A side that alone has points is in bredouille: add b to its score."),
        )
    board.holes, board.points, board.bredouille = holes, points, flags
    board.pavillon = [bool(score[4]) for score in scores]
    _check_pavillon(board)


def _check_pavillon(board: TrictracBoard) -> None:
    holes, pavillon = board.holes, board.pavillon
    require(board.ecrire or not any(pavillon), _("The pavillon needs the option partie=ecrire."))
    require(not all(pavillon), _("Only one side can have the pavillon."))
    for seat in range(2):
        require(holes[seat] or not pavillon[seat], _("A side with no holes has no pavillon."))
        require(
            pavillon[seat] or holes[1 - seat] or not holes[seat] or not board.ecrire,
            _("A side that alone has holes has the pavillon: add p to its score."),
        )


def _check_phase(board: TrictracBoard) -> None:
    winners = [seat for seat, holes in enumerate(board.holes) if holes == board.goal]
    if board.phase == ENDED:
        sentence = _("When the match is over, the side in turn, and no other, has all the holes.")
        require(winners == [board.turn], sentence)
    else:
        require(not winners, _("A side has all the holes, so the phase is over."))
    require(
        board.manual or board.phase not in (MARK, CLAIM),
        _("The phases mark and claim need the option marking=manual."),
    )


def _read_dice(text: str, board: TrictracBoard) -> None:
    if board.phase in (MARK, CHOOSE, PLAY):
        require(text in ROLLS, _("Give the dice with the higher first, as in 65."))
        board.throw(*ROLLS[text])
    else:
        require(text == "-", _("The dice are - except in the phases mark, choose and play."))


def _read_due(text: str, board: TrictracBoard) -> None:
    due = read_number(text)
    if due is None or due not in range(0, MOST_MARKED + 1, 2):
        raise InvalidPosition(_("The points due are even, from 0 to 84."))
    require(
        not due or (board.manual and board.phase in (CHOOSE, PLAY, CLAIM)),
        _("Points are due only with marking=manual, in the phases choose, play and claim."),
    )
    board.due = due
