"""Reads the words below a game's tags: moves, their marks, variations, and a result."""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tablier.core.errors import IllegalMove, quoted
from tablier.core.language import _
from tablier.core.players import CHANCE
from tablier.core.state import LONGEST_TOKEN, State
from tablier.records import misreadings, scanner, spelling, titles
from tablier.records.annotations import DEEPEST, MARK, SYMBOLS, Variation
from tablier.records.scanner import BadRecord, Scanned, TextPiece, fault
from tablier.records.spelling import MOST_NAMING, MOST_WORDS, MoveReading, plain

CLOSERS = {"(": ")", "[": "]"}
# Brackets and marks are written against a move, but are read apart from it.
BIT = re.compile(rf"[()\[\]{SYMBOLS}]|[!?]+|\$[0-9]*|[^()\[\]{SYMBOLS}!?$\s]+")
GLUED = re.compile(r"([0-9-]+:).+|(.+?)(?:\+/?[-=]|[-=]/?\+|=)")
LONGEST_RESULT = 5  # in bits: `0 : 0 : 1`


@dataclass
class LineOfPlay:
    """The game, or a variation, as far as it has been read."""

    states: deque[State[Any]]  # the last, and up to two before it
    opened: int = -1  # the bit with a variation's bracket
    earlier: int = 0  # the moves of the game before a variation's first
    moves: list[str] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)
    marks: list[tuple[int, str]] = field(default_factory=list)
    variations: list[tuple[int, Variation]] = field(default_factory=list)
    verb: str = ""

    @property
    def end(self) -> State[Any]:
        return self.states[-1]

    def frozen(self) -> Variation:
        return Variation((*self.moves,), (*self.comments,), (*self.marks,), (*self.variations,))


