"""One agent against our bots, as a Gymnasium environment. It needs the extra `pettingzoo`."""

from typing import TYPE_CHECKING, Any

from tablier.adapters.checks import Named, Opponents, chosen_game
from tablier.adapters.extras import require_extra
from tablier.adapters.keywords import keywords
from tablier.core.catalogue import installed
from tablier.core.game import Game

if TYPE_CHECKING:
    from tablier.adapters.gymnasium_env import TablierEnv

__all__ = ["env", "register"]

ENTRY_POINT = "tablier.adapters.gymnasium_env:TablierEnv"
VECTOR_ENTRY_POINT = "tablier.adapters.gymnasium_vector:TablierVectorEnv"


def env(
    game: Named,
    /,
    *,
    opponents: Opponents = "random",
    seat: int | None = None,
    strict: bool = False,
    render_mode: str | None = None,
    **options: object,
) -> "TablierEnv":
    """Return an environment for `seat`, or for a random seat in each game. Raises TablierError.

    An illegal action loses the game, and `info["refusal"]` says why; if `strict`, it raises.
    """
    require_extra("gymnasium", "pettingzoo")
    from gymnasium.envs.registration import EnvSpec

    from tablier.adapters.gymnasium_env import TablierEnv

    rules = chosen_game(game, options)
    made = TablierEnv(rules, opponents, seat, strict, render_mode)
    settings: dict[str, Any] = {
        "opponents": opponents if isinstance(opponents, str) else list(opponents),
        "seat": None if seat is None else rules.checked_seat(seat),
        "strict": bool(strict),
        "render_mode": render_mode,
    }
    settings |= keywords(rules)
    made.spec = EnvSpec(
        _id(rules), ENTRY_POINT, kwargs=settings, vector_entry_point=VECTOR_ENTRY_POINT
    )
    return made


def register() -> list[str]:
    """Let `gymnasium.make` find each installed game, and return their ids: `tablier/NAME-v1`."""
    require_extra("gymnasium", "pettingzoo")
    import gymnasium

    names = {_id(game): game.name for game in installed()}
    for each in names.keys() - gymnasium.registry.keys():
        gymnasium.register(
            each, ENTRY_POINT, kwargs={"game": names[each]}, vector_entry_point=VECTOR_ENTRY_POINT
        )
    return list(names)


def _id(game: Game[Any]) -> str:
    return f"tablier/{game.name}-v{game.rules_version}"
