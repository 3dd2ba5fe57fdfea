"""Reads bot specs: `NAME[:key=value,...]`, or an agent's `FILE.py[:FUNCTION]`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tablier.bots.agents import Agent, AgentBot, is_agent, read_agent
from tablier.bots.baselines import MctsBot, RandomBot
from tablier.bots.bot import Bot
from tablier.bots.levels import EVALUATIONS, HEURISTIC, LEVELS, LevelBot
from tablier.bots.sources import digest, note
from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import checked_seed, lower
from tablier.core.language import N_, _
from tablier.core.options import read_pairs

LONGEST_SPEC = 4096


@dataclass(frozen=True)
class Setting:
    least: float
    most: float
    whole: bool = True

    def read(self, name: str, text: str) -> float:
        form = r"[0-9]{1,18}" if self.whole else r"(?:[0-9]++\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]+)?"
        if re.fullmatch(form, lower(text)) and self.least <= float(text) <= self.most:
            return int(text) if self.whole else float(text)
        sentence = _("{name} is a number from {least} to {most}, not {value}.")
        if self.whole:
            sentence = _("{name} is a whole number from {least} to {most}, not {value}.")
        raise TablierError(
            sentence.format(name=name, least=self.least, most=self.most, value=quoted(text))
        )


def _evaluation(name: str, text: str) -> str:
    if lower(text) not in EVALUATIONS:
        sentence = _("{name} is one of {values}, not {value}.")
        values = ", ".join(EVALUATIONS)
        raise TablierError(sentence.format(name=name, values=values, value=quoted(text)))
    return lower(text)


SETTINGS: dict[str, Callable[[str, str], float | str | Path]] = {
    "simulations": Setting(1, 10**12).read,
    "nodes": Setting(1, 10**15).read,
    "seconds": Setting(0.0001, 10**6, whole=False).read,
    "threads": Setting(1, 256).read,
    "memory": Setting(1, 10**6).read,
    "evaluation": _evaluation,
    "weights": lambda _name, text: Path(text),
}
LEVEL_SETTINGS = "nodes", "seconds", "threads", "memory", "evaluation", "weights"
KINDS: dict[str, tuple[Callable[..., Bot], tuple[str, ...]]] = {
    "random": (RandomBot, ()),
    "mcts": (MctsBot, ("simulations", "seconds", "threads", "memory")),
    **{name: (partial(LevelBot, level), LEVEL_SETTINGS) for name, level in LEVELS.items()},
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

# What agents are rated against. None reads a clock or a trained network.
BASELINES = (
    "random",
    "mcts:simulations=100",
    "club:nodes=1000,evaluation=heuristic",
    "expert:nodes=10000,evaluation=heuristic",
)


@dataclass(frozen=True)
class Roster:
    """Makes bots from specs. It runs no file but those of the agents that it holds, by spec."""

    agents: Mapping[str, Agent]

    @classmethod
    def reading(cls, specs: Iterable[str]) -> "Roster":
        """Run the files that a user's own specs name, once each. Raises TablierError."""
        return cls({spec: read_agent(spec) for spec in dict.fromkeys(filter(is_agent, specs))})

    def __call__(self, spec: str, *, seed: int | None = None) -> Bot:
        if isinstance(spec, str) and spec in self.agents:
            return AgentBot(self.agents[spec], checked_seed(seed))
        name, settings = read_spec(spec)
        if weights := settings.get("weights"):
            note({str(weights): digest(str(weights))})
        return KINDS[name][0](checked_seed(seed), **settings)


def bot(spec: str, *, seed: int | None = None) -> Bot:
    """Return the bot that a spec describes, or raise TablierError.

    With a seed, no clock and one thread, the same calls get the same moves. An agent's file is run:
    never pass a stranger's text.
    """
    return Roster.reading([spec])(spec, seed=seed)


def read_spec(spec: str) -> tuple[str, dict[str, float | str | Path]]:
    """Return the name and settings of one of our own bots, or raise TablierError."""
    text = spec if isinstance(spec, str) else ""
    if len(text) > LONGEST_SPEC:
        sentence = _("A bot and its settings take at most {count} characters.")
        raise TablierError(sentence.format(count=LONGEST_SPEC))
    name, colon, rest = (part.strip() for part in text.partition(":"))
    name = lower(name)
    if name not in KINDS:
        raise TablierError(
            _("There is no bot {name}. Choose from: {names}.").format(
                name=quoted(name or spec), names=", ".join(KINDS)
            )
        )
    keys = KINDS[name][1]
    settings: dict[str, float | str | Path] = {}
    for key, value in read_pairs(rest.split(",") if colon else ()).items():
        if key not in keys:
            sentence = _("The bot {name} has no setting {key}. Choose from: {keys}.")
            if not keys:
                sentence = _("The bot {name} takes no settings.")
            raise TablierError(sentence.format(name=name, key=quoted(key), keys=", ".join(keys)))
        settings[key] = SETTINGS[key](key, value)
    if "weights" in settings and settings.get("evaluation") == HEURISTIC:
        raise TablierError(
            _("The heuristic evaluation takes no weights. Leave out one of the two.")
        )
    return name, settings