class Movetext:
    """Reads as it is made. Raises BadRecord."""

    def __init__(self, start: State[Any], game: Scanned, *, last: bool) -> None:
        self.game, self.results = game, list[TextPiece]()
        self.next_title = list[TextPiece]()  # the last words may head the next game
        self._last, self._comments = last, deque(game.comments)
        self._bits, self._words = _split(game.words)  # with the word that each is from
        self._lines = [LineOfPlay(deque([start], 3))]
        self._at = self._done = 0  # the bit to read, and the first after the last move
        self._marked: list[int] = []  # the words of the marks since that move
        while self._at < len(self._bits) and not self.next_title:
            self._take_comments(self._words[self._at])
            self._step()
        if self._lines[1:]:
            sentence = _("A variation opens with {bracket} here, and nothing closes it.")
            opened = self._lines[-1].opened
            raise fault(self._line_of(opened), sentence.format(bracket=self._bits[opened]))
        self._take_comments(len(game.words))
        self.main = self._lines[0]

    def _step(self) -> None:
        line, bit = self._lines[-1], self._bits[self._at]
        if bit in CLOSERS:
            self._open(line)
        elif line.opened >= 0 and bit == CLOSERS[self._bits[line.opened]]:
            self._close()
        elif number := self._number(line.end, self._at, line.opened >= 0):
            self._at += number
        elif reading := spelling.legal_reading(line.end, self._ahead(self._at), line.verb):
            self._play(line, reading)
        elif spelling.ORNAMENT.fullmatch(bit):
            self._at += 1
        elif MARK.fullmatch(bit) and line.moves:
            line.marks.append((len(line.moves), bit))
            self._marked.append(self._words[self._at])
            self._at += 1
        elif not (self._result(line) or self._parted(line.end, self._at) or self._title()):
            raise self._bad_move(line)

    def _number(self, state: State[Any], at: int, bracketed: bool) -> int:
        """Return how many bits here are a move's number. One that leads a move is cut off it."""
        bit = self._bits[at]
        if bit.isdigit() and self._bits[at + 1 : at + 2] == [")"]:
            glued = self._words[at] == self._words[at + 1]
            return 2 if glued and not (bracketed and spelling.legal_reading(state, [bit])) else 0
        if bit.endswith(".") and at == len(self._bits) - 1 and bit[:-1] in state.legal_moves():
            # A move may itself be a number: `65.` at the end of an unnumbered record is that move.
            numbered = (spelling.MOVE_NUMBER.match(plain(w.text)) for w in self.game.words[:-1])
            if not (bit[:-1].isdigit() and any(numbered)):
                self._bits[at] = bit[:-1]
                return 0
        return 0 if spelling.unnumbered(bit) else 1

    def _ahead(self, at: int) -> list[str]:
        bits = self._bits[at : at + MOST_NAMING]
        return [spelling.unnumbered(bits[0]), *bits[1:]] if bits else []

    def _play(self, line: LineOfPlay, reading: MoveReading) -> None:
        if len(reading.tokens) > 1:
            raise self._refused(line, reading.length, misreadings.ambiguity(reading))
        for result in self.results:
            sentence = _("The result {result} stands before the last move. Put it at the end.")
            raise fault(result.line, sentence.format(result=result.text))
        mover = line.end.player
        line.states.append(line.end.play(reading.tokens[0]))
        line.moves += reading.tokens
        words = self._bits[self._at : self._at + reading.length]
        line.verb = spelling.verb_after(words, reading, line.verb, line.end.player == mover)
        self._at = self._done = self._at + reading.length
        self._marked = []

    def _parted(self, state: State[Any], at: int) -> bool:
        """Part a bit such as `65:1/7` or `pb2+-` in two, if a legal move then starts here.

        It is a last resort, since another game's tokens may have these signs.
        """
        words = self._ahead(at)[:MOST_WORDS]
        for place, word in enumerate(words):
            parts = len(word) <= LONGEST_TOKEN and GLUED.fullmatch(word)
            head = parts and (parts[1] or parts[2])
            if head and spelling.legal_reading(state, [*words[:place], head]):
                self._bits[at + place : at + place + 1] = head, word[len(head) :]
                self._words.insert(at + place, self._words[at + place])
                return True
        return False

    def _open(self, line: LineOfPlay) -> None:
        """A bracket holds another way to play the last move, or else the next move itself."""
        if self._bracketed_marks(line):
            return
        opened, before = self._at, line.states[-2] if line.moves else None
        rolled = before and before.player == CHANCE
        first = self._first_move(line, opened + 1)
        other = before and spelling.legal_reading(before, self._ahead(first))
        enclosed = self._enclosed(line.end, opened)
        # After a roll, `(1-4)` is the play and not other dice, unless it is their very token.
        if enclosed and (not other or (rolled and self._bits[first] not in other.tokens)):
            self._at, closer = opened + 1, enclosed[1]
            self._play(line, enclosed[0])
            line.marks += [(len(line.moves), mark) for mark in self._bits[self._at : closer]]
            self._at = self._done = closer + 1
            return
        if not other and self._title():
            return
        titles.refuse_damaged_tags(self._rest_of_line(self._words[opened]))
        if before is None:
            sentence = _(
                "A variation stands after the move that it replaces. Put remarks in braces."
            )
            raise fault(self._line_of(opened), sentence)
        words = self._within(opened, MOST_NAMING) if rolled and not other else []
        if words and not spelling.is_result(" ".join(words)):
            # These are no other dice, so they were meant as the play.
            why = misreadings.refusal(line.end, " ".join(words))
            raise self._refused(line, len(words) + 2, why)
        if len(self._lines) > DEEPEST:
            sentence = _("Variations lie at most {count} deep.").format(count=DEEPEST)
            raise fault(self._line_of(opened), sentence)
        earlier = line.earlier + len(line.moves) - 1
        self._lines.append(LineOfPlay(deque([before], 3), opened, earlier))
        self._at = first

    def _within(self, opened: int, most: int) -> list[str]:
        """Return the bits between a bracket and its closer, unless they are more than `most`."""
        bits, depth = self._bits[opened : opened + most + 2], 0
        for at, bit in enumerate(bits):
            depth += (bit in CLOSERS) - (bit in CLOSERS.values())
            if not depth:
                return bits[1:at] if bit == CLOSERS[bits[0]] else []
        return []

    def _bracketed_marks(self, line: LineOfPlay) -> bool:
        """Read a bracket that holds only marks, as `(?!)` does."""
        marks = self._within(self._at, MOST_WORDS)
        if not (marks and line.moves and all(map(MARK.fullmatch, marks))):
            return False
        line.marks += [(len(line.moves), mark) for mark in marks]
        self._marked += [self._words[self._at]] * len(marks)
        self._at += len(marks) + 2
        return True

    def _first_move(self, line: LineOfPlay, at: int) -> int:
        """Return where a variation's moves start: after any number, and the dice told again."""
        if not line.moves:
            return at
        before = line.states[-2]
        while at < len(self._bits) and (number := self._number(before, at, True)):
            at += number
        if len(line.moves) > 1 and line.states[-3].player == CHANCE != before.player:
            words = self._ahead(at)
            dice = spelling.legal_reading(line.states[-3], words)
            if dice and dice.tokens == (line.moves[-2],):
                # `1-2 1-3` is a play of 21, though it starts like those dice.
                return at if spelling.legal_reading(before, words) else at + dice.length
        return at

    def _enclosed(self, state: State[Any], opened: int) -> tuple[MoveReading, int] | None:
        """Return the legal move, and the closing bit, of a bracket with only that and its marks."""
        reading = spelling.legal_reading(state, self._ahead(opened + 1))
        if reading is None:
            return None
        at = opened + 1 + reading.length
        while at < len(self._bits) and MARK.fullmatch(self._bits[at]):
            at += 1
        return (reading, at) if self._bits[at : at + 1] == [CLOSERS[self._bits[opened]]] else None

    def _close(self) -> None:
        inner, line = self._lines.pop(), self._lines[-1]
        if inner.moves:
            line.variations.append((len(line.moves), inner.frozen()))
        else:
            line.comments += [(len(line.moves), text) for _ply, text in inner.comments]
        self._at = self._done = self._at + 1
        self._marked = []

    def _take_comments(self, word: int) -> None:
        line = self._lines[-1]
        while self._comments and self._comments[0][0] <= word:
            line.comments.append((len(line.moves), self._comments.popleft()[1].text))

    def _result(self, line: LineOfPlay) -> bool:
        """Read a result, if one stands here. That of a variation is only a remark."""
        for length in range(LONGEST_RESULT, 0, -1):
            bits = self._ahead(self._at)[:length]
            if spelling.is_result(text := " ".join(bits).removesuffix(".")):
                if line.opened < 0:
                    self.results.append(TextPiece(text, self._line_of(self._at)))
                else:
                    line.comments.append((len(line.moves), text))
                self._at += len(bits)
                return True
        return False

    def _title(self) -> bool:
        """Take the words from this line on as the title of the next game, if they are that."""
        if self._last or self._lines[1:]:
            return False
        words, main = self.game.words, self._lines[0]
        at, done = self._words[self._at], self._words[self._done - 1] + 1 if self._done else 0
        while at > done and words[at - 1].line == self._line_of(self._at):
            at -= 1
        tags = self.game.tags.values()
        above = words[done - 1].line if done else max(tag.line for _name, tag in tags)
        if not titles.is_title(main.end, words[at:], words[at].line - above):
            return False
        titles.refuse_damaged_tags(words[at:])
        del main.marks[len(main.marks) - sum(word >= at for word in self._marked) :]
        self.next_title = words[at:]
        return True

    def _bad_move(self, line: LineOfPlay) -> BadRecord:
        number, bit = self._line_of(self._at), self._bits[self._at]
        titles.refuse_damaged_tags(self._rest_of_line(self._words[self._at]))
        if bit in CLOSERS.values():
            return fault(number, _("This {bracket} closes no bracket.").format(bracket=bit))
        if bit[0] in "!?$" or MARK.fullmatch(bit):
            sentence = _("{mark} is refused. A mark, such as ?! or $2, stands after a move.")
            return fault(number, sentence.format(mark=quoted(bit)))
        ahead = enumerate(self._ahead(self._at), self._at)
        words = [word for at, word in ahead if self._line_of(at) == number]
        length = misreadings.extent(line.end, words)
        after = self._at + length
        if words[length : length + 1] == ["("] and self._words[after] == self._words[after - 1]:
            # A bracket that touches a move may be part of it, as in `1/4(3)`.
            length += 3 * "".join(self._within(after, 1)).isdigit()
        why = misreadings.refusal(line.end, " ".join(words[:length]))
        return self._refused(line, length, why)

    def _refused(self, line: LineOfPlay, length: int, why: IllegalMove) -> BadRecord:
        words = self.game.words[self._words[self._at] : self._words[self._at + length - 1] + 1]
        sentence = _("Move {number}, {move}, is refused. {reason}")
        if line.opened >= 0:
            sentence = _("Move {number} of a variation, {move}, is refused. {reason}")
        opens = self._bits[self._at] in CLOSERS or (line.opened >= 0 and not line.moves)
        if opens and why.code == misreadings.UNKNOWN:
            sentence += " " + _("Put remarks in braces.")
        move = quoted(" ".join(word.text for word in words))
        number = line.earlier + len(line.moves) + 1
        return fault(words[0].line, sentence.format(number=number, move=move, reason=why))

    def _line_of(self, at: int) -> int:
        return self.game.words[self._words[at]].line

    def _rest_of_line(self, word: int) -> list[TextPiece]:
        words = self.game.words
        return [each for each in words[word : word + MOST_NAMING] if each.line == words[word].line]


def _split(words: list[TextPiece]) -> tuple[list[str], list[int]]:
    bits, sources = list[str](), list[int]()
    for number, word in enumerate(words):
        if BIT.fullmatch(text := plain(word.text)):
            bits.append(text)
        else:
            room = scanner.MOST_PIECES + 1 - len(bits)
            bits += (each[0] for each in islice(BIT.finditer(text), room))
        sources += [number] * (len(bits) - len(sources))
        if len(bits) > scanner.MOST_PIECES:
            raise scanner.too_many(word.line)
    return bits, sources
