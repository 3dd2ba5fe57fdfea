"""Trictrac in sentences: what a move did, what to do now, and who won.

Under manual marking nothing here tells the gain before `mark`, or the gift before `claim`.
"""

from collections.abc import Sequence

from tablier.core.language import _, listed, ngettext
from tablier.games.trictrac.rules import geometry, plays
from tablier.games.trictrac.rules.board import TrictracBoard, declared
from tablier.games.trictrac.rules.geometry import CHECKERS, COIN, ENDED, HOLE, OFF, OUTCOMES
from tablier.games.trictrac.text import jans, notation, sheet
from tablier.games.trictrac.text.breakdown import break_down
from tablier.games.trictrac.text.jans import title as title


def describe(board: TrictracBoard, action: int, past: Sequence[TrictracBoard]) -> list[str]:
    closed = sheet.closing(board, action)
    return _move(board, action, past) + (sheet.told(closed) if closed else [])


def _move(board: TrictracBoard, action: int, past: Sequence[TrictracBoard]) -> list[str]:
    if board.phase == geometry.OPEN:
        return _opening(board, action)
    if board.phase == geometry.ROLL:
        return _roll(board, action)
    if board.phase == geometry.MARK:
        return _mark(board, declared(action))
    if board.phase == geometry.CHOOSE:
        return [_choice(board, action)]
    if board.phase == geometry.PLAY:
        return _play(board, action)
    return _claim(board, declared(action), past)


def _opening(board: TrictracBoard, outcome: int) -> list[str]:
    white, black = OUTCOMES[outcome]
    sentence = _("{first} throws {white} and {second} {black}, so {seat} starts.")
    if board.keep_opening:
        sentence = _(
            "{first} throws {white} and {second} {black}, so {seat} starts with those dice."
        )
    seat = title(board.after(outcome).turn)
    return [sentence.format(first=title(0), second=title(1), white=white, black=black, seat=seat)]


def _roll(board: TrictracBoard, outcome: int) -> list[str]:
    high, low = OUTCOMES[outcome]
    roller, rival = title(board.turn), title(1 - board.turn)
    sentence = _("{seat} rolls {high} and {low}.")
    if high == low:
        sentence = _("{seat} rolls a doublet: {high} and {low}.")
    sentences = [sentence.format(seat=roller, high=high, low=low)]
    if board.manual:
        return sentences
    breakdown, after = break_down(board, high, low), board.copy()
    sentences += [jans.explain(item, board.turn) for item in breakdown.received_by(board.turn)]
    sentences += credit(after, board.turn, breakdown.gain)
    if breakdown.gift and not after.halted():
        gifts = breakdown.received_by(1 - board.turn)
        sentences += [jans.explain(item, board.turn) for item in gifts]
        sentence = _("{rival} is owed {points} points once {seat} has played.")
        sentences.append(sentence.format(rival=rival, points=breakdown.gift, seat=roller))
    return sentences


def _items(thrown: TrictracBoard, receiver: int) -> list[str]:
    """Say why the dice on a board give points to one side."""
    items = break_down(thrown, thrown.high, thrown.low).received_by(receiver)
    return [jans.explain(item, thrown.turn) for item in items]


def _mark(board: TrictracBoard, points: int) -> list[str]:
    return [
        declaration(board.turn, points, board.gain),
        *_items(board, board.turn),
        *ecole(board.turn, points, board.gain),
        *credit(board.copy(), board.turn, min(points, board.gain)),
    ]


def _claim(board: TrictracBoard, points: int, past: Sequence[TrictracBoard]) -> list[str]:
    seat, gift, after = board.turn, board.due, board.copy()
    dice_known = past and past[-1].phase == geometry.PLAY
    return [
        declaration(seat, points, gift),
        *(_items(past[-1], seat) if dice_known else []),
        *ecole(seat, points, gift),
        *credit(after, seat, min(points, gift)),
        *credit(after, 1 - seat, abs(points - gift)),
    ]


def declaration(seat: int, points: int, true: int) -> str:
    if points != true:
        sentence = _("{seat} declares {points} points, but the true count is {true}.")
    elif points:
        sentence = _("{seat} declares {points} points, which is right.")
    else:
        sentence = _("{seat} declares no points, which is right.")
    return sentence.format(seat=title(seat), points=points, true=true)


def ecole(seat: int, points: int, true: int) -> list[str]:
    if points == true:
        return []
    sentence = _("École (a marking error): the {count} points that {seat} missed go to {rival}.")
    if points > true:
        sentence = _("École (a marking error): {seat}'s {count} points too many go to {rival}.")
    return [sentence.format(seat=title(seat), rival=title(1 - seat), count=abs(points - true))]


