"""Looks for faults: in every line of the first few moves, and then in random games."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tablier.checking.aims import undeclared
from tablier.checking.lines import Broken, CheckedLine, random_token
from tablier.checking.other_process import first_difference
from tablier.checking.properties import BASIC, FURTHER, Property
from tablier.checking.tabletops import table_doubts
from tablier.core.errors import RulesError
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State
from tablier.filegames.base import FileGame
from tablier.filegames.rules.game import PlainGame
from tablier.filegames.variants.game import VariantGame

GAMES = 30
NEAR_POSITIONS, CHECKED_POSITIONS = 40, 120  # that get every property: first, and in random games
PLAYED_MOVES = 400  # for each game asked for: a game of long games gets fewer
REPEATED_MOVES = 600  # of the random games, that other processes play again
SEARCHED_POSITIONS, SHRINKING_MOVES = 3000, 30_000  # for each fault, in looking for a shorter game


@dataclass(frozen=True)
class Fault:
    problem: str
    moves: tuple[str, ...]  # from the opening
    shortest: bool = False  # whether all shorter games were tried


@dataclass
class Report:
    faults: list[Fault] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # legal, but probably not meant
    games: int = 0
    positions: int = 0


def playable(line: CheckedLine, rng: Random) -> None:
    for holds in BASIC:
        holds(line, rng)


def _problem(error: Exception) -> str:
    if isinstance(error, RulesError):
        return error.problem
    if isinstance(error, Broken):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    sentence = _("{file}, line {line}: {kind}: {message}")
    file, kind = Path(frame.filename).name, type(error).__name__
    return sentence.format(file=file, line=frame.lineno, kind=kind, message=error)


def _failure(holds: Property, line: CheckedLine) -> Fault | None:
    """A line always gets the same random numbers, so that a fault can be found again."""
    try:
        holds(line, Random(line.state.position))
    except Exception as error:  # a game is other people's code, and may fail in any way
        if holds is not playable:  # it may have played on, and then the next move is to blame
            for token in line.state.legal_moves():
                if isinstance(found := _step(line, token), Fault):
                    return found
        return Fault(_problem(error), line.moves)
    return None


def _step(line: CheckedLine, token: str) -> CheckedLine | Fault:
    try:
        longer = line.then(token)
    except Exception as error:
        return Fault(_problem(error), (*line.moves, token))
    return _failure(playable, longer) or longer


def _by_length(root: CheckedLine) -> Iterator[CheckedLine | Fault]:
    """Yield the shortest line to each position, shortest first, and each fault on the way."""
    lines, seen = [root], {root.state}
    yield root
    for line in lines:
        for token in line.state.legal_moves():
            found = _step(line, token)
            if isinstance(found, Fault):
                yield found
            elif found.state not in seen:
                seen.add(found.state)
                lines.append(found)
                yield found


class Hunt:
    """Keeps the first fault against each property."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game.careful() if isinstance(game, PlainGame) else game
        self.root, self.report = CheckedLine((self.game.start(),)), Report()
        self._found: dict[Property, Fault] = {}
        self._games: list[tuple[str, ...]] = []
        self._movers: set[int] = set()
        self._reasons: set[str | None] = set()
        self._ends: list[State[Any]] = []  # of the random games
        self._changed = False  # whether a variant has forbidden or ended anything

    def run(self, games: int, rng: Random, step: Callable[[], None]) -> Report:
        if fault := _failure(playable, self.root):
            return Report([replace(fault, shortest=True)])
        for found in islice(_by_length(self.root), NEAR_POSITIONS):
            self._inspect(found)
        left = PLAYED_MOVES * games
        while self.report.games < games and left > 0:
            line = self._play(rng)
            self._ends += [line.state] * (line.state.player == OVER)
            left -= len(line.moves)
            if (room := REPEATED_MOVES - sum(map(len, self._games))) > 0:
                self._games.append(line.moves[:room])
            if line.state.player != OVER and len(line.moves) > PLAYED_MOVES:
                break  # probably endless: that fault comes first, and more such games take minutes
            share = max(1 / GAMES, len(line.moves) / (PLAYED_MOVES * GAMES))
            count = min(round(CHECKED_POSITIONS * share), len(line.moves))
            for ply in [*rng.sample(range(len(line.moves)), count), len(line.moves)]:
                self._inspect(line.until(ply))
            self.report.games += 1
            step()
        shortened = [self._shortened(*pair) for pair in self._found.items()]
        shortened.sort(key=lambda fault: len(fault.moves), reverse=True)
        self.report.faults = list({each.problem: each for each in shortened}.values())[::-1]
        self.report.faults = self.report.faults or self._faults_elsewhere()
        self.report.doubts = [] if self.report.faults else [*self._unused(), *self._doubts()]
        return self.report

    def _faults_elsewhere(self) -> list[Fault]:
        if not isinstance(self.game, FileGame):
            return []
        moves = first_difference(self.game, self._games)
        sentence = _(
            "In another process the same moves give another game, so seeds and records would not "
            "repeat. Draw no random numbers, and take things from a set only through sorted()."
        )
        return [] if moves is None else [Fault(sentence, moves, shortest=not moves)]

    def _unused(self) -> list[str]:
        if not isinstance(self.game, FileGame):
            return []
        sentence = _("Nothing uses {name}. Is it misspelt? Tablier looks for: {names}.")
        design = self.game.design
        names = ", ".join(design.understood)
        return [sentence.format(name=name, names=names) for name in design.unused()]

    def _inspect(self, found: CheckedLine | Fault) -> None:
        if isinstance(found, Fault):
            self._found.setdefault(playable, found)
            return
        self.report.positions += 1
        self._note(found)
        for holds in FURTHER:
            if holds not in self._found and (fault := _failure(holds, found)):
                self._found[holds] = fault

    def _play(self, rng: Random) -> CheckedLine:
        """Return a random game, as far as it can be played."""
        line = self.root
        while line.state.player != OVER:
            found = _step(line, random_token(line.state, rng))
            if isinstance(found, Fault):
                self._inspect(found)
                break
            self._note(line := found)
        return line

    def _note(self, line: CheckedLine) -> None:
        self._movers.add(line.state.player)
        self._reasons.add(line.state.reason)
        if isinstance(game := self.game, VariantGame) and (game.forbids or game.judges):
            board = line.state.board()
            self._changed |= game.ended(board) or board.actions() != board.inner.actions()

    def _doubts(self) -> list[str]:
        game = self.game
        if isinstance(game, VariantGame):
            idle = (game.forbids or game.judges) and not self._changed
            return [_("The variant never forbade a move or ended a game.")] * idle
        sentence = _("{seat} never moved. Does play() set self.player?")
        idle_seats = [seat for seat in range(game.seats) if seat not in self._movers]
        doubts = [sentence.format(seat=game.seat_title(seat)) for seat in idle_seats]
        if isinstance(game, PlainGame):
            sentence = _("No random game ended for the reason {reason}.")
            unseen = [reason for reason in game.reasons if reason not in self._reasons]
            doubts += [sentence.format(reason=reason) for reason in unseen]
            doubts += undeclared(game, self._ends)
            doubts += table_doubts(game, self._games)
        return doubts

    def _shortened(self, holds: Property, fault: Fault) -> Fault:
        """Try every shorter game if they are few, or else leave moves out while it still fails."""
        if len(fault.moves) >= self.game.max_length:  # it shows itself only by its length
            return fault
        budget = SEARCHED_POSITIONS if holds is playable else SEARCHED_POSITIONS // 8
        for count, found in enumerate(_by_length(self.root)):
            if len(found.moves) >= len(fault.moves):
                return replace(fault, shortest=True)
            if shorter := self._like(holds, found):
                return replace(shorter, shortest=True)
            if count >= budget:
                break
        return self._shrunk(holds, fault)

    def _like(self, holds: Property, found: CheckedLine | Fault) -> Fault | None:
        """Return the fault of the same kind here, if there is one."""
        if isinstance(found, Fault):
            return found if holds is playable else None
        return None if holds is playable else _failure(holds, found)

    def _shrunk(self, holds: Property, fault: Fault) -> Fault:
        left, size = SHRINKING_MOVES, len(fault.moves) // 2
        while size and left > 0:
            at = len(fault.moves) - size
            while at >= 0 and left > 0:
                moves = fault.moves[:at] + fault.moves[at + size :]
                shorter = self._like(holds, self._replayed(moves))
                if shorter and len(shorter.moves) < len(fault.moves):
                    fault = shorter
                at, left = (
                    min(at - max(size // 2, 1), len(fault.moves) - size),
                    left - len(moves) - 20,
                )
            size //= 2
        return fault

    def _replayed(self, moves: Sequence[str]) -> CheckedLine | Fault:
        """Return the line of those moves that are legal when their turn comes."""
        line = self.root
        for token in moves:
            if token in line.state.legal_moves():
                found = _step(line, token)
                if isinstance(found, Fault):
                    return found
                line = found
        return line


def check(
    game: Game[Any], games: int = GAMES, seed: int = 0, step: Callable[[], None] = lambda: None
) -> Report:
    """Return a game's faults, the shortest first. `step` is called after each random game."""
    return Hunt(game).run(games, Random(seed), step)
