"""Texas Turnstile for the coach: its rules one by one, and reasons counted from the seat's view."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from tablier.core import bits
from tablier.core.drawing.known import Known
from tablier.core.language import N_, _
from tablier.core.tutor import Remark, Turn, Tutor
from tablier.games.turnstile.drawing.layout import slot_spot
from tablier.games.turnstile.rules import cards, ranking
from tablier.games.turnstile.rules.board import Turnstile, colours_differ
from tablier.games.turnstile.rules.cards import FOLD, FULL_HAND, LOAD, MELD, PLAY
from tablier.games.turnstile.teaching import outs
from tablier.games.turnstile.teaching.outs import Holding, kind
from tablier.games.turnstile.text import notation
from tablier.games.turnstile.text.card_names import face_of, hand_name, spread
from tablier.games.turnstile.text.words import SEATS

NAMES = {
    "load": N_("load {card}"),
    "meld": N_("meld {card}"),
    "cover": N_("cover {other} with {card}"),
    "swap": N_("swap {card} for {other}"),
    "discard": N_("discard {card}"),
}
FEARED_KINDS = 2


class TurnstileTutor(Tutor[Turnstile]):
    pace = 170_000
    # In reviews of ten games, `master` lost at most 0.03 by a load or a meld, which is noise, and
    # 0.1 by a play. `novice` lost about 0.12 or more 17 times.
    blunder = 0.12
    rule_headings: ClassVar = {
        "A round": "load meld",
        "Playing your last three cards": "play buried last-word",
        "The showdown": "hands showdown count",
        "Folding": "fold",
        "Winning": "goal short limit",
    }
    rules: ClassVar = {
        "goal": N_(
            "The cards are the stakes: each round, the better poker hand wins those on the table."
            " Whoever cannot draw up to eight cards loses."
        ),
        "load": N_(
            "Each player loads three cards, face down. Five of those six are turned up as the"
            " board, which both players use."
        ),
        "meld": N_(
            "Your meld is two hidden cards, for you alone. Your poker hand is the best five cards"
            " among your meld and the board."
        ),
        "play": N_(
            "Take turns to spend your last three cards. Cover a board card of the other colour,"
            " swap a card into your meld, or discard."
        ),
        "hands": N_(
            "From low to high: high card, pair, two pair, three of a kind, straight (five in a"
            " row), flush (five of a suit), full house, four of a kind, straight flush."
        ),
        "buried": N_("Only the top card of a pile counts. It can be covered again."),
        "fold": N_(
            "You may fold instead of playing. You then lose your cards on the table but keep"
            " your hand, whereas a lost round costs all eight."
        ),
        "last-word": N_(
            "The player who does not lead plays the last card, and then the melds are shown."
            " The lead changes every round."
        ),
        "showdown": N_(
            "At a showdown, the better hand takes all sixteen cards. If the best five tie in"
            " rank, both players take back their own."
        ),
        "count": N_(
            "Cards that are won are shuffled into the winner's stock. The count of cards shows"
            " who owns each one that you have seen."
        ),
        "short": N_("A player who owns fewer than 16 cards loses the game by losing a showdown."),
        "limit": N_("This is the last round. After it, whoever owns more cards wins."),
    }

    def arising(self, known: Known[Turnstile]) -> Iterator[str]:
        board, left = known.board, bits.count(known.board.hands[0] | known.board.hands[1])
        if board.phase != cards.ENDED or board.ending == cards.OUT_OF_CARDS:
            yield "goal"
        if board.last == cards.SHOWDOWN:
            yield "showdown"
        if board.phase == LOAD:
            yield "load"
            if min(bits.count(board.owned(seat)) for seat in (0, 1)) < 2 * FULL_HAND:
                yield "short"
            if board.round == board.rounds:
                yield "limit"
        if board.phase == MELD:
            yield "meld"
            if board.round > 1:
                yield "count"
        if board.phase == PLAY:
            yield from ("play", "hands")
            if any(board.buried):
                yield "buried"
            if left <= 4:
                yield "fold"
            if left <= 2:
                yield "last-word"

    def chance_prompt(self, board: Turnstile) -> str:
        if board.phase == cards.DEAL:
            sentence = _("Choose card {number} of South's stock of {count}. North gets the rest.")
            return sentence.format(number=bits.count(board.stocks[0]) + 1, count=cards.DEALT)
        if board.phase == cards.FLIP:
            return _("Choose the loaded card that is turned up next.")
        held = [bits.count(hand) for hand in board.hands]
        seat = int(held[0] == FULL_HAND)
        sentence = _("{seat} draws. Choose card {number} of {count}.")
        return sentence.format(seat=_(SEATS[seat]), number=held[seat] + 1, count=FULL_HAND)

    def thought(self, board: Turnstile) -> float:
        return 0.4

    def name(self, board: Turnstile, action: int) -> str:
        if board.player < 0:
            return face_of(action)
        if action == FOLD:
            return _("fold")
        verb, moved = notation.parts(board, action)
        return _(NAMES[verb]).format(card=face_of(moved[0]), other=face_of(moved[-1]))

    def captions(self, board: Turnstile, action: int) -> list[str]:
        if board.player < 0 or action != FOLD:
            return []
        forms = _("Fold: lose {cost}"), _("Fold: lose {cost} and the game"), _("Yes, fold")
        return [form.format(cost=bits.count(board.staked(board.player))) for form in forms]

    def nudge(self, board: Turnstile, action: int) -> Remark:
        if action == FOLD:
            return Remark(_("Ask yourself whether this round is worth more cards."))
        verb, moved = notation.parts(board, action)
        if board.phase != PLAY:
            return Remark(_("Start with {card}.").format(card=face_of(moved[0])))
        if bits.count(board.hands[board.player]) > 1:
            return Remark(_("Think of what {card} could do.").format(card=face_of(moved[0])))
        if verb == "cover":
            return Remark(_("Look for a card to cover."), tuple(map(slot_spot, range(cards.SLOTS))))
        return Remark(_("Think of leaving the board as it is."))

    def together(self, board: Turnstile, action: int) -> bool:
        if board.phase == PLAY or action == FOLD:
            return False
        return board.after(action).player == board.player

    def merit(self, turn: Turn[Turnstile]) -> Remark | None:
        board, action = turn.boards[-2], turn.actions[-1]
        if action == FOLD:
            return Remark(_price(board))
        if board.phase != PLAY:
            return _split(turn.boards[-1], turn.seat)
        before, after = outs.holding(board, turn.seat), outs.after_play(board, action)
        melds = outs.rival_melds(board, turn.seat)
        was, now = len(outs.beating(melds, before)), len(outs.beating(melds, after))
        said = [_change(before, after)]
        if now < was:
            sentence = _(
                "Of {seat}'s possible melds, the number that beat you falls from {was} to {now}."
            )
            said.append(sentence.format(seat=_(SEATS[1 - turn.seat]), was=was, now=now))
        text = " ".join(filter(None, said)) or _follow_up(board, action)
        return Remark(text, _slots(board, before.tops & ~after.tops)) if text else None

    def fault(self, board: Turnstile, played: int, best: int) -> Remark | None:
        seat = board.player
        if best == FOLD:
            return Remark(_("It puts one more card at stake, which a fold would have saved."))
        if played == FOLD:
            sentence = _("It gives up {cost} cards, without a fight for the table.")
            return Remark(sentence.format(cost=bits.count(board.staked(seat))))
        if board.phase != PLAY:
            left, kept = (outs.prospect(board.after(each), seat).cards for each in (played, best))
            if kind(left) >= kind(kept):
                return None
            sentence = _("The best that you can then set up is {hand}, instead of {other}.")
            return Remark(sentence.format(hand=hand_name(left), other=hand_name(kept)))
        before, after = outs.holding(board, seat), outs.after_play(board, played)
        spots = _slots(board, before.tops & ~after.tops)
        better = outs.after_play(board, best)
        if kind(after.cards) < min(kind(before.cards), kind(better.cards)):
            sentence = _("You had {old}, and it leaves you only {new}.")
            old, new = hand_name(before.cards), hand_name(after.cards)
            return Remark(sentence.format(old=old, new=new), spots)
        melds = outs.rival_melds(board, seat)
        now, least = len(outs.beating(melds, after)), len(outs.beating(melds, better))
        if now <= least:
            return None
        sentence = _(
            "Of {seat}'s possible melds, the number that beat you is then {now}, when it could"
            " be {least}."
        )
        return Remark(sentence.format(seat=_(SEATS[1 - seat]), now=now, least=least), spots)

    def threats(self, board: Turnstile, seat: int) -> list[Remark]:
        found, owned = [], bits.count(board.owned(seat))
        if owned < 2 * FULL_HAND:
            sentence = _("You own {count} cards, so a lost showdown would lose the game.")
            found.append(Remark(sentence.format(count=owned)))
        if board.phase == PLAY:
            found += [*_better_hands(board, seat), *_breaking_cover(board, seat)]
        return found


def _slots(board: Turnstile, held: int) -> tuple[str, ...]:
    return tuple(slot_spot(slot) for slot in range(board.filled) if held >> board.tops[slot] & 1)


def _price(board: Turnstile) -> str:
    sentence = _("Folding now costs {cost} cards instead of the 8 of a lost showdown.")
    if board.after(FOLD).winners == 1 << board.player:
        sentence = _("Folding costs {cost} cards, and you still win the game.")
    return sentence.format(cost=bits.count(board.staked(board.player)))


def _split(board: Turnstile, seat: int) -> Remark | None:
    """Say what a load or a meld that has just been chosen is good for."""
    best = outs.prospect(board, seat)
    if kind(best.cards) == kind(best.tops):
        return None
    if not board.melds[seat]:
        sentence = _("It keeps {meld} for your meld, and if your load comes up you have {hand}.")
    elif kind(best.cards) == kind(best.meld):
        sentence = _("{meld} make {hand}, which no cover can break.")
    elif board.filled:
        sentence = _("With the board, {meld} make {hand}.")
    else:
        sentence = _("If your load comes up, {meld} make {hand}.")
    return Remark(sentence.format(meld=spread(bits.members(best.meld)), hand=hand_name(best.cards)))


def _change(before: Holding, after: Holding) -> str:
    """Say what a play does for the mover's hand, or else to the board."""
    old, new = hand_name(before.cards), hand_name(after.cards)
    if ranking.value(after.cards) > ranking.value(before.cards) and old != new:
        return _("It gives you {new} instead of {old}.").format(old=old, new=new)
    if kind(after.tops) < kind(before.tops):
        return _("It breaks up {hand} on the board.").format(hand=hand_name(before.tops))
    if _longest_suit(after.tops) < 3 <= _longest_suit(before.tops):
        return _("It leaves no three cards of a suit on the board, so nobody has a flush.")
    if after.tops == before.tops and old == new:
        return _("You keep {hand}, and add nothing to the board.").format(hand=new)
    return ""


