"""Seeded games between bots, for the scripts that measure the coach."""

from collections.abc import Sequence
from typing import Any

import tablier
from tablier.core.game import Game
from tablier.core.seeds import chance_move, derived
from tablier.records import Record


def spar(game: Game[Any], specs: Sequence[str], seed: int, random_plies: int = 0) -> Record:
    """Return a game between these bots, a seat each, whose first choices are random."""
    bots = [tablier.bot(spec, seed=derived(seed, seat, 0)) for seat, spec in enumerate(specs)]
    opener, state, moves = tablier.bot("random", seed=seed), game.start(), list[str]()
    seen: list[list[str]] = [[] for _spec in specs]
    while state.winners is None:
        if state.player == tablier.CHANCE:
            token = chance_move(state, derived(seed, len(moves), 1))
        else:
            bot = opener if random_plies > 0 else bots[state.player]
            token, random_plies = bot.choose(state, seen[state.player]), random_plies - 1
        for seat, history in enumerate(seen if game.hidden else ()):
            history.append(state.seen(token, seat))
        moves.append(token)
        state = state.play(token)
    return Record(game.start(), tuple(moves))