def _choice(board: TrictracBoard, action: int) -> str:
    sentence = _("{seat} holds (tenir): the checkers stay, and the roll is played.")
    if action == geometry.GO and board.go_closes():
        sentence = _("{seat} goes (s'en aller), which closes the marqué.")
    elif action == geometry.GO:
        sentence = _(
            "{seat} goes (s'en aller): all checkers return to the talons, the points are "
            "cleared, and {seat} rolls again."
        )
    return sentence.format(seat=title(board.turn))


def played(board: TrictracBoard, action: int) -> list[str]:
    """Say what a play does with the checkers."""
    seat, parts = board.turn, notation.unpack(board.parts(action))
    ends = [end for _start, end in parts]
    notes = []
    if board.parts(action) == plays.puissance(board.high, board.low):
        notes.append(
            _(
                "{seat} takes the coin par puissance (by power): a roll that reaches the empty "
                "opposing coin may take one's own."
            )
        )
    elif COIN in ends and not board.count(seat, COIN):
        notes.append(_("{seat} takes the coin."))
    if board.count(seat, OFF) + ends.count(OFF) == CHECKERS:
        notes.append(_("All checkers return to the talons, the points stay, and {seat} rolls."))
    return [*_movements(seat, parts), *(note.format(seat=title(seat)) for note in notes)]


def _play(board: TrictracBoard, action: int) -> list[str]:
    seat, sentences = board.turn, played(board, action)
    owed = board.due if board.manual else board.gift
    if owed:
        sentence = _("{rival} collects the {points} points that this roll gave away.")
        if board.manual:
            sentence = _("{rival} is paid the école of {points} points, with no need to claim it.")
        sentences.append(sentence.format(rival=title(1 - seat), points=owed))
    return sentences + credit(board.copy(), 1 - seat, owed)


def _movements(seat: int, parts: list[notation.Part]) -> list[str]:
    name = title(seat)
    if not parts:
        return [_("{seat} cannot move.").format(seat=name)]
    if len(parts) == 2 and OFF not in (parts[0][1], parts[1][1]):
        (start, end), (other, other_end) = parts
        sentence = _("{seat} moves from {start} to {end}, and from {other} to {other_end}.")
        if parts[0] == parts[1]:
            sentence = _("{seat} moves two checkers from {start} to {end}.")
        return [sentence.format(seat=name, start=start, end=end, other=other, other_end=other_end)]
    moves, leaves = _("{seat} moves from {start} to {end}."), _("{seat} bears off from {start}.")
    return [
        (leaves if end == OFF else moves).format(seat=name, start=start, end=end)
        for start, end in parts
    ]


def credit(board: TrictracBoard, seat: int, points: int) -> list[str]:
    """Credit points on a scratch board, and say what becomes of them."""
    if not points or board.halted():
        return []
    before, rival = board.copy(), 1 - seat
    won_hole = board.credit(seat, points)
    holes = board.holes[seat] - before.holes[seat]
    if board.phase == ENDED:
        sentences = [_("That takes {seat} to the last hole.")]
    elif board.halted():
        sentences = [_("That takes {seat} to {goal} holes, which closes the marqué at once.")]
    elif won_hole:
        sentences = _holes_won(before, board, seat, points)
    elif not board.bredouille[seat]:
        sentences = [_("{seat} has {points} of the 12 points for a hole.")]
    elif before.bredouille[seat]:
        sentences = [_("{seat} has {points} of the 12 points for a hole, still in bredouille.")]
    else:
        sentences = [
            _(
                "{seat} has {points} of the 12 points for a hole, in bredouille: it counts double "
                "unless {rival} scores first."
            )
        ]
    if before.bredouille[rival] and not won_hole:
        sentences.append(_("{rival} loses the bredouille."))
    blanks = {
        "seat": title(seat),
        "rival": title(rival),
        "points": board.points[seat],
        "count": holes,
        "holes": board.holes[seat],
        "goal": board.goal,
        "lost": before.points[rival],
    }
    return [sentence.format(**blanks) for sentence in sentences]


