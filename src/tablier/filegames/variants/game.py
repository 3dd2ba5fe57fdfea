"""A file's variant as a `Game`. All but its rulings is the original's."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING, Any, ClassVar

from tablier.core import pages, registry
from tablier.core.board import Board
from tablier.core.errors import IllegalMove, RulesError, TablierError, require
from tablier.core.evaluation import Evaluation
from tablier.core.game import Game, Paint
from tablier.core.guessing import Guesser
from tablier.core.inputs import NUMBER
from tablier.core.language import N_, _
from tablier.core.options import Option
from tablier.core.players import OVER
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.core.strategy import Pace, Selective, Strategy
from tablier.filegames.base import FileGame, pace_of
from tablier.filegames.declaration import Declaration
from tablier.filegames.source import Breach
from tablier.filegames.variants.board import Borrowed, BorrowedGuesser, Overlay, Rulings
from tablier.filegames.variants.caller import VariantCaller

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.tutor import Tutor

SWITCH = Option(
    "variant",
    "on",
    N_("Variant"),
    N_("Whether the changed rules apply."),
    words={"on": N_("The variant"), "off": N_("The original, to compare")},
)
SUFFIX = re.compile(rf"(.*?)(?: played=({NUMBER}))?(?: end=({NUMBER}):({NUMBER}))?")
SURVEYED_MOVES, SURVEYED_GAMES, JUDGED_GAMES = 600, 12, 30
# In seconds, for each call; set by judgement.
COSTS = {"allows": 3e-6, "judge": 3e-6, "state": 2e-5}


def facts(design: Declaration) -> dict[str, object]:
    """Return what a variant's class takes from its original, or raise Breach."""
    given: Any = getattr(design.kind, "original", None)
    if isinstance(given, str):
        with suppress(TablierError):
            given = registry.load(given)
    if not isinstance(given, Game) or isinstance(given, FileGame):
        sentence = _('A variant needs `original = "NAME"`, with one of: {names}.')
        raise Breach("", sentence.format(names=", ".join(registry.names())))
    if not any(map(design.has, ("start", "allows", "judge"))):
        raise Breach("", _("A variant needs one of the methods start(), allows() and judge()."))
    inherited = [replace(each, default=given.options[each.name]) for each in given.offered]
    for option in design.offered:
        if option.name in (*given.options, SWITCH.name):
            sentence = _("The name {name} is taken by another option. Choose a new one.")
            raise Breach("", sentence.format(name=option.name))
    return {
        "model": given,
        "offered": (*inherited, *design.offered, SWITCH),
        "hidden": given.hidden,
        "thrown_start": given.thrown_start,
        "reasons": (*given.reasons, *(design.reasons if design.has("judge") else ())),
        "credit": given.credit,
        "minutes": given.minutes,
        "summary": design.summary or given.summary,
    }


def inner(board: Board) -> Any:
    return board.inner if isinstance(board, Overlay) else board


