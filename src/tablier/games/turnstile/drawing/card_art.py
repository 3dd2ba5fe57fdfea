"""Texas Turnstile's pack of cards."""

from functools import cache, partial

from tablier.core.drawing import playing_cards, svg
from tablier.games.turnstile.rules.cards import SUITS
from tablier.games.turnstile.text.card_names import RANKS, index_of

PACK = "turnstile"
PAPER, BLACK_INK = playing_cards.PAPER, playing_cards.BLACK_INK

pip = partial(playing_cards.pip, PACK)


@cache
def picture(card: int | None, scale: float) -> str:
    """Return a card's face, or the back for None."""
    if card is None:
        return svg.use("turnstile-back", scale)
    return playing_cards.face(PACK, *divmod(card, SUITS), scale)


def defs() -> str:
    indices = [*map(index_of, range(len(RANKS)))]
    return playing_cards.defs(PACK, indices, svg.use("turnstile-rotor", 0.33))
