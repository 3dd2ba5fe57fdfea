"""Trictrac for the coach: its rules one by one, its moves in words, and holding and marking."""

from collections.abc import Iterator
from typing import ClassVar

from tablier.core.drawing.known import Known
from tablier.core.language import N_, _, listed
from tablier.core.tutor import Drill, Remark, Turn, Tutor
from tablier.games.trictrac.drawing import rolls
from tablier.games.trictrac.rules import geometry, plays
from tablier.games.trictrac.rules.board import TrictracBoard, declared
from tablier.games.trictrac.rules.geometry import (
    CHOOSE,
    CLAIM,
    COIN,
    GO,
    HOLD,
    MARK,
    OFF,
    OPEN,
    OUTCOMES,
    OUTSIDE,
    PLAY,
    RETURN_JAN,
    ROLL,
)
from tablier.games.trictrac.teaching import drill, reasons
from tablier.games.trictrac.teaching.reasons import spots, tokens
from tablier.games.trictrac.teaching.roll_odds import PointSource, Prospects, throws, true_mark
from tablier.games.trictrac.text import notation, sheet, words

THREATS = {
    geometry.COIN_HIT: N_("{rival} can hit your empty coin with {count} of the 36 rolls."),
    geometry.FILL: N_("{rival} can fill a jan with {count} of the 36 rolls."),
    geometry.CONSERVE: N_("{rival} can conserve a full jan with {count} of the 36 rolls."),
    geometry.EXIT: N_("{rival} can finish bearing off with {count} of the 36 rolls."),
}


