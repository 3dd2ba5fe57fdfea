"""Invents a whole game that one seat cannot tell from the game that it saw.

The seat's record fixes who owned each card in each round, and some of the cards that its rival
played. The rest are free, but for one tie between rounds: the cards left in a hand at a fold are
still there after the next draw. A card's *age* is for how many rounds it could have been so kept.
Going forward finds how many cards of each age a hand needs; going back then deals the hands.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.rules.cards import CARD_NAMED, CARDS, DEALT, FULL_MELD, SLOTS
from tablier.games.turnstile.text.positions import HANDS, LAST, PHASE, SHOW, STOCKS, cards_in


@dataclass(eq=False)
class RetoldPlace:
    """Where a move names a card. It stays None for as long as the seat does not know which."""

    card: int | None = None


@dataclass
class RetoldRound:
    """The rival's side of one round."""

    size: int  # of its hand, after the draw
    draws: list[RetoldPlace] = field(default_factory=list)
    played: list[RetoldPlace] = field(default_factory=list)  # all that left its hand
    loads: list[RetoldPlace] = field(default_factory=list)
    meld: list[RetoldPlace] = field(default_factory=list)
    won: set[int] = field(default_factory=set)
    lost: set[int] = field(default_factory=set)
    ages: dict[int, int] = field(default_factory=dict)  # of every card that it owns
    needs: list[int] = field(default_factory=list)  # of cards aged at least 1, 2, ... in its hand

    def named(self) -> set[int]:
        return {place.card for place in self.played if place.card is not None}


class Retelling:
    """A seat's record, read into rounds."""

    def __init__(self, seat: int, random: Random) -> None:
        self.moves: list[tuple[str, list[RetoldPlace]]] = []
        self.rounds, self.seat, self.random = [RetoldRound(0)], seat, random
        self.mine: set[int] = set()  # the cards that the seat owns and has seen
        self.dealt: dict[int, int] = {}  # each card that it has seen, and its first owner

    def hear(self, move: str, view: str) -> None:
        verb, *names = move.split(":")
        places = [RetoldPlace(CARD_NAMED.get(name)) for name in names]
        if places and verb != "deal":
            if verb == "draw" and places[0].card is not None:
                self.mine.add(places[0].card)
                self.dealt.setdefault(places[0].card, self.seat)
            elif places[0].card not in self.mine:
                self._hear_rival(verb, places)
        self.moves.append((verb, places))
        fields = view.split(" ")
        if fields[PHASE] in ("draw", "over") and verb not in ("deal", "draw"):
            self._end_round(fields)

    def _hear_rival(self, verb: str, places: list[RetoldPlace]) -> None:
        now, place = self.rounds[-1], places[0]
        if verb == "draw":
            now.draws.append(place)
            now.size += 1
            return
        if verb == "flip":
            self._name(now.loads, [place.card])
            return
        now.played.append(place)
        if verb == "swap":
            leaving = now.meld.pop(self.random.randrange(FULL_MELD))
            leaving.card, places[1] = places[1].card, leaving
        if verb in ("meld", "swap"):
            now.meld.append(place)
        elif verb == "load":
            now.loads.append(place)

    def _end_round(self, fields: list[str]) -> None:
        now = self.rounds[-1]
        if shown := SHOW.fullmatch(fields[LAST]):
            self._name(now.meld, cards_in(shown[2].split("/")[1 - self.seat]))
        mine = {c for at in (STOCKS, HANDS) for c in cards_in(fields[at].split("/")[self.seat])}
        now.won, now.lost, self.mine = self.mine - mine, mine - self.mine, mine
        self._name(now.played, sorted(now.lost - now.named()))
        self.note_owners()
        self.rounds.append(RetoldRound(now.size - len(now.played)))

    def note_owners(self) -> None:
        for card in self.rounds[-1].named():
            self.dealt.setdefault(card, 1 - self.seat)

    def _name(self, places: list[RetoldPlace], named: Sequence[int | None]) -> None:
        """Put these cards in any of the places that have none."""
        empty = [place for place in places if place.card is None]
        for place, card in zip(self.random.sample(empty, len(named)), named, strict=True):
            place.card = card


def retold(
    opening: Turnstile, moves: Sequence[str], views: Sequence[str], seat: int, seed: int
) -> list[int]:
    """Return the actions of a game in which the seat sees these moves, and these views after."""
    story = Retelling(seat, random := Random(seed))
    for move, view in zip(moves, views, strict=True):
        story.hear(move, view)
    story.note_owners()
    firsts = [card for card in range(CARDS) if story.dealt.get(card) == 0]
    unseen = [card for card in range(CARDS) if card not in story.dealt]
    firsts += random.sample(unseen, DEALT - len(firsts))
    random.shuffle(firsts)
    for (_verb, (place,)), card in zip(story.moves[:DEALT], firsts, strict=False):
        place.card = card
    _find_needs(story.rounds, firsts if seat else set(range(CARDS)).difference(firsts))
    _deal_hands(story.rounds, random)
    board, actions = opening, []
    for verb, places in story.moves:
        actions.append(_action(board, verb, [place.card or 0 for place in places]))
        board = board.after(actions[-1])
    return actions


def _find_needs(rounds: list[RetoldRound], owned: Iterable[int]) -> None:
    rounds[0].ages = dict.fromkeys(owned, 0)
    for now, later in pairwise(rounds):
        named = now.named()
        ages = {card: 0 if card in named else age + 1 for card, age in now.ages.items()}
        later.ages = {card: ages.get(card, 0) for card in (ages.keys() | now.won) - now.lost}
        # The kept cards must meet what the named ones, and the best of free ones, leave unmet.
        free, needs = len(now.played) - len(named), [now.size - len(now.played)]
        for age, need in enumerate(now.needs, 1):
            needs.append(need - free - sum(now.ages[card] >= age for card in named))
        later.needs = needs[: max((age for age, n in enumerate(needs, 1) if n > 0), default=0)]


def _deal_hands(rounds: list[RetoldRound], random: Random) -> None:
    kept: set[int] = set()
    for now in reversed(rounds):
        fixed = now.named() | kept
        hand = _grown(fixed, now.ages.keys(), now.size, now, random)
        kept = _grown(set(), hand, now.size - len(now.draws), now, random)
        empty = [place for place in now.played if place.card is None]
        for places, choices in ((empty, hand - fixed), (now.draws, hand - kept)):
            for place, card in zip(
                places, random.sample(sorted(choices), len(places)), strict=True
            ):
                place.card = card


def _grown(
    held: set[int], pool: Iterable[int], size: int, now: RetoldRound, random: Random
) -> set[int]:
    """Return `size` cards that meet a round's needs: those held, and more from the pool."""
    held, pool = set(held), sorted(pool)
    for age, need in reversed([*enumerate([size, *now.needs])]):
        spare = [card for card in pool if now.ages[card] >= age and card not in held]
        lacking = need - sum(now.ages[card] >= age for card in held)
        held.update(random.sample(spare, max(lacking, 0)))
    return held


def _action(board: Turnstile, verb: str, named: list[int]) -> int:
    match verb:
        case "fold":
            return cards.FOLD
        case "meld":
            return cards.FIRST_MELD + named[0]
        case "discard":
            return cards.FIRST_DISCARD + named[0]
        case "swap":
            higher_leaves = board.melds[board.player] >> named[1] == 1
            return cards.FIRST_SWAP + FULL_MELD * named[0] + higher_leaves
        case "cover":
            return cards.FIRST_COVER + SLOTS * named[0] + board.tops.index(named[1])
    return named[0]
