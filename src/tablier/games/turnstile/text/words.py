"""Texas Turnstile in sentences: what a move did, what to do now, and who won."""

from collections.abc import Sequence

from tablier.core import bits
from tablier.core.language import N_, _, ngettext
from tablier.core.players import OVER
from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.text import notation
from tablier.games.turnstile.text.card_names import best_five, face_of, hand_name, shown, spread

SEATS = (N_("South"), N_("North"))
# For each verb, by how many of the move's cards the reader cannot see.
DEEDS = {
    "load": (
        N_("{seat} loads {card} into the turnstile."),
        N_("{seat} loads a card into the turnstile."),
    ),
    "meld": (N_("{seat} melds {card}, face down."), N_("{seat} melds a card, face down.")),
    "discard": (N_("{seat} discards {card}."), N_("{seat} discards a card, face down.")),
    "swap": (
        N_("{seat} swaps {card} into the meld and discards {other}."),
        N_("{seat} swaps a card into the meld and discards {other}."),
        N_("{seat} swaps a card into the meld and discards the one it replaces."),
    ),
    "cover": (N_("{seat} covers {other} with {card}."),),
}


def describe(
    board: Turnstile, action: int, seat: int | None, past: Sequence[Turnstile]
) -> list[str]:
    after = board.after(action)
    if board.phase == cards.DEAL:
        dealt = _("The deck is shuffled, and each player gets a face-down stock of 26 cards.")
        return [] if after.phase == cards.DEAL else [dealt]
    if board.phase == cards.DRAW:
        return [] if after.phase == cards.DRAW else _draws([*past, board], after, seat)
    if board.phase == cards.FLIP:
        return _flip(after, action, seat)
    if action == cards.FOLD:
        return _fold(board, after, seat)
    verb, moved = notation.parts(board, action)
    deed = _(DEEDS[verb][notation.hidden_cards(board, verb, seat)]).format(
        seat=_(SEATS[board.player]), card=face_of(moved[0]), other=face_of(moved[-1])
    )
    if board.phase == cards.PLAY and after.phase != cards.PLAY:
        return [deed, *_showdown(board, after, seat)]
    return [deed]


def heading(board: Turnstile) -> str:
    if board.player == OVER:
        return _("The game ended in round {round}.").format(round=board.round)
    return _("Round {round} of {rounds}. {seat} leads.").format(
        round=board.round, rounds=board.rounds, seat=_(SEATS[board.leader])
    )


def _draws(boards: list[Turnstile], after: Turnstile, seat: int | None) -> list[str]:
    """Sum up the draw that the last of the boards completes."""
    first = len(boards) - 1
    while first and boards[first - 1].phase == cards.DRAW:
        first -= 1
    if not first and any(boards[0].hands):  # the draw may have begun earlier
        return [heading(after), _("Both players draw until they hold eight cards.")]
    sentences = [heading(after)]
    for drawer, (kept, hand) in enumerate(zip(boards[first].hands, after.hands, strict=True)):
        drawn = bits.members(hand & ~kept)
        sentence = ngettext("{seat} draws {count} card.", "{seat} draws {count} cards.", len(drawn))
        if drawer == seat:
            sentence = _("{seat} draws {cards}.")
        sentences.append(
            sentence.format(seat=_(SEATS[drawer]), count=len(drawn), cards=spread(drawn))
        )
    return sentences


def _flip(after: Turnstile, card: int, seat: int | None) -> list[str]:
    sentence = _("The turnstile turns up {card}, which {seat} loaded.")
    sentences = [sentence.format(card=face_of(card), seat=_(SEATS[after.laid[1] >> card & 1]))]
    if after.phase != cards.FLIP:
        loader = 0 if after.loads[0] else 1
        sentence = _("The sixth card, which {seat} loaded, stays face down.")
        if loader == seat:
            sentence = _("The sixth card, {card}, stays face down.")
        sixth = face_of(bits.lowest(after.loads[loader]))
        sentences.append(sentence.format(seat=_(SEATS[loader]), card=sixth))
    return sentences


def _fold(board: Turnstile, after: Turnstile, seat: int | None) -> list[str]:
    folder = board.player
    sentence = _("{seat} folds, which costs {cost} cards and saves {saved}.").format(
        seat=_(SEATS[folder]),
        cost=bits.count(board.staked(folder)),
        saved=bits.count(board.hands[folder]),
    )
    return [sentence, *_takings(board, after, 1 - folder, seat)]


