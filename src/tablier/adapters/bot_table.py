"""One game in which chance, and any bots, play by themselves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablier.bots.specs import Roster
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.seeds import derived
from tablier.core.state import State

MOST_DEALS = 1000


@dataclass(frozen=True)
class BotTable:
    """It waits for a seat that has no bot, or is over. It never changes, and it pickles."""

    state: State[Any]
    bots: Mapping[int, str]  # the specs, by seat
    roster: Roster
    seed: int
    ply: int
    seen: Mapping[int, tuple[str, ...]]  # the moves as each bot saw them

    def after(self, action: int) -> "BotTable":
        """Return the table when it next waits. Raises IllegalMove."""
        self.state.move(action)
        return self._moved(int(action)).played_on()

    def played_on(self) -> "BotTable":
        table = self
        while table.state.player == CHANCE or table.state.player in self.bots:
            table = table._moved(table._own_move())
        return table

    def _own_move(self) -> int:
        state, seed = self.state, derived(self.seed, self.ply)
        if state.player == CHANCE:
            return int(state.board().random_action(Rng(seed)))
        bot = self.roster(self.bots[state.player], seed=seed)
        return state.action(bot.choose(state, self.seen[state.player]))

    def _moved(self, action: int) -> "BotTable":
        game, board = self.state.game, self.state.board()
        seen = {
            seat: (*moves, game.mask_token(board, game.token(board, action), seat))
            for seat, moves in self.seen.items()
        }
        state = State(game, board.after(action))
        return BotTable(state, self.bots, self.roster, self.seed, self.ply + 1, seen)


def dealt(start: State[Any], bots: Mapping[int, str], roster: Roster, seed: int) -> BotTable:
    """Return a new game. One that ends before the caller has a move is passed over."""
    for deal in range(MOST_DEALS):
        table = BotTable(start, bots, roster, derived(seed, deal), 0, dict.fromkeys(bots, ()))
        table = table.played_on()
        if table.state.player != OVER:
            return table
    raise stalled()


def stalled() -> TablierError:
    sentence = _("{count} games in a row ended before your seat had a move to make.")
    return TablierError(sentence.format(count=MOST_DEALS))


def not_started() -> TablierError:
    return TablierError(_("No game is under way. Call reset() first."))