def _holes_won(before: TrictracBoard, after: TrictracBoard, seat: int, points: int) -> list[str]:
    """Return sentences with the blanks that `_credit` fills."""
    count = after.holes[seat] - before.holes[seat]
    sentences = [
        ngettext(
            "{seat} wins {count} hole, and has {holes} of {goal}.",
            "{seat} wins {count} holes, and has {holes} of {goal}.",
            count,
        )
    ]
    if after.ecrire:
        sentences[0] = ngettext(
            "{seat} wins {count} hole, and has {holes}.",
            "{seat} wins {count} holes, and has {holes}.",
            count,
        )
    if before.pavillon[1 - seat]:
        sentences.append(_("{rival} loses the pavillon."))
    if after.pavillon[seat] and not before.pavillon[seat]:
        sentences.append(_("{seat} takes the pavillon."))
    if count > (before.points[seat] + points) // HOLE:
        sentences.append(_("Twelve points in a row are a bredouille, and count as two holes."))
    if after.points[seat]:
        sentences.append(_("{seat} has {points} points left over, in bredouille."))
    if before.points[1 - seat]:
        sentences.append(_("{rival}'s {lost} points are wiped out."))
    return sentences


def prompt(board: TrictracBoard) -> str:
    if board.phase == geometry.CHOOSE:
        return " ".join([_("You have won a hole. Type hold or go."), *hold_or_go(board)])
    if board.phase == geometry.MARK:
        sentence = _("Count what {high} and {low} score for you, and declare it, as in mark:0.")
    elif board.phase == geometry.CLAIM:
        sentence = _(
            "Any école has been paid. Count only {gifts} in {rival}'s roll, on the board as it "
            "was before the play, and declare that, as in mark:0."
        )
    elif board.rank < geometry.DIE_SPENT:
        sentence = _("You cannot play either die. Type {move}.")
    elif board.rank < 2 * geometry.DIE_SPENT:
        sentence = _("You can play only one die. Say where a checker starts and ends: {move}.")
    else:
        sentence = _("Play {high} and {low}. Say where each checker starts and ends, as in {move}.")
    move = notation.token(board, board.actions()[-1])
    blanks = {"high": board.high, "low": board.low, "gifts": claimable(board)}
    return sentence.format(rival=title(1 - board.turn), move=move, **blanks)


def claimable(board: TrictracBoard) -> str:
    """Return all that a roll can give away under these options."""
    kinds = [_("blots hit falsely"), _("unplayed dice")]
    return listed(kinds + [_("contre-jans")] * board.contre + ["Margot"] * board.margot)


def going(board: TrictracBoard) -> str:
    """Say in a few words what going does in the partie à écrire."""
    won = -board.payment() if board.turn else board.payment()
    if not board.go_closes():
        return _("Go: a new setting, and you roll again.")
    if not won:
        return _("Go: a refait, and nothing is paid.")
    sentence = _("Go: you win {count} jetons.") if won > 0 else _("Go: you pay {count} jetons.")
    return sentence.format(count=abs(won))


def pavillon_warning(board: TrictracBoard) -> list[str]:
    """Warn if what holding is known to pay would cost the roller the pavillon."""
    paid = board.copy()
    paid.credit(1 - board.turn, board.due if board.manual else board.gift)
    lost = board.pavillon[board.turn] and not paid.pavillon[board.turn]
    return [_("Holding costs you the pavillon.")] if lost else []


def hold_or_go(board: TrictracBoard) -> list[str]:
    """Say what each choice keeps and what it pays."""
    points = board.points[board.turn]
    if points:
        sentences = [
            _("Hold: keep your {points} points and the position, and play {high} and {low}."),
            _("Go: give up those points, restart both sides from the talons, and roll again."),
        ]
    else:
        sentences = [
            _("Hold: keep the position, and play {high} and {low}."),
            _("Go: restart both sides from the talons, and roll again."),
        ]
    if board.manual:
        if board.due:
            sentences.append(_("Holding pays {rival} your école of {due} points; going does not."))
        sentences.append(_("Only if you hold can {rival} claim points from this roll."))
    elif board.gift:
        sentences.append(_("Holding pays {rival} {gift} points; going pays nothing."))
    rival = title(1 - board.turn)
    blanks = {"high": board.high, "low": board.low, "due": board.due, "gift": board.gift}
    hold, *rest = (sentence.format(points=points, rival=rival, **blanks) for sentence in sentences)
    if board.go_closes():
        rest[:1] = [going(board), sheet.outcome(board)]
    return [hold, *rest, *pavillon_warning(board)]


def verdict(board: TrictracBoard) -> str:
    if board.ecrire:
        return sheet.verdict(board)
    return ngettext(
        "{seat} wins the match by {count} hole to {other}.",
        "{seat} wins the match by {count} holes to {other}.",
        board.goal,
    ).format(seat=title(board.turn), count=board.goal, other=board.holes[1 - board.turn])
