"""Asks a variant's file for its rulings, and notes which of them read the position."""

from collections import Counter
from contextlib import suppress
from typing import Any, NoReturn

from tablier.core.errors import RulesError, quoted
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.state import State
from tablier.filegames.api import END
from tablier.filegames.declaration import Declaration
from tablier.filegames.source import Breach, Pending, fault, moves_of
from tablier.filegames.variants.board import Overlay

MOST_REMEMBERED = 30_000  # rulings of each kind


class Unknown:
    """Stands for any move. A ruling that does not look at it holds for them all."""

    looked = False

    def _look(self, *anything: object) -> NoReturn:
        self.looked = True
        raise LookupError

    __getattr__ = __eq__ = __ne__ = __hash__ = __bool__ = __repr__ = __format__ = _look
    __class__ = property(_look)  # which `isinstance` asks for


class Reading:
    """A variant's `state`. It is made only when it is read, and so tells that it was."""

    def __get__(self, rules: Any, kind: type) -> State[Any]:
        vars(rules)["_read"] = True
        state: State[Any] = rules._caller.state_of(rules._board)
        return state


def _keep_nothing(rules: Any, name: str, value: object) -> None:
    if name != END:
        sentence = _("self.{name} would be lost: a variant keeps nothing from call to call.")
        raise AttributeError(sentence.format(name=name))
    vars(rules)[END] = value


class VariantCaller:
    def __init__(self, design: Declaration, kind: Any, original: Game[Any]) -> None:
        """`kind` is the file's class with the options set."""
        self.design, self.original, self.pending = design, original, Pending()
        added = {"state": Reading(), "original": original, "__setattr__": _keep_nothing}
        self.kind: Any = type(kind.__name__, (kind,), added)
        self.calls = Counter[str]()  # of the file's methods, and of its `state`
        self.opening = original.start()
        self._last: tuple[bytes, State[Any]] = b"", self.opening
        self._allowed: dict[tuple[int, int, str], bool] = {}
        self._ends: dict[tuple[bytes, int], tuple[int, int] | None] = {}

    def start(self) -> None:
        """Set `opening` to the variant's own."""
        rules = object.__new__(self.kind)
        vars(rules).update(state=self.opening, player=self.opening.player, played=0)
        try:
            state = self.kind.start(rules, self.opening)
            if not (isinstance(state, State) and state.game == self.original and state.player > -2):
                sentence = _(
                    "start() must return an unfinished position, such as state.play(MOVE) or "
                    "state.game.parse(POSITION)."
                )
                raise Breach("start", sentence)
        except (Exception, SystemExit) as error:
            raise RulesError(self.design.source.explain(error, self.kind)) from error
        self.opening = state

    def state_of(self, board: Overlay) -> State[Any]:
        """Return the same state for each move of one position, so that its text is written once."""
        last, fields = self._last, board.fields()
        if last[0] != fields:
            self.calls["state"] += 1
            last = self._last = fields, State(self.original, board.inner.copy())
        return last[1]

    def _asking(self, board: Overlay) -> Any:
        rules = object.__new__(self.kind)
        vars(rules).update(
            player=board.player, played=board.played, _board=board, _caller=self, _read=False
        )
        return rules

    def allows_anything(self, board: Overlay) -> bool:
        if self.design.catches:  # `move[0]` fails unseen, and the file may take that for a yes
            return False
        rules, move = self._asking(board), Unknown()
        with suppress(Exception):  # a real fault comes up again with a real move
            return self.kind.allows(rules, move) is True and not (move.looked or rules._read)
        return False

    def allows(self, board: Overlay, action: int) -> tuple[bool, bool]:
        """Return the ruling, and whether it holds in every position."""
        self.calls["allows"] += 1
        key = board.player, board.played, self.original.token(board.inner, action)
        if (known := self._allowed.get(key)) is not None:
            return known, True
        rules = self._asking(board)
        allowed = self.kind.allows(rules, key[2])
        if type(allowed) is not bool:
            sentence = _("allows() must return True or False, not {value}.")
            raise Breach("allows", sentence.format(value=quoted(allowed)))
        if not rules._read:
            _keep(self._allowed, key, allowed)
        return allowed, not rules._read

    def judged(self, board: Overlay) -> tuple[int, int] | None:
        """Return the winners as bits, and the ending, if the variant ends the game here."""
        self.calls["judge"] += 1
        key = board.fields(), board.played
        with suppress(KeyError):
            return self._ends[key]
        rules, end = self._asking(board), None
        if self.kind.judge(rules) is not None:
            raise Breach("judge", _("judge() returns nothing. It calls self.finish()."))
        if END in vars(rules):
            winners, ending = self.design.ending(vars(rules)[END], self.original.seats, "judge")
            end = winners, len(self.original.reasons) + ending
        _keep(self._ends, key, end)
        return end

    def halt(self, error: BaseException, board: Overlay) -> None:
        if not isinstance(error, KeyboardInterrupt):
            cause, error = error, self._blamed(error, board)
            error.__cause__ = cause
        self.pending.keep(error)

    def _blamed(self, error: BaseException, board: Overlay) -> RulesError:
        problem, searched = self.design.source.explain(error, self.kind), board.searched()
        if searched is None:
            return fault(problem, self.original.write(board.inner), ())
        origin, actions = moves_of(board.trail)
        first = state = State(self.original, origin)
        moves = []
        for action in [*actions, *searched]:
            moves.append(state.move(action))
            state = state.play(moves[-1])
        return fault(problem, None if first == self.opening else first.position, moves)


def _keep(memory: dict[Any, Any], key: object, value: object) -> None:
    if len(memory) >= MOST_REMEMBERED:
        memory.clear()
    memory[key] = value
