"""OpenSpiel's classes for a game, a state and a bot, around the library's."""

from collections.abc import Callable, Mapping
from typing import Any, cast

import pyspiel

from tablier.adapters import arrays
from tablier.adapters.openspiel_observer import Observer
from tablier.adapters.seat_history import SeatHistory
from tablier.bots.specs import bot
from tablier.core.catalogue import seat_counts
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.options import Option, Value
from tablier.core.players import CHANCE, MOST_POINTS, OVER
from tablier.core.state import State

PLAYERS = {CHANCE: int(pyspiel.PlayerId.CHANCE), OVER: int(pyspiel.PlayerId.TERMINAL)}


def register(model: Game[Any]) -> str:
    """Register a game, with its options as the defaults, and return its name in OpenSpiel."""
    kind = _type(model, seat_counts(model))
    # A class, since OpenSpiel keeps it past Python's end, when a function could not be freed.
    pyspiel.register_game(kind, type(SpielGame.__name__, (SpielGame,), {"model": model}))
    return str(kind.short_name)


def _type(game: Game[Any], seats: list[int]) -> Any:
    chance, information = pyspiel.GameType.ChanceMode, pyspiel.GameType.Information
    return pyspiel.GameType(
        short_name=f"tablier_{game.name}",
        long_name=f"{game.title} (Tablier, rules v{game.rules_version})",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if game.chance_actions else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if game.hidden else information.PERFECT_INFORMATION
        ),
        utility=_utility(game),
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game),
    )


def _utility(game: Game[Any]) -> Any:
    kinds, total = pyspiel.GameType.Utility, _total(game)
    if len(game.teams) == 1:
        return kinds.IDENTICAL
    return kinds.GENERAL_SUM if total is None else kinds.CONSTANT_SUM if total else kinds.ZERO_SUM


def _total(game: Game[Any]) -> float | None:
    """Return what the seats' rewards add up to, if that is fixed."""
    sizes = set(map(len, game.teams)) or {1}
    if len(game.teams) == 1 or len(sizes) > 1:
        return None
    if game.goal == "win" or not (stakes := game.stakes):
        return 0.0
    return None if stakes.total is None else stakes.sign * stakes.total * sizes.pop() + 0.0


def _reward_range(game: Game[Any]) -> tuple[float, float]:
    if game.goal != "win":
        return -MOST_POINTS * game.seats, MOST_POINTS * game.seats
    rivals = (len(game.teams) or game.seats) - 1
    return -1 / rivals if rivals else 0.0, 1.0


def _parameters(game: Game[Any]) -> dict[str, Value]:
    found = game.options
    for option in game.offered:
        if found[option.name] in (words := _numbered_words(option)):
            found[option.name] = _first_word(option) - words.index(str(found[option.name]))
    return found


def _numbered_words(option: Option) -> list[str]:
    """A parameter has one type. Unless all its values read as words, those are -1, -2 and so on."""
    read = (pyspiel.game_parameters_from_string(f"a(b={word})")["b"] for word in option.words)
    return list(option.words) if option.numbers or list(read) != list(option.words) else []


def _first_word(option: Option) -> int:
    """Words come below any negative numbers that the option has."""
    return min([0, *option.numbers[:1]]) - 1


def _under(model: Game[Any], parameters: Mapping[str, Value]) -> Game[Any]:
    options = model.options | dict(parameters)
    for option in model.offered:
        value, words = options[option.name], _numbered_words(option)
        if isinstance(value, int) and 0 <= _first_word(option) - value < len(words):
            options[option.name] = words[_first_word(option) - value]
    return type(model)(**options)


def _loaded(model: Game[Any], parameters: Mapping[str, Value]) -> Any:
    name = f"tablier_{model.name}"
    known = name in pyspiel.registered_names()
    return pyspiel.load_game(name if known else register(model), parameters)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    model: Game[Any]

    def __init__(self, parameters: Mapping[str, Value] | None = None) -> None:
        self.game = game = _under(self.model, parameters or {})
        facts = pyspiel.GameInfo(
            num_distinct_actions=game.actions,
            max_chance_outcomes=game.chance_actions,
            num_players=game.seats,
            min_utility=_reward_range(game)[0],
            max_utility=_reward_range(game)[1],
            utility_sum=_total(game),
            max_game_length=game.max_length,
        )
        super().__init__(_type(game, [game.seats]), facts, _parameters(game))
        self._opening = game.start()

    def new_initial_state(self, position: str | None = None) -> "SpielState":
        start = self._opening if position is None else self.game.parse(position)
        return SpielState(self, SeatHistory(start))

    def make_py_observer(self, wanted: Any = None, parameters: Any = None) -> Observer:
        if isinstance(wanted, dict):  # OpenSpiel passes the parameters alone for the default
            wanted, parameters = None, wanted
        if parameters:
            sentence = _("An observer takes no parameters, not {value}.")
            raise TablierError(sentence.format(value=quoted(parameters)))
        return Observer(self.game, wanted or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[object, ...]:
        return _loaded, (self.model, _parameters(self.game))


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by copying its attributes. The only one costs nothing to copy."""

    def __init__(self, game: SpielGame, line: SeatHistory) -> None:
        super().__init__(game)
        self.line = line

    @property
    def game_state(self) -> State[Any]:
        """The library's state, with every seat's secrets."""
        return self.line.state

    def current_player(self) -> int:
        player = self.line.state.player
        return PLAYERS.get(player, player)

    def is_terminal(self) -> bool:
        return self.line.state.player == OVER

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.line.state.board().actions())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        board = self.line.state.board()
        if board.player != CHANCE:
            return []
        weights = board.weights()
        total = sum(weights)
        return [(each, w / total) for each, w in zip(board.actions(), weights, strict=True)]

    def _apply_action(self, action: int) -> None:
        self.line = self.line.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        """An action has a token only where it is legal."""
        state = self.line.state
        if player == self.current_player() and action in state.board().actions():
            return state.move(action)
        return f"#{action}"

    def returns(self) -> list[float]:
        return arrays.rewards(self.line.state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Return a state that the seat cannot tell from this one, drawn from what it knows."""
        game = self.line.state.game
        if not game.hidden:
            return cast(SpielState, self.clone())
        seat, seed = game.checked_seat(player), int(sampler() * 2**53)
        actions = self.line.retold(seat, seed)
        if actions is None:
            return SpielState(self.get_game(), self.line.resampled(seat, seed))
        twin: SpielState = self.get_game().new_initial_state()
        for action in actions:
            twin.apply_action(action)
        return twin

    def __str__(self) -> str:
        return self.line.state.position


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """It keeps nothing between moves, so it needs telling of none."""

    def __init__(self, spec: str, seed: int | None) -> None:
        super().__init__()
        self._bot = bot(spec, seed=seed)

    def step(self, state: SpielState) -> int:
        if not isinstance(state, SpielState):
            raise TablierError(_("Tablier's bots play only the games that Tablier registers."))
        line = state.line
        history = line.memory(line.state.player).moves if line.state.player >= 0 else ()
        return line.state.action(self._bot.choose(line.state, history))

    def restart(self) -> None:
        pass

    def restart_at(self, state: SpielState) -> None:
        pass
