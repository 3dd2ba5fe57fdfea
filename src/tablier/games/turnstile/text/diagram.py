"""Texas Turnstile in text: the rival, the board with a count of the cards, and the viewer."""

from collections.abc import Collection, Iterable
from itertools import zip_longest

from tablier.core import bits
from tablier.core.game import Colour, Paint
from tablier.core.language import _
from tablier.games.turnstile.rules import cards, secrets
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import RANK_LETTERS, RED, SLOTS, SUITS
from tablier.games.turnstile.text import positions, views, words
from tablier.games.turnstile.text.card_names import face_of, hand_name, shown
from tablier.games.turnstile.text.notation import SUIT_SYMBOLS

INKS: tuple[Colour, ...] = ("yellow", "cyan")
WIDTH = 7  # of a slot


def draw(board: Turnstile, viewers: Collection[int], paint: Paint) -> str:
    near = min(viewers, default=0)
    middle = _slots(board, paint)
    if len(set(viewers)) == 1:
        beside = zip_longest(middle, _count(board, near, paint))
        middle = [f"{left or ' ' * WIDTH * SLOTS}      {right or ''}" for left, right in beside]
    lines = [
        paint(words.heading(board), "bold"),
        *_last_round(board, paint),
        "",
        *_seat(board, 1 - near, 1 - near in viewers, paint),
        "",
        *(f"  {line}" for line in middle),
        "",
        *_seat(board, near, near in viewers, paint),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _ink(card: int) -> Colour:
    return "red" if RED >> card & 1 else "bold"


def _row(held: Iterable[int], paint: Paint) -> str:
    return " ".join(paint(f"[{face_of(card)}]", _ink(card)) for card in held)


def _seat(board: Turnstile, seat: int, looks: bool, paint: Paint) -> list[str]:
    standing = _("owns {count} cards, with {stock} in the stock").format(
        count=bits.count(board.owned(seat)), stock=bits.count(board.stocks[seat])
    )
    lines = [f"{paint(_(words.SEATS[seat]).ljust(11), INKS[seat])} {standing}"]
    named = views.visible(board, seat, looks)
    for label, held in (
        (_("hand"), board.hands[seat]),
        (_("meld"), board.melds[seat]),
        (_("sixth") if board.filled == SLOTS else _("load"), board.loads[seat]),
        (_("discards"), board.discards[seat]),
    ):
        backs = " ".join([paint("[░░]", "blue")] * bits.count(held & ~named))
        if held:
            lines.append(f"  {label:<9} {_row(bits.members(held & named), paint)}{backs}")
    if looks and board.showing(seat):
        lines.append(f"  {_('best'):<9} {paint(hand_name(board.showing(seat)), 'green')}")
    return lines


def _slots(board: Turnstile, paint: Paint) -> list[str]:
    """Draw the five slots, with each pile's buried cards below it, in lines of one width."""
    columns = []
    for *buried, top in positions.piles(board):
        column = ["╭────╮ ", f"│{paint(face_of(top).rjust(3), _ink(top))} │ ", "╰────╯ "]
        columns.append(column + [paint(f" {face_of(card):>3}   ", "dim") for card in buried[::-1]])
    empty = [paint(line, "dim") for line in ("╭╌╌╌╌╮ ", "╎    ╎ ", "╰╌╌╌╌╯ ")]
    columns += [empty] * (SLOTS - board.filled)
    title = _("Board, with buried cards below") if any(board.buried) else _("Board")
    rows = ["".join(row) for row in zip_longest(*columns, fillvalue=" " * WIDTH)]
    return [paint(title.ljust(WIDTH * SLOTS), "dim"), *rows]


def _count(board: Turnstile, seat: int, paint: Paint) -> list[str]:
    """Draw the deck, with who owns each card as far as the seat knows."""
    unknown, own = secrets.unknown(board, seat), board.owned(seat)

    def sign(card: int) -> str:
        if unknown >> card & 1:
            return paint("·", "dim")
        return paint("+", INKS[seat]) if own >> card & 1 else paint("x", INKS[1 - seat])

    return [
        paint("  " + " ".join(RANK_LETTERS.upper()), "dim"),
        *(
            " ".join([paint(symbol, _ink(suit)), *map(sign, range(suit, cards.CARDS, SUITS))])
            for suit, symbol in enumerate(SUIT_SYMBOLS)
        ),
        paint(_("+ yours   x theirs   · not yet seen"), "dim"),
    ]


def _last_round(board: Turnstile, paint: Paint) -> list[str]:
    """Recall how the last round ended, until the next board is turned up."""
    if board.last == cards.NO_ROUND or board.filled:
        return []
    if board.last != cards.SHOWDOWN:
        return [
            _("Last round: {seat} folded.").format(seat=_(words.SEATS[board.last - cards.FOLDED]))
        ]
    lines = [_("Last showdown: {cards}").format(cards=_row(board.shown_tops, paint))]
    for seat, meld in enumerate(board.shown_melds):
        name, held = _(words.SEATS[seat]), _row(bits.members(meld), paint)
        lines.append(f"  {name:<9} {held}  {hand_name(shown(board, seat))}")
    return lines
