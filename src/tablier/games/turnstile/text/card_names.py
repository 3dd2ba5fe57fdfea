"""Cards and poker hands as players read them."""

from collections.abc import Iterable
from itertools import combinations

from tablier.core import bits
from tablier.core.language import N_, _, worded
from tablier.games.turnstile.rules import ranking
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import SUITS
from tablier.games.turnstile.text.notation import SUIT_SYMBOLS

RANKS = (  # one card, and several
    (N_("two"), N_("twos")),
    (N_("three"), N_("threes")),
    (N_("four"), N_("fours")),
    (N_("five"), N_("fives")),
    (N_("six"), N_("sixes")),
    (N_("seven"), N_("sevens")),
    (N_("eight"), N_("eights")),
    (N_("nine"), N_("nines")),
    (N_("ten"), N_("tens")),
    (N_("jack"), N_("jacks")),
    (N_("queen"), N_("queens")),
    (N_("king"), N_("kings")),
    (N_("ace"), N_("aces")),
)
HANDS = (  # by category
    N_("{rank} high"),
    N_("a pair of {ranks}"),
    N_("two pair, {ranks} and {others}"),
    N_("three {ranks}"),
    N_("a straight, {rank} high"),
    N_("a flush, {rank} high"),
    N_("a full house, {ranks} over {others}"),
    N_("four {ranks}"),
    N_("a straight flush, {rank} high"),
)


def index_of(rank: int) -> str:
    """Return what a card's corner reads. Each language has its own letters for the courts."""
    pips = rank + 2
    return str(pips) if pips <= 10 else _("J Q K A").split()[pips - 11]


def face_of(card: int) -> str:
    """Return "10♠"."""
    return index_of(card // SUITS) + SUIT_SYMBOLS[card % SUITS]


def spread(cards: Iterable[int]) -> str:
    """Return "7♥ 10♠"."""
    return " ".join(face_of(card) for card in cards)


@worded
def hand_name(cards: int) -> str:
    """Return the name of the best hand in a set of one to seven cards: "a pair of tens"."""
    worth = ranking.value(cards)
    first, second = (RANKS[ranking.deciding_rank(worth, place)] for place in (0, 1))
    name = _(HANDS[ranking.category(worth)])
    return name.format(rank=_(first[0]), ranks=_(first[1]), others=_(second[1]))


def best_five(cards: int) -> list[int]:
    """Return the five of a set's cards that make its best hand, the weightiest first."""
    five = max(
        combinations(bits.members(cards), 5),
        key=lambda some: ranking.value(sum(map(bits.only, some))),
    )
    ranks = [card // SUITS for card in five]
    top = ranking.deciding_rank(ranking.value(cards), 0)

    def weight(card: int) -> tuple[int, bool, int]:
        # Of five different ranks, only the ace of a low straight is above the top one.
        rank = card // SUITS
        return ranks.count(rank), len(set(ranks)) == 5 and rank <= top, card

    return sorted(five, key=weight, reverse=True)


def shown(board: Turnstile, seat: int) -> int:
    """Return a seat's seven cards at the showdown that ended the last round."""
    return board.shown_melds[seat] | sum(map(bits.only, board.shown_tops))
