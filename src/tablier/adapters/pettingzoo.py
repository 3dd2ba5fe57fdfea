"""Any game as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tablier.adapters.checks import Named, chosen_game
from tablier.adapters.extras import require_extra

if TYPE_CHECKING:
    from tablier.adapters.pettingzoo_env import TablierAEC

__all__ = ["env"]


def env(
    game: Named,
    /,
    *,
    opponents: Mapping[int, str] | None = None,
    render_mode: str | None = None,
    **options: object,
) -> "TablierAEC":
    """Return an environment whose agents are `player_0` and so on, or raise TablierError.

    `opponents` gives some seats to bots, by their specs. Those seats are not among the agents.
    """
    require_extra("pettingzoo", "pettingzoo")
    from tablier.adapters.pettingzoo_env import TablierAEC

    return TablierAEC(chosen_game(game, options), opponents or {}, render_mode)
