"""The score sheet of the partie à écrire: a row for each marqué, and the settlement."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from tablier.core.language import N_, _, ngettext
from tablier.games.trictrac.rules import marques
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import CHOOSE, ENDED, GO, GRANDE_HOLES, MARQUE_HOLES
from tablier.games.trictrac.text.jans import title

FICHE = 10  # jetons
KINDS = {0: "refait", 1: N_("simple"), 2: "petite bredouille", 4: "grande bredouille"}
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"


def signed(jetons: int) -> str:
    return f"{jetons:+}".replace("-", MINUS) if jetons else "0"


@dataclass(frozen=True)
class Marque:
    """A closed marqué, or a refait."""

    number: int  # from 1; a refait shares that of the marqué that is played again
    leader: int
    holes: tuple[int, int]
    winner: int | None
    multiplier: int  # 1, 2 or 4; 0 in a refait
    consolation: int  # before it is multiplied
    jetons: int  # paid to the winner

    @classmethod
    def of(cls, board: TrictracBoard) -> Self:
        """Return the row that closing the marqué on this board would write."""
        paid, (white, black) = board.payment(), board.holes
        seat = int(paid < 0)
        return cls(
            number=sum(board.lost) + 1,
            leader=board.leader,
            holes=(white, black),
            winner=seat if paid else None,
            multiplier=marques.multiplier(max(white, black), board.pavillon[seat]) if paid else 0,
            consolation=marques.consolation(board.refaits),
            jetons=abs(paid),
        )

    @property
    def kind(self) -> str:
        return _(KINDS[self.multiplier])

    def working(self) -> str:
        """Return the sum that gives the jetons, on one line."""
        fewer, more = sorted(self.holes)
        text = f"{more} + {self.consolation}"
        if self.multiplier > 1:
            text = f"({text}) {TIMES} {self.multiplier}"
        text += f" {MINUS} {fewer}" * bool(fewer)
        return f"{text} = {self.jetons}".replace(" ", "\N{NO-BREAK SPACE}")

    def lines(self) -> list[str]:
        """Return how the marqué ended, and then any payment."""
        blanks = {"number": self.number, "leader": title(self.leader), "kind": self.kind}
        blanks |= {"white": self.holes[0], "black": self.holes[1]}
        if self.winner is None:
            return [_("{number}. {leader} led. Holes {white} to {black}: refait.").format(**blanks)]
        return [
            _("{number}. {leader} led. Holes {white} to {black}, {kind}.").format(**blanks),
            _("{seat} wins {sum}.").format(seat=title(self.winner), sum=self.working()),
        ]

    def __str__(self) -> str:
        return " ".join(self.lines())


@dataclass(frozen=True)
class Account:
    """One seat's column of the settlement, in jetons, as the sheet stands."""

    balance: int
    lost: int  # marqués
    queue: int  # taken from the queue des jetons, less what was put in
    paris: int  # received, or paid

    @classmethod
    def of(cls, board: TrictracBoard, seat: int) -> Self:
        balance = -board.balance if seat else board.balance
        lost, other = board.lost[seat], board.lost[1 - seat]
        queue = marques.queue(balance, lost, other) if board.queued else 0
        paris = marques.paris(other, board.quota) - marques.paris(lost, board.quota)
        return cls(balance, lost, queue, paris)

    @property
    def total(self) -> int:
        return self.balance + self.queue + self.paris

    @property
    def fiches(self) -> int:
        count = (abs(self.total) + FICHE // 2) // FICHE
        return count if self.total > 0 else -count


@dataclass(frozen=True)
class ScoreSheet:
    """It prints as the app shows it."""

    brought: tuple[Account, Account] | None  # forward, if the match began with marqués played
    rows: tuple[Marque, ...]
    accounts: tuple[Account, Account]
    quota: int
    queued: bool
    final: bool

    def entries(self, joint: str = " ") -> list[str]:
        """Return the rows, with `joint` before each payment."""
        lines = [joint.join(row.lines()) for row in self.rows]
        if self.brought:
            sentence = _("Brought forward after marqué {number}: {sums}.")
            number = sum(each.lost for each in self.brought)
            sums = _both([each.balance for each in self.brought])
            lines.insert(0, sentence.format(number=number, sums=sums))
        return lines

    def balances(self) -> list[str]:
        lines = [
            ngettext(
                "{seat}: balance {balance}, {count} marqué lost.",
                "{seat}: balance {balance}, {count} marqués lost.",
                each.lost,
            ).format(seat=title(seat), balance=signed(each.balance), count=each.lost)
            for seat, each in enumerate(self.accounts)
        ]
        return [*lines, _("The quota is {count} each.").format(count=self.quota)]

    def heading(self) -> str:
        """Return the title of the settlement."""
        return _("Settlement") if self.final else _("Provisional settlement")

    def settlement(self) -> list[str]:
        """Return no line until a marqué has been paid."""
        if not any(each.lost for each in self.accounts):
            return []
        rows = [
            (_("Queue des jetons: {sums}."), [each.queue for each in self.accounts]),
            (_("Paris: {sums}."), [each.paris for each in self.accounts]),
            (_("Total in jetons: {sums}."), [each.total for each in self.accounts]),
            (_("In fiches: {sums}."), [each.fiches for each in self.accounts]),
        ]
        return [text.format(sums=_both(sums)) for text, sums in rows[0 if self.queued else 1 :]]

    def __str__(self) -> str:
        settlement = self.settlement()
        settled = [self.heading(), *settlement] if settlement else []
        return "\n".join([*self.entries(), *self.balances(), *settled])


def _both(sums: list[int]) -> str:
    return ", ".join(
        f"{title(seat)}\N{NO-BREAK SPACE}{signed(each)}" for seat, each in enumerate(sums)
    )


def closing(board: TrictracBoard, action: int) -> TrictracBoard | None:
    """Return the board at the moment when a legal move closes a marqué, if it closes one."""
    if not board.ecrire:
        return None
    if board.phase == CHOOSE:
        return board if action == GO and board.go_closes() else None
    reached = board.copy()
    reached.advance(action)
    return reached if reached.halted() else None


def _progress(board: TrictracBoard) -> tuple[int, int]:
    """It rises with each row of the sheet."""
    return sum(board.lost), board.refaits


def _accounts(board: TrictracBoard) -> tuple[Account, Account]:
    return Account.of(board, 0), Account.of(board, 1)


def _row(before: TrictracBoard, after: TrictracBoard) -> Marque:
    """Moves that close a marqué for the same payment write the same row."""
    boards = filter(None, (closing(before, action) for action in before.actions()))
    return Marque.of(next(b for b in boards if b.payment() == after.balance - before.balance))


def written(board_at: Callable[[int], TrictracBoard], last: int) -> ScoreSheet:
    """Return the sheet after `last` moves. Only a few of the boards before are asked for."""
    first, board, rows, ply = board_at(0), board_at(last), [], 0
    while (reached := _progress(board_at(ply))) < _progress(board):
        ply = bisect_right(range(last), reached, ply, key=lambda at: _progress(board_at(at)))
        rows.append(_row(board_at(ply - 1), board_at(ply)))
    brought = _accounts(first) if any(first.lost) else None
    final = board.phase == ENDED
    return ScoreSheet(brought, tuple(rows), _accounts(board), board.quota, board.queued, final)


def standing(board: TrictracBoard) -> ScoreSheet:
    """Return as much of the sheet as one board tells."""
    return written(lambda _ply: board, 0)


def marque_heading(board: TrictracBoard) -> str:
    sentence = _("Marqué {number} of {count}")
    return sentence.format(number=sum(board.lost) + 1, count=2 * board.quota)


def marque_lines(board: TrictracBoard) -> list[str]:
    """Say how the marqué in play stands."""
    lines = [_pavillon(board, seat) for seat in range(2) if board.pavillon[seat]]
    if max(board.holes) < MARQUE_HOLES:
        lines.append(_("Once either side has 6 holes, going closes the marqué."))
    elif board.go_closes():
        lines.append(_("Whoever goes now closes the marqué."))
    else:
        lines.append(_("After three refaits, going at equal holes only starts a new setting."))
    if board.refaits:
        sentence = ngettext(
            "After {count} refait, the consolation is {jetons}.",
            "After {count} refaits, the consolation is {jetons}.",
            board.refaits,
        )
        jetons = marques.consolation(board.refaits)
        lines.append(sentence.format(count=board.refaits, jetons=jetons))
    return lines


def _pavillon(board: TrictracBoard, seat: int) -> str:
    holes = board.holes[seat]
    if holes < MARQUE_HOLES:
        count = MARQUE_HOLES - holes
        sentence = ngettext(
            "{seat} has the pavillon: {count} hole to the petite bredouille.",
            "{seat} has the pavillon: {count} holes to the petite bredouille.",
            count,
        )
    elif (count := GRANDE_HOLES - holes) > 0:
        sentence = ngettext(
            "{seat} has the pavillon: petite bredouille, {count} hole to the grande.",
            "{seat} has the pavillon: petite bredouille, {count} holes to the grande.",
            count,
        )
    else:
        sentence = _("{seat} has the pavillon: grande bredouille.")
    return sentence.format(seat=title(seat), count=count)


def outcome(closed: TrictracBoard) -> str:
    """Say who pays what, given the board on which a marqué closes."""
    row = Marque.of(closed)
    if row.winner is None:
        sentence = _("Equal holes are a refait: nothing is paid, and the marqué is played again.")
    elif row.multiplier == 1:
        sentence = _("{seat} wins the marqué, and {rival} pays {sum} jetons.")
    else:
        sentence = _("{seat} wins the marqué in {kind}, and {rival} pays {sum} jetons.")
    seat = row.winner or 0
    return sentence.format(
        seat=title(seat), rival=title(1 - seat), kind=row.kind, sum=row.working()
    )


def told(closed: TrictracBoard) -> list[str]:
    """Return the `outcome`, and what comes next."""
    after = closed.copy()
    after.close()
    if after.phase == ENDED:
        return [outcome(closed), _("That was the last marqué."), *standing(after).settlement()]
    sentence = _("Both sides start afresh, and {seat} leads.")
    return [outcome(closed), sentence.format(seat=title(after.leader))]


def verdict(board: TrictracBoard) -> str:
    if not board.winners:
        return _("The totals are equal, so the match is drawn.")
    account = Account.of(board, board.turn)
    return ngettext(
        "{seat} wins the match by {count} jeton.",
        "{seat} wins the match by {count} jetons.",
        account.total,
    ).format(seat=title(board.turn), count=account.total)
