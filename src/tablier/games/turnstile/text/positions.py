"""Texas Turnstile's position text, and what makes one invalid.

`ROUND PHASE STOCKS HANDS LOADS MELDS BOARD DISCARDS MARKS LAST`
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tablier.core import bits
from tablier.core.errors import require
from tablier.core.inputs import NUMBER
from tablier.core.language import _
from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.rules.board import Turnstile, colours_differ
from tablier.games.turnstile.rules.cards import CARD_NAMED, CARDS, FULL_HAND, NAMES, SLOTS
from tablier.games.turnstile.text.notation import CARD, PHASES

# The places of the fields.
ROUND, PHASE, STOCKS, HANDS, LOADS, MELDS, BOARD, DISCARDS, MARKS, LAST = range(10)
SEATS = (0, 1)
LIST = rf"(?:-|(?:{CARD})+)"
PILE = rf"{CARD}[01](?:\+{CARD}[01])*"
SHOW = re.compile(rf"show:((?:{CARD}){{5}}):({CARD}{CARD}/{CARD}{CARD})")
FOLDS = ("fold0", "fold1")

# The counts that each phase allows, the leader's first.
LOADING = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]
MELDING = [(0, 0), (1, 0), (2, 0), (2, 1)]
PLAYING = [(3, 3), (2, 3), (2, 2), (1, 2), (1, 1), (0, 1)]


@lru_cache(maxsize=4096)
def list_text(held: int) -> str:
    return "".join(NAMES[card] for card in bits.members(held)) or "-"


def cards_in(text: str) -> list[int]:
    return [CARD_NAMED[name] for name in re.findall(CARD, text)]


def piles(board: Turnstile) -> list[list[int]]:
    """Return the cards of each filled slot, from bottom to top."""
    return _piles(board.buried[: board.filled], board.tops)


def _piles(buried: Sequence[int], tops: Sequence[int]) -> list[list[int]]:
    return [
        [byte - 1 for byte in under.to_bytes(8, "big") if byte] + [top]
        for under, top in zip(buried, tops, strict=False)
    ]


def fields(board: Turnstile) -> list[str]:
    north, seen, exposed = board.owned(1), board.seen, board.exposed
    marks = [
        "b" if exposed >> card & 1 else "01"[north >> card & 1] if seen >> card & 1 else "."
        for card in range(CARDS)
    ]
    pairs = board.stocks, board.hands, board.loads, board.melds, board.discards
    return fields_around(board, [*map(_pair_text, pairs)], "".join(marks))


def fields_around(board: Turnstile, pairs: Sequence[str], marks: str) -> list[str]:
    """Return all ten fields, given those that a view masks: five pairs of lists, and the marks."""
    filled = board.filled
    slots = _slots_text((*board.buried[:filled],), (*board.tops[:filled],), board.laid[1])
    last = _last_text(board.last, (*board.shown_tops,), (*board.shown_melds,))
    return [str(board.round), PHASES[board.phase], *pairs[:4], slots, pairs[4], marks, last]


@lru_cache(maxsize=1024)
def _slots_text(buried: tuple[int, ...], tops: tuple[int, ...], north: int) -> str:
    slots = ["+".join(f"{NAMES[c]}{north >> c & 1}" for c in pile) for pile in _piles(buried, tops)]
    return ",".join(slots) or "-"


def _pair_text(pair: Sequence[int]) -> str:
    return "/".join(map(list_text, pair))


@lru_cache(maxsize=1024)
def _last_text(last: int, tops: tuple[int, ...], melds: tuple[int, ...]) -> str:
    if last == cards.SHOWDOWN:
        return f"show:{''.join(NAMES[card] for card in tops)}:{_pair_text(melds)}"
    return "-" if last == cards.NO_ROUND else FOLDS[last - cards.FOLDED]


def split(position: str) -> list[str]:
    """Return the ten fields of a position or a view, or raise InvalidPosition."""
    texts = position.split(" ")
    require(
        len(texts) == LAST + 1,
        _(
            "A position has ten fields: round, phase, stocks, hands, loads, melds, board,"
            " discards, marks, last."
        ),
    )
    return texts


def read(texts: list[str], board: Turnstile) -> Turnstile:
    """Set up an empty board from the ten fields and return it, or raise InvalidPosition."""
    require(
        re.fullmatch(NUMBER, texts[ROUND]) and 1 <= int(texts[ROUND]) <= board.rounds,
        _("The round is a number from 1 to {most}.").format(most=board.rounds),
    )
    board.number_round(int(texts[ROUND]))
    require(
        texts[PHASE] in PHASES, _("The phase is one of: {names}.").format(names=", ".join(PHASES))
    )
    board.phase = PHASES.index(texts[PHASE])
    board.stocks, board.hands, board.loads, board.melds, board.discards = (
        _read_pair(texts[field]) for field in (STOCKS, HANDS, LOADS, MELDS, DISCARDS)
    )
    bottoms = _read_piles(texts[BOARD], board)
    require(
        sorted(cards_in(" ".join(texts[STOCKS:MARKS]))) == list(range(CARDS)),
        _("A position holds each of the 52 cards exactly once."),
    )
    _read_marks(texts[MARKS], board)
    _read_last(texts[LAST], board)
    if board.phase in (cards.DEAL, cards.DRAW, cards.ENDED):
        _check_between_rounds(board)
    else:
        _check_round(board, bottoms)
    board.pass_turn()
    return board


def _read_pair(text: str) -> list[int]:
    require(
        re.fullmatch(f"{LIST}/{LIST}", text),
        _("Give both seats' cards joined by /, with - for none, as in 2c7hth/-."),
    )
    pair = [sum(map(bits.only, set(cards_in(half)))) for half in text.split("/")]
    require(
        _pair_text(pair) == text,
        _("List cards once each, rising by rank and then by suit: c, d, h, s."),
    )
    return pair


def _read_piles(text: str, board: Turnstile) -> int:
    """Lay the board, and return the set of cards at the bottom of its piles."""
    require(
        re.fullmatch(rf"-|{PILE}(?:,{PILE}){{0,{SLOTS - 1}}}", text),
        _("The board is -, or up to five piles of cards with their owners, as in 7h0,9h0+as1."),
    )
    bottoms = 0
    for slot, pile in enumerate(text.split(",") if text != "-" else []):
        laid = cards_in(pile)
        require(
            all(colours_differ(*touching) for touching in pairwise(laid)),
            _("Red and black alternate in each pile."),
        )
        for card, entry in zip(laid, pile.split("+"), strict=True):
            board.lay(int(entry[-1]), card, slot)
        bottoms |= bits.only(laid[0])
    return bottoms


def _read_marks(text: str, board: Turnstile) -> None:
    require(re.fullmatch(f"[.01b]{{{CARDS}}}", text), _("Give 52 marks, each a dot, 0, 1 or b."))
    marked = dict.fromkeys(".01b", 0)
    for card, mark in enumerate(text):
        marked[mark] |= bits.only(card)
    require(not marked["."] & ~sum(board.stocks), _("Only a card in a stock is marked with a dot."))
    require(
        not any(marked[str(seat)] & ~board.owned(seat) for seat in SEATS),
        _("A seat's number marks only cards that it owns."),
    )
    face_up = sum(board.laid) | (sum(board.discards) if board.discards_up else 0)
    require(not face_up & ~marked["b"], _("Cards that lie face up are marked b."))
    board.seen, board.exposed = cards.DECK ^ marked["."], marked["b"]


def _read_last(text: str, board: Turnstile) -> None:
    require(
        (text == "-") == (board.round == 1 and board.phase != cards.ENDED),
        _("The last field is - until a round has ended, and never afterwards."),
    )
    if show := SHOW.fullmatch(text):
        require(len(set(cards_in(text))) == 9, _("A showdown names nine different cards."))
        board.last = cards.SHOWDOWN
        board.shown_tops, board.shown_melds = cards_in(show[1]), _read_pair(show[2])
    elif text != "-":
        require(
            text in FOLDS,
            _("A round ends in fold0, fold1, or a showdown such as show:7h8c4h8dqd:qskh/tcts."),
        )
        board.last = cards.FOLDED + FOLDS.index(text)


def _check_between_rounds(board: Turnstile) -> None:
    require(not any(map(board.staked, SEATS)), _("The table is empty between rounds."))
    hands = [bits.count(hand) for hand in board.hands]
    if board.phase == cards.DEAL:
        require(
            board.round == 1 and not board.seen and bits.count(board.stocks[0]) < cards.DEALT,
            _("In the deal it is round 1, no card has been seen, and seat 0 has fewer than 26."),
        )
    elif board.phase == cards.DRAW:
        require(
            all(bits.count(board.owned(seat)) >= FULL_HAND for seat in SEATS),
            _("A seat with fewer than eight cards has lost, and cannot draw."),
        )
        require(
            max(hands) <= FULL_HAND and min(hands) < FULL_HAND,
            _("In the draw no hand has more than eight cards, and one has fewer."),
        )
    else:
        require(
            max(hands) <= FULL_HAND - cards.FULL_LOAD,
            _("After a round no hand has more than five cards."),
        )
        require(
            board.test_end(),
            _("This game is not over: both seats own eight cards, and rounds remain."),
        )


def _check_round(board: Turnstile, bottoms: int) -> None:
    require(
        all(bits.count(board.hands[seat] | board.staked(seat)) == FULL_HAND for seat in SEATS),
        _("During a round each seat has exactly eight cards outside its stock."),
    )
    require(
        board.phase == cards.PLAY or (not any(board.discards) and sum(board.laid) == bottoms),
        _("Nothing is discarded or covered before the phase of play."),
    )
    require(
        _counts_fit(board, bottoms),
        _("The numbers of cards loaded, melded, face up and in hand do not fit the phase."),
    )


def _counts_fit(board: Turnstile, bottoms: int) -> bool:
    order = (board.leader, 1 - board.leader)
    loaded = tuple(bits.count(board.loads[seat] | board.laid[seat] & bottoms) for seat in order)
    melds = tuple(bits.count(board.melds[seat]) for seat in order)
    hands = tuple(bits.count(board.hands[seat]) for seat in order)
    if board.phase == cards.LOAD:
        return loaded in LOADING and melds == (0, 0) and not board.filled
    if loaded != (3, 3):
        return False
    if board.phase == cards.MELD:
        return melds in MELDING and board.filled == (SLOTS if board.flip_first else 0)
    if board.phase == cards.FLIP:
        return melds == ((0, 0) if board.flip_first else (2, 2)) and board.filled < SLOTS
    return melds == (2, 2) and board.filled == SLOTS and hands in PLAYING