def _showdown(board: Turnstile, after: Turnstile, seat: int | None) -> list[str]:
    hands = [shown(after, side) for side in (0, 1)]
    sentences = [
        _("{seat} shows {meld} and has {hand}: {five}.").format(
            seat=_(SEATS[side]),
            meld=spread(bits.members(after.shown_melds[side])),
            hand=hand_name(hands[side]),
            five=spread(best_five(hands[side])),
        )
        for side in (board.leader, 1 - board.leader)
    ]
    if after.owned(0) == board.owned(0):
        return [*sentences, _("The hands tie, so both players take back their own cards.")]
    winner = 0 if after.owned(0) & ~board.owned(0) else 1
    sentence = _("{seat} has the better hand and takes the table.")
    if hand_name(hands[0]) == hand_name(hands[1]):
        sentence = _("{seat} has the higher side cards and takes the table.")
    sentences.append(sentence.format(seat=_(SEATS[winner])))
    return sentences + _takings(board, after, winner, seat)


def _takings(board: Turnstile, after: Turnstile, winner: int, seat: int | None) -> list[str]:
    """Say what changed hands. Both seats see those cards, but a spectator does not."""
    won = bits.members(after.owned(winner) & ~board.owned(winner))
    sentence = _("{seat} gains {count} cards.") if seat is None else _("{seat} gains {cards}.")
    return [
        sentence.format(seat=_(SEATS[winner]), count=len(won), cards=spread(won)),
        _("{first} now owns {south} of the cards, and {second} {north}.").format(
            first=_(SEATS[0]),
            second=_(SEATS[1]),
            south=bits.count(after.owned(0)),
            north=bits.count(after.owned(1)),
        ),
    ]


def prompt(board: Turnstile) -> str:
    examples = {}
    for action in reversed(board.actions()):
        verb, moved = notation.parts(board, action)
        examples[verb] = " ".join([verb, *(cards.NAMES[card] for card in moved)])
    if board.phase == cards.LOAD:
        count = cards.FULL_LOAD - bits.count(board.loads[board.player])
        return ngettext(
            "Load {count} more card into the turnstile, as in '{load}'.",
            "Load {count} cards into the turnstile, one at a time, as in '{load}'.",
            count,
        ).format(count=count, **examples)
    if board.phase == cards.MELD:
        count = cards.FULL_MELD - bits.count(board.melds[board.player])
        task = ngettext(
            "Meld {count} more card, for your use alone, as in '{meld}'.",
            "Meld {count} cards, for your use alone, one at a time, as in '{meld}'.",
            count,
        ).format(count=count, **examples)
    elif "cover" in examples:
        task = _("Play a card from your hand, as in '{cover}', '{swap}' or '{discard}'.")
    else:
        task = _("Your colours allow no cover. Play a card, as in '{swap}' or '{discard}'.")
    return f"{task.format(**examples)} {_price_of_folding(board)}"


def _price_of_folding(board: Turnstile) -> str:
    after = board.after(cards.FOLD)
    sentence = _("To give up {cost} cards and keep the rest, type 'fold'.")
    if after.player == OVER and after.winners >> 1 - board.player & 1:
        sentence = _("To fold would cost {cost} cards and lose the game.")
    elif after.player == OVER:
        sentence = _("To give up {cost} cards and end the game in a draw, type 'fold'.")
        if after.winners:
            sentence = _("To give up {cost} cards and still win the game, type 'fold'.")
    return sentence.format(cost=bits.count(board.staked(board.player)))


def verdict(board: Turnstile) -> str:
    if not board.winners:
        return _("The last round is over, and the game is drawn at 26 cards each.")
    winner = bits.lowest(board.winners)
    sentence = _("The last round is over, and {seat} wins by {most} cards to {fewest}.")
    if board.ending == cards.OUT_OF_CARDS:
        sentence = _(
            "{seat} wins by {most} cards to {fewest}: {loser} cannot fill a hand of eight."
        )
    return sentence.format(
        seat=_(SEATS[winner]),
        loser=_(SEATS[1 - winner]),
        most=bits.count(board.owned(winner)),
        fewest=bits.count(board.owned(1 - winner)),
    )
