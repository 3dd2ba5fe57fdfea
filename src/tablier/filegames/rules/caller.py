"""Calls a file's rules, checks what they answer, and remembers it in bounded memory."""

import random
import sys
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from numbers import Real
from typing import Any

from tablier.core.errors import RulesError, quoted
from tablier.core.language import _
from tablier.core.players import CHANCE, OVER
from tablier.filegames.api import END
from tablier.filegames.declaration import Declaration
from tablier.filegames.rules import tokens, values
from tablier.filegames.rules.board import FileNode, PlainBoard
from tablier.filegames.rules.scoring import Scoring
from tablier.filegames.rules.tokens import Vocabulary
from tablier.filegames.rules.values import Values
from tablier.filegames.source import Breach, Pending, Trail, fault, moves_of

CACHE_BYTES = 48_000_000
NODE_BYTES, MOVE_BYTES = 500, 110  # besides a node's data


class RulesCaller:
    """One game's rules under its options. Methods raise Breach, or whatever the rules raise."""

    observation: Callable[[PlainBoard, int], tuple[float, ...]]  # the game sets it
    careful = False  # if set, it checks more and remembers nothing, so that all is asked afresh

    def __init__(
        self, design: Declaration, kind: Any, scoring: Scoring, vocabulary: Sequence[Vocabulary]
    ):
        """`kind` is the file's class with the options set. The seats' vocabulary comes first."""
        self.design, self.kind, self.scoring, self._vocabulary = design, kind, scoring, vocabulary
        self.seats = seats = scoring.seats
        self.max_length: int = kind.max_length
        self.pending = Pending()
        self._players = {*range(seats), *([CHANCE] if design.has("chances") else [])}
        self._nodes: dict[bytes, FileNode] = {}
        _memory.callers.append(weakref.ref(self, _memory.callers.remove))

    @cached_property
    def first(self) -> Values:
        """The attributes that `start` sets."""
        return self._started()

    def _started(self) -> Values:
        rules = self.holding({"player": 0})
        self.kind.start(rules)
        if END in vars(rules):
            raise Breach("start", _("The game is over before its first move."))
        for name in vars(rules):
            if not name.isascii():
                sentence = _("Name self.{name} in a to z: a position is written in plain ASCII.")
                raise Breach("start", sentence.format(name=name))
        return dict(vars(rules))

    def opening(self) -> PlainBoard:
        with self.blaming((None, None)):
            return PlainBoard(self, self.node(self._started(), "start"), None)

    def holding(self, attributes: Values) -> Any:
        rules = object.__new__(self.kind)
        rules.__dict__ = attributes
        return rules

    def copy(self, node: FileNode) -> Any:
        """Return the file's own object for a state. It may be changed."""
        return self.holding(values.thawed(node.data))

    def node(self, attributes: Values, method: str) -> FileNode:
        """Return the node with these attributes, as a method has left them."""
        winners = ending = 0
        if END in attributes:
            winners, ending = self.scoring.ending(attributes[END], method)
            attributes["player"] = OVER
        elif type(player := attributes.get("player")) is not int or player not in self._players:
            raise self._no_player(player, method)
        if len(attributes) - (END in attributes) != len(self.first):
            name = min(attributes.keys() - {END} ^ self.first.keys())
            sentence = _("self.{name} comes or goes in {method}(). Set every attribute in start().")
            raise Breach(method, sentence.format(name=name, method=method))
        if self.careful:
            self.refuse_strangers(attributes, method)
        try:
            data = values.frozen(attributes)
        except ValueError:
            self.refuse_strangers(attributes, method)
            raise
        if self.careful:
            return FileNode(data, attributes["player"], winners, ending)
        node = self._nodes.get(data)
        if node is None:
            _memory.spend(NODE_BYTES + len(data))
            node = self._nodes[data] = FileNode(data, attributes["player"], winners, ending)
        return node

    def list_moves(self, node: FileNode) -> None:
        rules = self.copy(node)
        if node.player == CHANCE:
            weights = tokens.weighed(self.kind.chances(rules))
            moves = self._vocabulary[1].numbered("chances", tokens.listed("chances", weights))
            node.weights = {action: weights[move] for action, move in moves.items()}
        else:
            given = tokens.listed("moves", self.kind.moves(rules))
            moves = self._vocabulary[0].numbered("moves", given)
        if self.careful:
            self._refuse_changes(node, rules, "chances" if node.player == CHANCE else "moves")
        node.moves = moves
        _memory.spend(MOVE_BYTES * len(moves))

    def child(self, node: FileNode, action: int) -> FileNode:
        rules = self.copy(node)
        if self.kind.play(rules, node.moves[action]) is not None:
            sentence = _("play() returns nothing. It changes self, and ends with self.finish().")
            raise Breach("play", sentence)
        child = self.node(vars(rules), "play")
        if not self.careful:
            node.children[action] = child
        return child

    def evaluate(self, node: FileNode) -> None:
        node.strengths = self.strengths(node)

    def strengths(self, node: FileNode) -> tuple[float, ...]:
        rules = self.copy(node)
        found = [self.kind.evaluate(rules, seat) for seat in range(self.seats)]
        for each in found:
            if not (type(each) is int or isinstance(each, Real)) or not _is_finite(each):
                sentence = _("evaluate() must return a finite number, not {value}.")
                raise Breach("evaluate", sentence.format(value=quoted(each)))
        return tuple(map(float, found))

    def masked(self, node: FileNode, seat: int | None) -> Any:
        """Return the file's object with all hidden that a seat, or a spectator, cannot know."""
        rules = self.copy(node)
        if self.design.hidden:
            self.kind.hide(rules, seat)
        return rules

    def guessed(self, view: Any, seed: int) -> FileNode:
        """Return a full state that agrees with a masked object, which is used up."""
        player = view.player
        self.kind.guess(view, random.Random(seed))
        if view.player != player:
            raise Breach("guess", _("guess() must not change self.player."))
        return self.node(vars(view), "guess")

    def world(self, node: FileNode, seat: int, seed: int) -> FileNode:
        """Return a state that depends only on a seat's view of this one, and on the seed."""
        if not self.design.hidden:
            return node
        world = self.guessed(self.masked(node, seat), seed)
        if node.player == seat:
            for each in (node, world):
                if each.moves is None:
                    self.list_moves(each)
            if node.moves != world.moves:
                sentence = _("The legal moves of a seat depend on what hide() keeps from it.")
                raise Breach("hide", sentence)
        return world

    def refuse_endless(self) -> None:
        sentence = _(
            "The game has not ended after {count} moves. Every game must reach self.finish(). "
            "If yours can be longer, set max_length in the class."
        )
        raise Breach("play", sentence.format(count=self.max_length))

    def refuse_strangers(self, attributes: Values, method: str) -> None:
        for name, value in attributes.items():
            if kind := values.stranger(value):
                sentence = _(
                    "self.{name} holds a value of type {kind}. "
                    "Use numbers, text, None, lists, tuples, sets and dicts."
                )
                raise Breach(method, sentence.format(name=name, kind=kind.__name__))

    def blamed(self, error: BaseException, trail: Trail) -> BaseException:
        """Return the error to show for one that the rules caused. Ctrl-C passes as it is."""
        if isinstance(error, KeyboardInterrupt | RulesError):
            return error
        origin, moves = moves_of(trail)
        position = None if origin is None else values.written(values.thawed(origin.data))
        problem = self.design.source.explain(error, self.kind)
        blame = fault(problem, position, [tokens.spelt(move) for move in moves])
        blame.__cause__ = error
        return blame

    @contextmanager
    def blaming(self, trail: Trail) -> Iterator[None]:
        self.pending.check()
        try:
            yield
        except (Exception, SystemExit) as error:
            blame = self.blamed(error, trail)
            raise blame from blame.__cause__

    def _refuse_changes(self, node: FileNode, rules: Any, method: str) -> None:
        if END in vars(rules):
            sentence = _("{method}() calls self.finish(), and that is lost. Call it in play().")
            raise Breach(method, sentence.format(method=method))
        for name, value in values.thawed(node.data).items():
            if values.literal(vars(rules).get(name)) != values.literal(value):
                sentence = _(
                    "{method}() changes self.{name}, and that is lost. Change it in play()."
                )
                raise Breach(method, sentence.format(method=method, name=name))

    def _no_player(self, player: object, method: str) -> Breach:
        sentence = _("self.player is {value}. It must be a seat from 0 to {last}, or CHANCE.")
        if player == CHANCE:
            sentence = _("self.player is CHANCE, but there is no chances() to list the outcomes.")
        return Breach(method, sentence.format(value=quoted(player), last=self.seats - 1))

    def forget(self) -> None:
        """Empty the cache. Boards in use keep their own nodes."""
        old, self._nodes = self._nodes, {}
        for node in list(old.values()):
            node.children = {}


def _is_finite(number: Any) -> bool:
    """`math.isfinite` raises on a whole number that no float can hold."""
    return bool(abs(number) <= sys.float_info.max)


class Memory:
    """One limit for the caches of all games: when they reach it, all are emptied."""

    def __init__(self) -> None:
        self.callers: list[weakref.ref[RulesCaller]] = []
        self._bytes = 0

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > CACHE_BYTES:
            self._bytes = 0
            for each in self.callers[:]:
                if caller := each():
                    caller.forget()


_memory = Memory()
