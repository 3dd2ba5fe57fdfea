"""One sitting at a game in the terminal: the loop of telling, drawing and asking."""

import re
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any

from tablier.bots.specs import Roster
from tablier.cli.keyboard import ask, at_keyboard, hand_over
from tablier.cli.saving import SaveFile
from tablier.cli.seats import PERSON, people_in
from tablier.cli.terminal import paint, safe, say
from tablier.core.errors import IllegalMove
from tablier.core.history import History
from tablier.core.inputs import lower
from tablier.core.language import N_, _
from tablier.core.players import CHANCE, OVER
from tablier.core.seeds import chance_move, derived
from tablier.core.state import State
from tablier.records import Record, files
from tablier.records.misreadings import extent
from tablier.records.spelling import legal_reading, plain, well_formed
from tablier.records.typed import tokens_of

WIDTH = 80
HELP = {
    "moves": N_("List your legal moves."),
    "undo": N_("Take back your last move."),
    "board": N_("Draw the board again."),
    "rules": N_("Show the rules."),
    "save [FILE]": N_("Say where the game is saved, or save it elsewhere from now on."),
    "quit": N_("Stop for now. The game is saved."),
}


def _say_wrapped(text: str) -> None:
    say(textwrap.fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False))


def show_finished(record: Record) -> None:
    """Show how a game ended. Its file stays as it is."""
    end = record.end()
    say(f"\n{end.diagram(range(end.game.seats), paint)}\n")
    _say_verdict(record, end)
    say(_("This game is over, so there is nothing to resume."))


def _say_verdict(record: Record, end: State[Any]) -> None:
    with end.game.named(people_in(record)):
        say(paint(textwrap.fill(record.verdict(end) or "", WIDTH), "bold"))


