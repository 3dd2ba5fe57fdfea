"""Reads bot specs: `NAME[:key=value,...]`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tablier.bots.baselines import MctsBot, RandomBot
from tablier.bots.bot import Bot
from tablier.bots.levels import LEVELS, LevelBot
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import checked_seed, lower
from tablier.core.language import N_, _
from tablier.core.options import read_pairs


@dataclass(frozen=True)
class Setting:
    least: float
    most: float
    whole: bool = True

    def read(self, name: str, text: str) -> float:
        form = r"[0-9]{1,18}" if self.whole else r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]+)?"
        if re.fullmatch(form, text) and self.least <= float(text) <= self.most:
            return int(text) if self.whole else float(text)
        sentence = _("{name} is a number from {least} to {most}, not {value}.")
        if self.whole:
            sentence = _("{name} is a whole number from {least} to {most}, not {value}.")
        raise TablierError(
            sentence.format(name=name, least=self.least, most=self.most, value=quoted(text))
        )


SETTINGS = {
    "simulations": Setting(1, 10**12),
    "nodes": Setting(1, 10**15),
    "seconds": Setting(0.0001, 10**6, whole=False),
    "threads": Setting(1, 256),
    "memory": Setting(1, 10**6),
}
KINDS: dict[str, tuple[Callable[..., Bot], tuple[str, ...]]] = {
    "random": (RandomBot, ()),
    "mcts": (MctsBot, ("simulations", "seconds", "threads", "memory")),
    **{
        name: (partial(LevelBot, level), ("nodes", "seconds", "threads", "memory", "weights"))
        for name, level in LEVELS.items()
    },
}


@dataclass(frozen=True)
class Opponent:
    """A bot as the app offers it."""

    title: str
    manner: str


OPPONENTS = {
    "novice": Opponent(N_("Novice bot"), N_("Has just learned the rules, and misses a lot.")),
    "casual": Opponent(N_("Casual bot"), N_("Plays sensibly, but does not look far.")),
    "club": Opponent(N_("Club bot"), N_("Sees simple threats, and punishes slips.")),
    "expert": Opponent(N_("Expert bot"), N_("Plans ahead, and seldom errs.")),
    "master": Opponent(N_("Master bot"), N_("Thinks for a second a move, as well as it can.")),
}
FIRST_OPPONENT = "novice"


def bot(spec: str, *, seed: int | None = None) -> Bot:
    """Return the bot that a spec describes, or raise TablierError.

    With a seed, no clock and one thread, the same calls get the same moves.
    """
    name, settings = read_spec(spec)
    return KINDS[name][0](checked_seed(seed), **settings)


def read_spec(spec: str) -> tuple[str, dict[str, float | Path]]:
    """Return a spec's name and settings, or raise TablierError."""
    text = spec if isinstance(spec, str) else ""
    name, colon, rest = (part.strip() for part in text.partition(":"))
    name = lower(name)
    if name not in KINDS:
        raise TablierError(
            _("There is no bot {name}. Choose from: {names}.").format(
                name=quoted(name or spec), names=", ".join(KINDS)
            )
        )
    keys = KINDS[name][1]
    settings: dict[str, float | Path] = {}
    for key, value in read_pairs(rest.split(",") if colon else ()).items():
        if key not in keys:
            sentence = _("The bot {name} has no setting {key}. Choose from: {keys}.")
            if not keys:
                sentence = _("The bot {name} takes no settings.")
            raise TablierError(sentence.format(name=name, key=quoted(key), keys=", ".join(keys)))
        settings[key] = Path(value) if key == "weights" else SETTINGS[key].read(key, lower(value))
    return name, settings