def _follow_up(board: Turnstile, action: int) -> str:
    """Name the card left in hand that would most improve the mover's hand after a play."""
    held, played = outs.after_play(board, action), notation.parts(board, action)[1][0]
    hands = {
        held.cards ^ bits.only(leaving) | bits.only(card): card
        for card in bits.members(board.hands[board.player] ^ bits.only(played))
        for leaving in bits.members(held.cards)
        if held.meld >> leaving & 1 or colours_differ(card, leaving)
    }
    best = max(hands, key=ranking.value, default=held.cards)
    if kind(best) <= kind(held.cards):
        return ""
    sentence = _("It keeps {card} in hand, which could give you {hand} next turn.")
    return sentence.format(card=face_of(hands[best]), hand=hand_name(best))


def _longest_suit(held: int) -> int:
    return max(bits.count(held >> suit & cards.CLUBS) for suit in range(cards.SUITS))


def _better_hands(board: Turnstile, seat: int) -> Iterator[Remark]:
    """Yield the commonest kinds of hand that would beat the seat now, each by its least meld."""
    held, melds = outs.holding(board, seat), outs.rival_melds(board, seat)
    better = sorted(outs.beating(melds, held), key=lambda meld: ranking.value(held.tops | meld))
    kinds = [kind(held.tops | meld) for meld in better]
    sentence = _(
        "With {meld}, {seat} would beat you with {hand}. Possible melds that win with that kind"
        " of hand: {count} of {total}."
    )
    for common, count in Counter(kinds).most_common(FEARED_KINDS):
        meld = better[kinds.index(common)]
        yield Remark(
            sentence.format(
                meld=spread(bits.members(meld)),
                seat=_(SEATS[1 - seat]),
                hand=hand_name(held.tops | meld),
                count=count,
                total=len(melds),
            )
        )


def _breaking_cover(board: Turnstile, seat: int) -> Iterator[Remark]:
    """Yield the rival's cover that would hurt most, if one lowers the kind of the seat's hand."""
    held = outs.holding(board, seat)
    left = {
        held.cards ^ bits.only(top) | bits.only(card): top
        for top in bits.members(held.tops)
        for card in bits.members(outs.rival_cards(board, seat))
        if colours_differ(card, top)
    }
    worst = min(left, key=ranking.value, default=held.cards)
    if board.hands[1 - seat] and kind(worst) < kind(held.cards):
        sentence = _("{seat} might cover {card}, and leave you only {hand}.")
        top = left[worst]
        text = sentence.format(seat=_(SEATS[1 - seat]), card=face_of(top), hand=hand_name(worst))
        yield Remark(text, _slots(board, bits.only(top)))