class TrictracTutor(Tutor[TrictracBoard]):
    pace = 400_000
    # In three 12-hole matches, `novice` lost this much 16 times in 55 choices, and `master` never.
    blunder = 0.03
    drill_title = N_("Count this roll")
    # Each item of a breakdown has the rule of its own code.
    rule_headings: ClassVar = {
        "Moving": "moving doublet forbidden return",
        "The coin": "own-coin puissance",
        "Scoring": "aim",
        "Hits": "hit false-hit",
        "Hitting the coin": "coin",
        "Filling and conserving": "fill conserve",
        "Helpless dice": "helpless",
        "Three opening bonuses": "six-tables two-tables mezeas contre",
        "Holes and bredouille": "bredouille hole hold-or-go",
        "Bearing off": "bearing-off exit",
        "A marqué": "jetons marque pavillon refait",
        "The settlement": "settlement",
        "The old jans": "rencontre pile margot",
        "Marking by hand": "mark claim ecole",
    }
    rules: ClassVar = {
        "aim": N_(
            "Trictrac is no race, and nothing is captured. Each roll scores for what it could"
            " do: 12 points win a hole, and holes win the match."
        ),
        "moving": N_(
            "Move a checker for each die, or one checker with both, from 1 towards 24. It may"
            " never land on an opposing checker."
        ),
        "doublet": N_(
            "Two equal dice, a doublet, are two steps and not four. Each hit or jan scores 2"
            " more with one."
        ),
        "own-coin": N_(
            "Your 12 is your coin, or corner. It is taken and left two checkers at a time, and"
            " you never stay on the opposing one, 13."
        ),
        "puissance": N_(
            "While both coins are empty, a roll that would bring two checkers to the opposing"
            " coin may take your own instead: par puissance."
        ),
        "forbidden": N_(
            "Each quarter of the board is a jan. You may not stop in a shaded one: your"
            " opponent could still fill it, with two checkers on each point."
        ),
        "hit": N_(
            "A roll that could reach a lone opposing checker hits it, and nothing moves. Each"
            " way (one die, the other, or both) scores 2 on 7 to 18, and 4 elsewhere."
        ),
        "false-hit": N_(
            "A hit with both dice needs a point to rest on. If two opposing checkers close each"
            " one, the hit is false and scores for the other side."
        ),
        "coin": N_(
            "A side that holds its coin scores 4 when two other checkers could reach the empty"
            " opposing coin, one with each die."
        ),
        "fill": N_(
            "A jan is full with two checkers on each of its six points. Filling it scores 4 for"
            " each way, and whoever can fill must."
        ),
        "conserve": N_("Each roll that can leave a full jan full scores 4, and must be played so."),
        "helpless": N_(
            "Both dice must be played if they can be, or else the higher. Each die that cannot"
            " be played gives the other side 2 points."
        ),
        "six-tables": N_(
            "A third roll that could leave one checker on each point from 2 to 7 scores 4. It"
            " need not be played so."
        ),
        "two-tables": N_(
            "With only two checkers out, a roll that could put one on each empty coin scores 4."
        ),
        "mezeas": N_(
            "When a side's only two checkers out hold its coin, a roll with a 1 scores 4."
        ),
        "contre": N_(
            "With only two checkers out, a roll that would score by reaching the opposing coin"
            " pays the opponent instead, if that coin is held."
        ),
        "bredouille": N_(
            "Twelve points in a row, with none for the other side in between, are a bredouille:"
            " they win two holes instead of one."
        ),
        "hole": N_(
            "Twelve points win a hole, and wipe out the other side's points. Any left over"
            " count towards the next."
        ),
        "hold-or-go": N_(
            "Whoever wins a hole with their own roll may hold and play on, or go: both sides"
            " start afresh with no points. Go when your position is the worse one."
        ),
        "return": N_(
            "Once your opponent can no longer fill 19 to 24, you may stop there. It is your jan"
            " de retour, and you can fill it like the others."
        ),
        "bearing-off": N_(
            "With all your checkers on 19 to 24, a die may carry one off the board. A die that"
            " is too large takes only your rearmost checker."
        ),
        "exit": N_(
            "The first side to bear off every checker scores 4 and rolls again. All checkers"
            " return to their start, and the points stay."
        ),
        "mark": N_(
            "Count your own roll, and mark it before you touch a checker. If it scores nothing,"
            " mark 0."
        ),
        "claim": N_(
            "After each opposing play, claim what that roll gave you, for false hits and dice"
            " that could not be played. Often it is 0. An école is paid without a claim."
        ),
        "ecole": N_(
            "A wrong count is an école: the points that were missed, or marked too many, go to"
            " the other side. It is paid by itself, so never claim it."
        ),
        "rencontre": N_("The second roll of the match scores 4 if it is the same as the first."),
        "pile": N_(
            "A roll that forces all fifteen checkers onto the coin scores 4. So does each roll"
            " with which none can leave it."
        ),
        "margot": N_(
            "A roll that could reach an empty point between two lone opposing checkers gives the"
            " other side 2 for each way."
        ),
        "jetons": N_(
            "Each roll scores for what it could do, and 12 points win a hole. À écrire, holes win"
            " marqués, which are paid in jetons, and jetons win the match."
        ),
        "marque": N_(
            "Once either side has six holes, going closes the marqué. The side with more holes is"
            " paid the difference in jetons, and 2 more as consolation."
        ),
        "pavillon": N_(
            "A side whose holes all came in one unbroken run has the pavillon. If it wins the"
            " marqué so, its holes count double, or fourfold from twelve."
        ),
        "refait": N_(
            "Going at equal holes is a refait: the marqué is played again, with 2 more as"
            " consolation."
        ),
        "settlement": N_(
            "After the last marqué the higher total wins. Losing more marqués than your quota"
            " costs 28 jetons for the first, and 8 for each other."
        ),
    }

    def arising(self, known: Known[TrictracBoard]) -> Iterator[str]:
        board = known.board
        yield "jetons" if board.ecrire else "aim"
        if roll := next(rolls.latest(known), None):
            # These hold only what has been marked or claimed, so no tip counts for a player.
            for item in (*roll.gains, *roll.gifts):
                yield "contre" if item.jan.startswith("contre") else item.jan.removesuffix("-kept")
            if PLAY in roll.moves and _par_puissance(*roll.moves[PLAY]):
                yield "puissance"
            marks = [roll.moves[phase] for phase in (MARK, CLAIM) if phase in roll.moves]
            if any(action != true_mark(before) for before, action in marks):
                yield "ecole"
        if any(board.holes):
            yield "hole"
        if board.ecrire:
            yield from _on_the_sheet(board)
        if any(
            board.bredouille[seat] and board.points[seat] >= geometry.HOLE / 2 for seat in (0, 1)
        ):
            yield "bredouille"
        if board.phase == CHOOSE:
            yield "hold-or-go"
        elif board.player == known.screen.seat:
            yield from _needed(board)

    def chance_prompt(self, board: TrictracBoard) -> str:
        if board.phase == OPEN:
            return _("Each side throws one die, for who starts. Choose White's, then Black's.")
        return _("{seat} rolls. Choose the dice.").format(seat=self.game.seat_title(board.turn))

    def thought(self, board: TrictracBoard) -> float:
        return 0.4

    def name(self, board: TrictracBoard, action: int) -> str:
        if board.phase in (OPEN, ROLL):
            return "\N{EN DASH}".join(map(str, OUTCOMES[action]))
        if board.phase == CHOOSE:
            return _("hold") if action == HOLD else _("go")
        if board.phase != PLAY:
            form = _("mark {points}") if board.phase == MARK else _("claim {points}")
            return form.format(points=declared(action))
        names = [
            (_("{start} off") if end == OFF else _("{start} to {end}")).format(start=start, end=end)
            for start, end in notation.unpack(board.parts(action))
        ]
        if len(names) > len(set(names)):
            return _("{move} twice").format(move=names[0])
        return listed(names) or _("pass")

    def nudge(self, board: TrictracBoard, action: int) -> Remark:
        if board.phase == CHOOSE and board.go_closes():
            return Remark(_("What does going do to the sheet, and what could holding add to it?"))
        if board.phase == CHOOSE:
            return Remark(_("Whose checkers will score more over the next few rolls?"))
        if board.phase == MARK:
            return Remark(
                _(
                    "Count back from each lone opposing checker, by each die and by both. Then"
                    " look at the opposing coin, and at your jans."
                )
            )
        if board.phase == CLAIM:
            return Remark(_("Was a lone checker of yours hit falsely? Was a die left unplayed?"))
        starts = [start for start, _end in notation.unpack(board.parts(action))]
        if not starts:
            return Remark(_("You cannot play either die."))
        text = _("Think of a checker on {point}.").format(point=starts[-1])
        return Remark(text, spots(board.turn, starts[-1]))

    def together(self, board: TrictracBoard, action: int) -> bool:
        return board.phase == CHOOSE and action == HOLD

    def threats(self, board: TrictracBoard, seat: int) -> list[Remark]:
        prospects, rival, found = Prospects(board, seat), words.title(1 - seat), []
        sentence = _("{rival} can hit your lone checker on {point} with {count} of the 36 rolls.")
        for point, outcomes in prospects.blots.items():
            # During a claim the board still bears the roller's numbers.
            label, count = OFF - point if board.phase == CLAIM else point, throws(outcomes)
            text = sentence.format(rival=rival, point=label, count=count)
            dear = 1 if geometry.GRAND_JANS >> point & 1 else 2
            found.append((dear * count, Remark(text, spots(seat, point))))
        for jan, threat in THREATS.items():
            if count := prospects.rolls(PointSource(False, jan)):
                where = spots(seat, COIN) if jan == geometry.COIN_HIT else ()
                found.append((2 * count, Remark(_(threat).format(rival=rival, count=count), where)))
        return [remark for _cost, remark in sorted(found, reverse=True)]

    def merit(self, turn: Turn[TrictracBoard]) -> Remark | None:
        board, action = turn.boards[0], turn.actions[0]
        if board.phase == PLAY:
            return reasons.merit(board, action)
        if board.phase == CHOOSE:
            return Remark(_holding(board)) if action == HOLD else Remark(_going(board))
        if action != true_mark(board):
            return None
        if board.phase == MARK:
            return Remark(drill.working(board, board.high, board.low, board.turn))
        return Remark(_("That is just what the roll gave away, so there is no école."))

    def fault(self, board: TrictracBoard, played: int, best: int) -> Remark | None:
        if board.phase == PLAY:
            return reasons.fault(board, played, best)
        line = tokens(board, [played])
        if played == GO and board.go_closes():
            return Remark(f"{_closing(board)} {_outlook(board)}", line=line)
        if played == HOLD and board.go_closes():
            told = [*words.pavillon_warning(board), _closing(board), _outlook(board)]
            return Remark(" ".join(told[:2]), line=line)
        if played == GO:
            return Remark(_("Going gives up this position, and any points left over."), line=line)
        if played == HOLD:
            return Remark(_outlook(board), line=line)
        points, true = declared(played), declared(true_mark(board))
        told = [words.declaration(board.turn, points, true), *words.ecole(board.turn, points, true)]
        return Remark(" ".join(told), line=line) if points != true else None

    def drill(self, seed: int) -> Drill:
        return drill.drill(type(self.game)(marking="manual"), seed)