class VariantGame(FileGame[Any]):
    """With only another start, its boards are the original's own. Otherwise they are overlays,
    also with `variant=off`, so that a comparison is between the same bots."""

    model: ClassVar[Game[Any]]  # the original, with the defaults that the file gives it

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        design, chosen = self.design, self.options
        self.original = game = type(self.model)(
            **{name: chosen[name] for name in self.model.options}
        )
        self.seats, self.actions, self.chance_actions = (
            game.seats,
            game.actions,
            game.chance_actions,
        )
        self.max_length, self.observation_shape = game.max_length, game.observation_shape
        self.reasons = (*game.reasons, *self.reasons[len(self.model.reasons) :])
        self._on = chosen[SWITCH.name] == "on"
        self._caller = VariantCaller(design, design.configured(chosen), game)
        if self._on:
            self._caller.start()
        self.forbids, self.judges = (self._on and design.has(each) for each in ("allows", "judge"))
        self._rulings = None
        if design.has("allows") or design.has("judge"):
            counts = self._on and design.mentions("played")
            fixed = self.forbids and self._has_fixed_tokens()
            self._rulings = Rulings(self._caller, self.forbids, self.judges, counts, fixed)
            self.pace = self._pace() if self._on else self._switched_on.pace

    @property
    def _switched_on(self) -> "VariantGame":
        return type(self)(**self.options | {SWITCH.name: "on"})

    def _has_fixed_tokens(self) -> bool:
        tokens: dict[int, str] = {}
        for board in islice(_random_play(self.original, SURVEYED_GAMES), SURVEYED_MOVES):
            for action in board.actions() if board.player >= 0 else ():
                token = self.original.token(board, action)
                if tokens.setdefault(action, token) != token:
                    return False
        return True

    def _pace(self) -> Pace | None:
        """Play the same games twice. What is asked again is asked throughout a search."""
        calls, boards = self._caller.calls, list[Board]()
        for _round in range(2):
            before, boards = calls.copy(), []
            with suppress(RulesError):
                boards += islice(_random_play(self, SURVEYED_GAMES), SURVEYED_MOVES)
        again = calls - before
        if not (boards and again):
            return None
        again["state"] = before["state"]  # a search meets new positions, and these were remembered
        cost = sum(COSTS[each] * again[each] for each in COSTS) / len(boards)
        compiled = 1 / self.original.tutor().pace
        if cost < compiled / 4:  # as when only the opening is ruled on
            return None
        games = max(sum(board.player == OVER for board in boards), 1)
        return pace_of(cost + compiled, len(boards) / games)

    def laid(self, board: Board, played: int = 0) -> Any:
        """Return the variant's board for one of the original's."""
        return board if self._rulings is None else Overlay(self._rulings, board, played)

    def seat_title(self, seat: int) -> str:
        return self.original.seat_title(seat)

    def named(self, names: Sequence[str]) -> AbstractContextManager[None]:
        return self.original.named(names)

    def mid_choice(self, board: Any) -> bool:
        return self.original.mid_choice(inner(board))

    def opening(self) -> Any:
        return self.laid(self._caller.opening.board())

    def write(self, board: Any) -> str:
        return self.original.write(inner(board)) + self._suffix(board)

    def write_view(self, board: Any, seat: int | None) -> str:
        return self.original.write_view(inner(board), seat) + self._suffix(board)

    def _suffix(self, board: Any) -> str:
        if self._rulings is None:
            return ""
        played = f" played={board.played}" if board.played else ""
        return played + (f" end={board.winners}:{board.ending}" if self.ended(board) else "")

    def ended(self, board: Board) -> bool:
        """Return whether the variant's own ruling has ended the game."""
        return board.player == OVER and board.ending >= len(self.original.reasons)

    def read(self, position: str) -> Any:
        return self._read(position, self.original.read)

    def read_view(self, view: str, seat: int | None) -> Any:
        return self._read(view, lambda text: self.original.read_view(text, seat))

    def _read(self, text: str, reader: Callable[[str], Board]) -> Any:
        found = SUFFIX.fullmatch(text)
        assert found
        board = self.laid(reader(found[1]), int(found[2] or 0))
        counts = self._rulings and self._rulings.counts
        if found[3] and self.judges:
            board.player, board.winners, board.ending = OVER, int(found[3]), int(found[4])
        require(
            self._suffix(board) == text[len(found[1]) :]
            and (counts or not found[2])
            and board.winners < 1 << self.seats
            and board.ending < len(self.reasons),
            _("This variant has no position that ends in that way."),
        )
        return board

    def token(self, board: Any, action: int) -> str:
        board.check()
        return self.original.token(inner(board), action)

    def mask_token(self, board: Any, token: str, seat: int | None) -> str:
        return self.original.mask_token(inner(board), token, seat)

    def normalise(self, text: str) -> str:
        return self.original.normalise(text)

    def readings(self, board: Any, text: str) -> Sequence[str]:
        return self.original.readings(inner(board), text)

    def refusal(self, board: Any, token: str) -> IllegalMove:
        if self.ended(board):
            return IllegalMove("game-over", _("The game is over."))
        if token in State(self.original, inner(board)).legal_moves():
            return IllegalMove("forbidden", _("This variant forbids that move."))
        return self.original.refusal(inner(board), token)

    def diagram(self, board: Any, viewers: Collection[int], paint: Paint) -> str:
        return self.original.diagram(inner(board), viewers, paint)

    def describe(self, board: Any, action: int, seat: int | None, past: Sequence[Any]) -> list[str]:
        return self.original.describe(inner(board), action, seat, [*map(inner, past)])

    def recap(self, boards: Sequence[Any]) -> list[str]:
        return self.original.recap([*map(inner, boards)])

    def prompt(self, board: Any) -> str:
        """The original's example might be a forbidden move."""
        if board.actions() == inner(board).actions():
            return self.original.prompt(inner(board))
        return super().prompt(board)

    def verdict(self, board: Any) -> str:
        if not self.ended(board):
            return self.original.verdict(inner(board))
        return self.with_reason(super().verdict(board), self.reasons[board.ending])

    def page(self, name: str) -> str | None:
        if name != "rules":
            return None
        note = _("The rest is as in {game}, whose rules follow.").format(game=self.original.title)
        return f"{super().page(name)}\n{note}\n\n{pages.borrowed(self.original, name)}"

    def painter(self) -> "type[Painter[Any]]":
        from tablier.filegames.variants.wrappers import painter_for

        return painter_for(self.model)

    def tutor(self) -> "Tutor[Any]":
        from tablier.filegames.variants.wrappers import BorrowedTutor

        return BorrowedTutor(self)

    def strategy(self) -> Strategy | None:
        return self._strategy

    @cached_property
    def _strategy(self) -> Strategy | None:
        strategy = self.original.strategy()
        if strategy is None or self._rulings is None:
            return strategy
        if self.design.has("judge") and not self._switched_on._is_foreseen:
            return None

        def borrowed(weights: Sequence[float]) -> Evaluation:
            lender = strategy.evaluation(weights)
            return BorrowedGuesser(lender) if isinstance(lender, Guesser) else Borrowed(lender)

        unlearned = replace(strategy, described=0, symmetries=tuple, network=None, curve=())
        unlearned = replace(unlearned, selective=Selective(), book=None, scatter=None)
        return replace(unlearned, evaluation=borrowed, endings=None, advice=None)

    @cached_property
    def _is_foreseen(self) -> bool:
        """Whether the original's evaluation favours the winners here. If the aim is to lose, or is
        something else altogether, random playouts are the better guide."""
        strategy = self.original.strategy()
        assert strategy
        evaluation, foreseen = strategy.evaluation(strategy.weights()), [1 / self.seats]
        last = None
        for board in islice(_random_play(self, JUDGED_GAMES), JUDGED_GAMES * SURVEYED_MOVES):
            if board.player != OVER:
                last = board.inner if evaluation.rests(board.inner) else last
            elif last is not None and board.winners:
                chances, last = enumerate(evaluation.chances(last)), None
                foreseen.append(fmean(each for seat, each in chances if board.winners >> seat & 1))
        return fmean(foreseen) > 1 / self.seats


def _random_play(game: Game[Any], games: int) -> Iterator[Any]:
    rng = Rng(0)
    for _game in range(games):
        yield (board := game.opening())
        while board.player != OVER:
            yield (board := board.after(board.random_action(rng)))
