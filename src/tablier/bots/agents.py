"""A researcher's own agent: a function in a Python file, which is shown one seat's turn.

Reading an agent runs its file. So only a path that the user gives may come here: never a name
from a record or a request.
"""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Event
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.errors import IllegalMove, RulesError, TablierError, quoted
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.state import State
from tablier.filegames.source import Source, abridged, text_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

USUAL_FUNCTION = "act"
# Not `club:weights=mine.py`, which is a level's spec.
SPEC = re.compile(
    r"(?!\w+:\w+=)(?P<path>.{1,3800}\.py)(?::(?P<function>\w{1,200}))?", re.IGNORECASE
)


@dataclass(frozen=True)
class AgentTurn:
    """All that an agent is given."""

    state: State[Any]  # where anything is hidden, one random world that agrees with the view
    history: tuple[str, ...]  # the moves so far, as the seat saw them
    seed: int  # for the agent's own random choices, so that a match repeats

    @property
    def seat(self) -> int:
        return self.state.player

    @property
    def view(self) -> str:
        return self.state.view(self.seat)

    @cached_property
    def observation(self) -> "NDArray[np.float32]":
        import numpy as np  # late, so that `import tablier` stays light

        flat = np.array(self.state.observation(self.seat), np.float32)
        return flat.reshape(self.state.game.observation_shape)

    @cached_property
    def mask(self) -> "NDArray[np.bool_]":
        return self.state.mask()


class Agent:
    """It pickles as its file's text, so every worker plays the agent that the run began with."""

    def __init__(self, path: Path, text: str, function: str, base: str | None) -> None:
        """Run the file, or raise TablierError. `base` is where its path was given from, if any."""
        from tablier.bots.workspace import Workspace  # late, so that `import tablier` stays light

        self.path, self.function, self._source = path, function, Source(path.name, text)
        self.name = path.name if function == USUAL_FUNCTION else f"{path.name}:{function}"
        self.digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
        self.workspace, self._base = Workspace(path, text, base), base
        self._module = self._run()
        found = vars(self._module)
        if not callable(found.get(function)):
            sentence = _("{file} has no function {name}(turn), which an agent needs.")
            raise TablierError(sentence.format(file=path.name, name=function))
        self._act: Callable[[AgentTurn], Any] = found[function]
        self._games = found.get("GAMES")
        if not isinstance(self._games, list | tuple | set | None):
            sentence = _("GAMES in {file} is a list of games' names, not {value}.")
            raise TablierError(sentence.format(file=path.name, value=quoted(self._games)))

    def _run(self) -> ModuleType:
        module, source = ModuleType(f"tablier_agent_{self.digest[:16]}"), self._source
        module.__file__ = str(self.path)
        try:
            with self.workspace.entered(module):
                exec(compile(source.text, source.name, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise RulesError(source.explain(error)) from error
        return module

    def plays(self, game: Game[Any]) -> bool:
        return self._games is None or game.name in self._games

    def check(self, game: Game[Any]) -> None:
        """Raise TablierError if the file says that it is for other games."""
        if not self.plays(game):
            sentence = _("The agent {name} does not play {game}: see GAMES in its file.")
            raise TablierError(sentence.format(name=self.name, game=game.name))

    def action(self, turn: AgentTurn) -> int:
        """Return the legal action that the function chooses, or raise RulesError."""
        try:
            with self.workspace.entered(self._module):
                answer = self._act(turn)
        except (Exception, SystemExit) as error:
            raise _fault(self._source.explain(error), turn) from error
        state = turn.state
        try:
            return state.action(answer if isinstance(answer, str) else state.move(answer))
        except IllegalMove as refusal:
            sentence = _(
                "The agent {name} returned {value}, which is no legal token or action id. "
                "The legal ones: {moves}"
            )
            moves = abridged([f"{token}={state.action(token)}" for token in state.legal_moves()])
            problem = sentence.format(name=self.name, value=quoted(answer), moves=moves)
            raise _fault(problem, turn) from refusal

    def __reduce__(self) -> tuple[object, ...]:
        return Agent, (self.path, self._source.text, self.function, self._base)


class AgentBot(Bot):
    def __init__(self, agent: Agent, seed: int) -> None:
        super().__init__(seed)
        self._agent = agent
        agent.workspace.report()

    def prepare(self, game: Game[Any], progress: Callable[[float], None]) -> None:
        self._agent.check(game)

    def _decide(
        self, game: Game[Any], board: Board, history: Sequence[str], stop: Event | None
    ) -> int:
        self._agent.check(game)
        seed = self._rng.new_seed() >> 32  # every library takes a seed of 32 bits
        return self._agent.action(AgentTurn(State(game, board), tuple(history), seed))


def is_agent(spec: object) -> bool:
    """Return whether a spec is `PATH.py` or `PATH.py:FUNCTION`. It opens nothing."""
    return isinstance(spec, str) and SPEC.fullmatch(spec.strip()) is not None


def read_agent(spec: str) -> Agent:
    """Return the agent that a spec names, or raise TablierError."""
    found = SPEC.fullmatch(spec.strip())
    if found is None:
        sentence = _("An agent is FILE.py or FILE.py:FUNCTION, not {value}.")
        raise TablierError(sentence.format(value=quoted(spec)))
    path = Path(os.path.expanduser(found["path"]))
    base = None if path.is_absolute() else os.getcwd()
    return Agent(path.absolute(), text_of(path), found["function"] or USUAL_FUNCTION, base)


def _fault(problem: str, turn: AgentTurn) -> RulesError:
    place = _("It was the turn of seat {seat}, whose view was: {view}")
    return RulesError(f"{problem}\n{place.format(seat=turn.seat, view=turn.view)}", problem)
