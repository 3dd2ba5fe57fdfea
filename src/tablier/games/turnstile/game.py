"""Texas Turnstile's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove
from tablier.core.game import Game, Paint
from tablier.core.language import N_
from tablier.core.options import Option
from tablier.core.rng import Rng
from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.text import diagram, notation, positions, refusals, views, words

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor


class TexasTurnstile(Game[Turnstile]):
    name = "turnstile"
    title = "Texas Turnstile"
    rules_version = 1
    summary = N_("Poker for two with no chips: build the board together, and win the cards.")
    credit = N_("Designed by Myles Wallace in 2011.")
    seat_titles = words.SEATS
    reasons = ("out-of-cards", "round-limit")
    minutes = (10, 20)
    offered = (
        Option(
            "rounds",
            40,
            N_("Round limit"),
            N_("After this many rounds, whoever owns more cards wins. Eight is a short match."),
            range(1, 100),
        ),
        Option(
            "flip",
            "after-meld",
            N_("Flip"),
            N_("When the board is turned up."),
            words={"after-meld": N_("After melding"), "before-meld": N_("Before melding")},
        ),
        Option(
            "discards",
            "down",
            N_("Discards"),
            N_("Whether the other player sees what you discard."),
            words={"down": N_("Face down"), "up": N_("Face up")},
        ),
    )
    hidden = True
    actions = cards.ACTIONS
    chance_actions = cards.CARDS
    observation_shape = (cards.PLANES, cards.CARDS)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        rounds = int(self.options["rounds"])
        self._empty = Turnstile(
            rounds, self.options["flip"] == "before-meld", self.options["discards"] == "up"
        )
        # In the longest round sixteen cards are drawn, each is played, and five are turned up.
        self.max_length = cards.DEALT + rounds * (4 * cards.FULL_HAND + cards.SLOTS)

    def opening(self) -> Turnstile:
        board = self._empty.copy()
        board.stocks = [0, cards.DECK]
        board.number_round(1)
        board.pass_turn()
        return board

    def read(self, position: str) -> Turnstile:
        return positions.read(positions.split(position), self._empty.copy())

    def write(self, board: Turnstile) -> str:
        return " ".join(positions.fields(board))

    def read_view(self, view: str, seat: int | None) -> Turnstile:
        return views.read(view, seat, self._empty.copy())

    def write_view(self, board: Turnstile, seat: int | None) -> str:
        return views.write(board, seat)

    def masked(self, board: Turnstile, seat: int | None) -> Turnstile:
        return super().masked(board, seat) if seat is None else board.redealt(seat, Rng(0))

    def token(self, board: Turnstile, action: int) -> str:
        return notation.token(board, action)

    def mask_token(self, board: Turnstile, token: str, seat: int | None) -> str:
        return notation.mask(board, token, seat)

    def retell(self, moves: Sequence[str], views: Sequence[str], seat: int, seed: int) -> list[int]:
        from tablier.games.turnstile.text.retelling import retold

        return retold(self.opening(), moves, views, seat, seed)

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def refusal(self, board: Turnstile, token: str) -> IllegalMove:
        return refusals.refusal(board, token)

    def diagram(self, board: Turnstile, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, viewers, paint)

    def describe(
        self, board: Turnstile, action: int, seat: int | None, past: Sequence[Turnstile]
    ) -> list[str]:
        return words.describe(board, action, seat, past)

    def mid_choice(self, board: Turnstile) -> bool:
        laid = {cards.LOAD: board.loads, cards.MELD: board.melds}.get(board.phase)
        return bool(laid and laid[board.player])

    def prompt(self, board: Turnstile) -> str:
        return words.prompt(board)

    def painter(self) -> "type[Painter[Turnstile]]":
        from tablier.games.turnstile.drawing.painter import TurnstilePainter

        return TurnstilePainter

    def strategy(self) -> "Strategy":
        from tablier.games.turnstile.bot.strategy import strategy

        return strategy(self.changed_options())

    def tutor(self) -> "Tutor[Turnstile]":
        from tablier.games.turnstile.teaching.tutor import TurnstileTutor

        return TurnstileTutor(self)

    def verdict(self, board: Turnstile) -> str:
        return words.verdict(board)