def _par_puissance(board: TrictracBoard, action: int) -> bool:
    return board.parts(action) == plays.puissance(board.high, board.low)


def _on_the_sheet(board: TrictracBoard) -> Iterator[str]:
    if any(board.holes):
        yield "marque"
    if any(board.pavillon):
        yield "pavillon"
    if board.refaits or (board.go_closes() and not board.payment()):
        yield "refait"
    if any(board.lost):
        yield "settlement"


def _needed(board: TrictracBoard) -> Iterator[str]:
    """Yield the rules that bear on the choice at hand."""
    if board.phase != PLAY:
        yield "mark" if board.phase == MARK else "claim"
        return
    seat, actions = board.turn, board.actions()
    held, ends = (
        board.held[seat],
        {end for each in actions for _start, end in notation.unpack(board.parts(each))},
    )
    reached = held << board.high | held << board.low
    yield "moving"
    if board.high == board.low:
        yield "doublet"
    if (reached | held << board.high + board.low) >> COIN & 1:
        yield "own-coin"
    if any(_par_puissance(board, each) for each in actions):
        yield "puissance"
    if reached & board.barred[seat] & ~(1 << geometry.OPPOSING_COIN):
        yield "forbidden"
    if held & OUTSIDE and any(RETURN_JAN <= end < OFF for end in ends):
        yield "return"
    if OFF in ends:
        yield "bearing-off"


