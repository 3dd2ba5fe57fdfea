"""One moment of a game at rest: its picture, its notes, and the marks of the last move."""

from functools import cached_property

from tablier.core import bits
from tablier.core.drawing.known import Known
from tablier.core.drawing.scenes import Scene, replace
from tablier.core.language import _
from tablier.games.turnstile.drawing import art, card_count, layout, visible
from tablier.games.turnstile.drawing.stills import TurnstileStage, piece, ring
from tablier.games.turnstile.rules import cards, ranking
from tablier.games.turnstile.rules.board import Turnstile
from tablier.games.turnstile.text.card_names import best_five, hand_name, shown, spread
from tablier.games.turnstile.text.words import SEATS

LAST_MOVE = "#dff3ff"  # not the gold of what can be touched


class DrawnPosition:
    def __init__(self, known: Known[Turnstile]) -> None:
        self.known, self.board, screen = known, known.board, known.screen
        near = screen.facing if screen.seat is None else screen.seat
        self.stage = TurnstileStage(
            layout.TALL if screen.tall else layout.WIDE, near, self.board.rounds
        )
        # A showdown's cards stay on the table until the next hands are drawn.
        self.shows_down = self.board.last == cards.SHOWDOWN and self.board.phase in (
            cards.DRAW,
            cards.ENDED,
        )

    @cached_property
    def sight(self) -> visible.Visible:
        seen = visible.look(self.board, self.known.screen)
        if self.board.phase == cards.DEAL:
            return seen.changed(0, stock=0, owned=0).changed(1, stock=0, owned=0)
        if self.board.phase == cards.DRAW and self.shows_down:
            seen = replace(seen, round=seen.round - 1, leader=1 - self.board.leader)
        return visible.with_showdown(seen, self.board) if self.shows_down else seen

    @cached_property
    def takers(self) -> list[int]:
        """The seat that took the last round's table, or both after a tie."""
        if self.board.last != cards.SHOWDOWN:
            return [1 - (self.board.last - cards.FOLDED)]
        values = [ranking.value(shown(self.board, seat)) for seat in range(2)]
        return [seat for seat in range(2) if values[seat] == max(values)]

    @cached_property
    def move(self) -> tuple[str, list[int | None]]:
        """The last move's verb, and its cards as they were seen."""
        verb, *names = (self.known.last_move or "").split(":")
        return verb, [cards.CARD_NAMED.get(name) for name in names]

    @cached_property
    def bare(self) -> Scene:
        """The position, without the marks that a choice replaces."""
        stage, seen = self.stage, self.sight
        scene = stage.showdown(seen, (0, 1), self.takers) if self.shows_down else stage.still(seen)
        if self.board.phase == cards.DEAL:
            middle = stage.layout.slots[cards.SLOTS // 2]
            whole = [piece(None, middle.moved(-i, -1.5 * i)) for i in range(6)]
            scene = replace(scene, pieces=whole)
        return replace(scene, notes=self._notes())

    @cached_property
    def rest(self) -> Scene:
        marks = [*self._last_move(), *self.bare.marks, *self._result()]
        if not self.shows_down:
            marks += self.stage.best_so_far(self.sight)
        return replace(self.bare, marks=marks)

    def _last_move(self) -> list[str]:
        verb, moved = self.move
        if self.board.phase != cards.PLAY or verb not in ("cover", "swap", "discard"):
            return []
        seat = 1 - self.board.player
        quarters, side = self.stage.quarters(seat), self.sight.sides[seat]
        row, words = quarters.discards[: len(side.discards)], _("Discard")
        if verb == "cover":
            row = [self.stage.layout.slots[self.sight.tops.index(moved[0] or 0)]]
            return [ring(*row, colour=LAST_MOVE), art.chip(seat, row[0].x, row[0].foot, 15)]
        if verb == "swap":
            row, words = quarters.meld, _("Swap")
        return [ring(*row, colour=LAST_MOVE), art.flag(row, words, LAST_MOVE)]

    def _result(self) -> list[str]:
        if self.board.phase != cards.ENDED:
            return []
        title = _("A draw")
        if self.board.winners:
            title = _("{seat} wins").format(seat=_(SEATS[bits.lowest(self.board.winners)]))
        fewest, most = sorted(side.owned for side in self.sight.sides)
        words = _("{most} cards to {fewest}").format(most=most, fewest=fewest)
        if self.shows_down:
            return [art.banner(*self.stage.layout.banner, title, words)]
        x, y, _scale = self.stage.layout.slots[cards.SLOTS // 2]
        return [art.banner(x, y, title, words), self.folded()]

    def folded(self) -> str:
        """Return the plaque of the seat that folded the last round."""
        seat = 1 - self.takers[0]
        words = _("{seat} folds").format(seat=_(SEATS[seat]))
        return art.plaque(*self.stage.quarters(seat).plaque, words, seat=seat, lit=True)

    def outcome(self) -> str:
        """Return how the last round ended."""
        taker = _(SEATS[self.takers[0]])
        if self.board.last != cards.SHOWDOWN:
            folder = _(SEATS[1 - self.takers[0]])
            return _("{seat} folded, and {taker} took the table.").format(seat=folder, taker=taker)
        if len(self.takers) > 1:
            return _("The hands tied, and both players took back their own cards.")
        return _("{taker} took the table.").format(taker=taker)

    def _notes(self) -> dict[str, list[str]]:
        board, notes = self.board, {}
        if board.last == cards.SHOWDOWN:
            hands = [
                _("{seat} showed {meld} and had {hand}: {five}.").format(
                    seat=_(SEATS[seat]),
                    meld=spread(bits.members(meld)),
                    hand=hand_name(shown(board, seat)),
                    five=spread(best_five(shown(board, seat))),
                )
                for seat, meld in enumerate(board.shown_melds)
            ]
            tops = _("The board: {cards}").format(cards=spread(board.shown_tops))
            notes[_("Last showdown")] = [tops, *hands, self.outcome()]
        elif board.last != cards.NO_ROUND:
            notes[_("Last round")] = [self.outcome()]
        if self.sight.count:
            notes[_("Card count")] = [*card_count.lines(self.sight.count)]
        return notes