class GameLoop:
    """Plays a record on until it ends or the player stops."""

    def __init__(
        self, record: Record, players: list[str], roster: Roster, seed: int, file: SaveFile
    ) -> None:
        self._opened, self._players, self._seed, self._file = record, players, seed, file
        self._roster, self._names = roster, people_in(record)
        self._game = record.start.game
        self._history = History(self._game, (record.start.board(),)).after(record.moves)
        self._people = [seat for seat, player in enumerate(players) if player == PERSON]
        # People who share a screen but not their cards look at it in turn.
        self._curtain = self._game.hidden and len(self._people) > 1
        self._viewer = self._people[0] if self._people and not self._curtain else None
        self._told = dict.fromkeys([None, *self._people], len(record.moves))
        self._ahead: list[str] = []  # words that followed a move on a piped line

    @property
    def _state(self) -> State[Any]:
        return self._history.state

    @property
    def _record(self) -> Record:
        return replace(self._opened, moves=self._history.moves)

    def run(self) -> None:
        try:
            self._greet()
            while self._state.player != OVER:
                self._take_turn()
            self._narrate()
            self._draw()
            _say_verdict(self._record, self._state)
        except EOFError:
            say()
        except KeyboardInterrupt:
            say()
            raise
        finally:
            self._keep_and_tell()

    def _keep_and_tell(self) -> None:
        self._file.keep(self._record, self._state)
        self._file.tell(self._record, self._state)

    def _greet(self) -> None:
        say(paint(self._game.title, "bold"))
        _say_wrapped(_(self._game.summary))
        for seat in range(self._game.seats):
            say(f"{self._game.seat_title(seat)}: {safe(self._record.seat_name(seat))}")
        if self._people:
            say(paint(_("Type help at any time, or rules if the game is new to you."), "dim"))
        say()

    def _take_turn(self) -> None:
        # Each move has its own seed, so taking a move back does not roll the dice again.
        state, seed = self._state, derived(self._seed, self._history.ply)
        if state.player == CHANCE:
            self._play(chance_move(state, seed))
        elif state.player in self._people:
            self._ask_person()
        else:
            seen = self._history.seen(state.player)
            self._play(self._roster(self._players[state.player], seed=seed).choose(state, seen))
        # Saved before it is told, and before any wait in which the terminal might be closed.
        if state.player != CHANCE or self._state.player != CHANCE:
            self._file.keep(self._record, self._state)
        if not self._curtain:
            self._narrate()

    def _play(self, token: str) -> None:
        self._history = self._history.after([token])

    def _narrate(self) -> None:
        """Tell the viewer all that has happened since they last looked."""
        with self._game.named(self._names):
            for ply in range(self._told[self._viewer], self._history.ply):
                if told := self._history.told(ply, self._viewer):
                    _say_wrapped(" ".join(told))
        self._told[self._viewer] = self._history.ply

    def _draw(self) -> None:
        viewers = [] if self._viewer is None else [self._viewer]
        recap = self._game.recap(self._history.boards)
        say("\n".join(["", self._state.diagram(viewers, paint), *recap, ""]))

    def _ask_person(self) -> None:
        """Ask until the person has moved or taken back. Raises EOFError if they stop."""
        state = self._state
        title = self._names[state.player] or self._game.seat_title(state.player)
        if self._curtain and self._viewer != state.player:
            hand_over(_("Pass the keyboard to {seat}, then press Enter. ").format(seat=title))
            self._viewer = state.player
            self._narrate()
        self._draw()
        _say_wrapped(self._game.prompt(state.board()))
        while not self._obey(self._next_line(f"{title}> ")):
            self._ahead = []

    def _next_line(self, question: str) -> str:
        """Return what the person types. A piped line may hold many moves: return the first."""
        words, self._ahead = self._ahead, []
        line = " ".join(words) or ask(question)
        if not (words or at_keyboard()):
            words = re.findall(r"[^\s,;]+", plain(line))
        # A line that is one move stays whole: the legal half of an illegal move must not be played.
        lengths = [length for _token, length in well_formed(self._state, words)]
        reading = legal_reading(self._state, words)
        if (reading or lengths) and len(words) not in lengths and not self._spells(line):
            length = reading.length if reading else extent(self._state, words)
            line, self._ahead = " ".join(words[:length]), words[length:]
        return line

    def _spells(self, line: str) -> bool:
        try:
            return bool(tokens_of(self._state, [line]))
        except IllegalMove:
            return False

    def _obey(self, line: str) -> bool:
        """Act on one line, and return whether the position has changed."""
        word, _space, rest = line.partition(" ")
        match "" if self._spells(line) else lower(word):
            case "moves" | "legal" | "?":
                _say_wrapped(" ".join(self._state.legal_moves()))
            case "undo" | "back" | "takeback":
                return self._take_back()
            case "board":
                self._draw()
            case "rules":
                from tablier.cli.rule_pages import show  # late: it loads the Markdown renderer

                show(self._game)
            case "save":
                self._save(rest.strip().strip("\"'"))
            case "quit" | "exit" | "q":
                raise EOFError
            case "help":
                _say_wrapped(self._game.prompt(self._state.board()))
                for name, meaning in HELP.items():
                    say(f"  {paint(name.ljust(12), 'bold')} {_(meaning)}")
            case _ if line:
                return self._try(line)
        return False

    def _try(self, line: str) -> bool:
        try:
            self._history = self._history.after(tokens_of(self._state, [line]))
        except IllegalMove as error:
            say(paint(textwrap.fill(safe(error), WIDTH), "yellow"))
            if error.code == "unknown-move":
                say(paint(_("Type moves for the legal ones, or help."), "dim"))
            return False
        return True

    def _take_back(self) -> bool:
        """Go back to the last choice that a person made."""
        history = self._history
        try:
            ply = history.last_choice(self._people, self._people)
        except IllegalMove as error:
            say(paint(error.message, "yellow"))
            return False
        played = zip(history.boards[ply:], history.seen(self._viewer)[ply:], strict=False)
        undone = [token for board, token in played if board.player in self._people]
        self._history, self._opened = history.back_to(ply), self._opened.cut(ply)
        self._told = {viewer: min(told, ply) for viewer, told in self._told.items()}
        with self._game.named(self._names):
            seat = self._game.called(self._state.player)
        say(_("Taken back: {moves} ({seat})").format(seat=seat, moves=" ".join(undone)))
        return True

    def _save(self, name: str) -> None:
        try:
            path = Path(name).expanduser()
            if name and not (self._file.path and files.same(path, self._file.path)):
                self._file = SaveFile.begin(path, self._record)
        except (ValueError, RuntimeError) as error:  # TablierError, or a name that is no path
            say(paint(safe(error), "yellow"))
            return
        self._keep_and_tell()