def _outlook(board: TrictracBoard) -> str:
    """Say what holding leads to, after the play that does best over the next roll of each side."""
    seat, held = board.turn, board.after(HOLD)
    best = max(
        (Prospects(held.after(each), seat) for each in held.actions()), key=Prospects.balance
    )
    sentence = _(
        "If you hold, one more roll each brings these points on average: about {own} to you,"
        " and {other} to {rival}."
    )
    return sentence.format(
        own=round(best.income(welcome=True)),
        other=round(best.income(welcome=False)),
        rival=words.title(1 - seat),
    )


def _closing(board: TrictracBoard) -> str:
    """Say what going does to the sheet."""
    seat, after = board.turn, board.after(GO)
    account = sheet.Account.of(after, seat)
    won = account.balance - sheet.Account.of(board, seat).balance
    if not won:
        return _("Going is a refait: nothing is paid, and the marqué is played again.")
    if after.phase == geometry.ENDED:
        sentence = _("Going ends the match, with your total at {total}.")
    elif won > 0:
        sentence = _("Going banks {count} jetons, for a provisional total of {total}.")
    else:
        sentence = _("Going stops the loss at {count} jetons, for a provisional total of {total}.")
    return sentence.format(count=abs(won), total=sheet.signed(account.total))


def _holding(board: TrictracBoard) -> str:
    if board.go_closes():
        return f"{_closing(board)} {_outlook(board)}"
    points = board.points[board.turn]
    kept = _("Holding keeps your {points} points left over.").format(points=points)
    return f"{kept} {_outlook(board)}" if points else _outlook(board)


def _going(board: TrictracBoard) -> str:
    if board.go_closes():
        return " ".join([_closing(board), *words.pavillon_warning(board)])
    # Under manual marking the gift is the opponent's to find.
    owed = board.due if board.manual else board.gift
    sentence = _("Going starts both sides level, and you roll first.")
    if owed:
        sentence = _("Going saves the {points} points that holding pays {rival}.")
    return sentence.format(points=owed, rival=words.title(1 - board.turn))
