"""Trifecta by best-reply search to depth 3, extended for captures and threats to keeps.

Its weights are set by judgement, in hundredths of a Fowl, and varied at random for each game:
material, pressure on and nearness to the Gigas, and attackers' distances against the guards.
"""

import random
from collections.abc import Sequence
from threading import Event
from typing import Any

from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.core.board import Board
from tablier.core.game import Game
from tablier.core.strategy import Handicap, Strategy
from tablier.games.trifecta.bot.terms import FAR, MOST_GUARDS, NAMES

FOWL_IN_ODDS = 0.4
MATERIAL = {
    "strength": 100,
    "swiftness": 100,
    "sight": 100,
    "beast": 120,
    "bear": 300,
    "gigas": 650,
}
MENACE = {"fowl": 40, "beast": 40, "bear": 160, "gigas": 200}  # of an attacker on an open gate
NEARNESS = {"fowl": 4, "beast": 4, "bear": 10}  # for each link nearer the Gigas


def judged_weights(rng: random.Random) -> list[float]:
    gigas, attack, defence = (rng.uniform(0.7, 1.3) for _ in range(3))
    worth: dict[str, float] = {"out": -400, "gate_held": 20 * defence}
    worth |= {f"has_{kind}": value * rng.uniform(0.9, 1.1) for kind, value in MATERIAL.items()}
    worth |= {f"guards_{count}": 30 * count * defence for count in range(1, MOST_GUARDS + 1)}
    worth |= {f"can_take_keep_with_wait_{wait}": 300 * attack for wait in range(3)}
    for pressure in range(1, 6):
        worth[f"rival_pressure_on_own_gigas_{pressure}"] = -40 * pressure * gigas
        for whose in ("unbound", "bound"):
            worth[f"pressure_on_gigas_{pressure}_{whose}"] = 25 * pressure * gigas
    for kind, value in NEARNESS.items():
        for links in range(1, FAR + 1):
            worth[f"links_to_gigas_{kind}_{links}"] = value * (FAR - links) * gigas
    for kind, value in MENACE.items():
        for moves in range(FAR):
            for guards in range(MOST_GUARDS + 1):
                menace = value * attack * (1 - moves / FAR) ** 2 * (1 - 0.25 * guards)
                worth[f"moves_to_gate_{kind}_{moves}_guards_{guards}"] = menace
    assert worth.keys() <= set(NAMES)
    return [worth.get(name, 0) * FOWL_IN_ODDS / 100 for name in NAMES]


class Yardstick(LevelBot):
    def __init__(self, seed: int) -> None:
        super().__init__(LEVELS["expert"], seed, evaluation=HEURISTIC)
        self._weights = judged_weights(random.Random(seed))

    def _handicap(self, strategy: Strategy) -> Handicap:
        return Handicap(depth=3)

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        return next(iter(self.rank(game, board, weights=self._weights).odds))
