"""One game that was sent: under which rules, by whom, and how it ended.

Only a game under the rules at hand is replayed. Any other is taken at its record's word.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tablier.bots.agents import is_agent
from tablier.bots.specs import read_spec
from tablier.core.errors import RulesError, TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower, read_number
from tablier.core.options import read_pairs, write_pairs
from tablier.core.players import CHANCE, shares
from tablier.core.state import State
from tablier.lab.playtest.people.sources import LeftOut, Sent
from tablier.records import Record, reader
from tablier.records.annotations import MARK
from tablier.records.playtesting import (
    BEST_RATING,
    DIGEST,
    ENDED_BY,
    LONGEST_REMARK,
    MATCH,
    MOVES_MADE,
    Opinion,
)
from tablier.records.results import AGREEMENT, DECLARED, RESIGNATION, SCORE, UNFINISHED
from tablier.records.scanner import BadRecord, Scanned, TextPiece
from tablier.records.spelling import plain

CONCEDED = RESIGNATION, AGREEMENT, DECLARED
UNNAMED = "", "human", "you"
UNTOLD = "not recorded"
MOST_SEATS = 64


@dataclass(frozen=True)
class RulesPlayed:
    game: str
    version: int | None
    digest: str | None
    options: str
    position: str
    current: bool  # whether a file that was given, or an installed game, has these rules
    seats: int

    def start_among(self, given: Sequence[Game[Any]]) -> State[Any]:
        """Return the start of current rules, which one of these games has under some options."""
        kind = next(type(g) for g in given if (g.name, g.digest) == (self.game, self.digest))
        game = kind(**read_pairs(self.options.split()))
        return game.parse(self.position) if self.position else game.start()


@dataclass(frozen=True)
class PlayedGame:
    place: str
    rules: RulesPlayed
    tags: Mapping[str, str]  # by lower-case name
    moves: tuple[str, ...]
    scores: tuple[float, ...] | None  # by seat; None while the game goes on
    reason: str
    length: int | None  # in seats' moves, if that is known
    points: tuple[float, ...] | None  # by side; or by seat, under other rules
    opinions: tuple[Opinion, ...]
    record: Record | None = None  # only under the current rules

    @property
    def match(self) -> str:
        return self.tags.get(lower(MATCH), "")

    def bot(self, seat: int) -> str | None:
        """Return the bot that had a seat. Any other name is a person's, as in the app."""
        name = self.tags.get(f"seat{seat}", "").strip()
        if lower(self.tags.get(f"seat{seat}type", "")) == "human":
            return None
        with suppress(TablierError):
            read_spec(name)
            return lower(name)
        return name if is_agent(name) or name.startswith("agent:") else None

    def name(self, seat: int) -> str:
        name = self.tags.get(f"seat{seat}", "").strip()
        return "" if lower(name) in UNNAMED else name

    def stood_in(self, seat: int) -> set[int]:
        """Return the plies at which a bot moved for a person."""
        numbers = re.findall(r"\b[0-9]{1,9}\b", self.tags.get(f"seat{seat}standin", ""))
        return {int(number) - 1 for number in numbers}

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.rules.seats) if not self.bot(seat)]

    @property
    def bots(self) -> list[str]:
        """Each kind of bot that made moves."""
        seats = range(self.rules.seats)
        found = {self.bot(seat) or ("a stand-in" if self.stood_in(seat) else "") for seat in seats}
        return sorted(found - {""})


def played(sent: Sent, given: Sequence[Game[Any]]) -> PlayedGame | LeftOut:
    """Read a game of one of the `given`, under whichever version of their rules."""
    tags = {name: piece.text for name, (_written, piece) in sent.game.tags.items()}
    name, digest = lower(plain(tags.get("game", ""))), tags.get(lower(DIGEST), "").strip()
    if not name:
        return LeftOut(sent.place, "damaged", "It names no game.")
    namesakes = [each for each in given if each.name == name]
    # A file that is only renamed has the same rules.
    same = [each for each in (*namesakes, *given) if digest and each.digest == digest]
    if not (namesakes or same):
        return LeftOut(sent.place, "other-game", f"It is a game of {quoted(name)}.")
    if tags.get("analysis", "").isdecimal():
        return LeftOut(sent.place, "analysis")
    version = read_number(tags.get("rulesversion", "").strip())
    same += [each for each in namesakes if not digest and version in (None, each.rules_version)]
    try:
        return _replayed(sent, tags, same[0]) if same else _as_written(sent, tags, name, version)
    except RulesError:
        raise
    except TablierError as error:
        unsure = same and same[0].digest and not digest
        hint = " It may be from before an edit to the rules." if unsure else ""
        return LeftOut(sent.place, "damaged", f"{error}{hint}")


def _replayed(sent: Sent, tags: Mapping[str, str], kind: Game[Any]) -> PlayedGame:
    named = "Game", TextPiece(kind.name, sent.game.tags["game"][1].line)
    record = _record(replace(sent.game, tags=sent.game.tags | {"game": named}), tags, kind)
    game, states = record.start.game, record.states()
    ending, length = record.ending(states[-1]), sum(s.player != CHANCE for s in states[:-1])
    if (
        ending
        and states[-1].winners is None
        and tags.get(lower(ENDED_BY), DECLARED) not in CONCEDED
    ):
        raise TablierError("Its last moves are missing.")
    # A file may have teams that it does not declare, and that its results know nothing of.
    won = [seat for side in game.sides if ending and {*side} <= {*ending.winners} for seat in side]
    options = write_pairs(game.options)
    position = "" if record.start == game.start() else record.start.position
    rules = RulesPlayed(
        game.name, game.rules_version, game.digest, options, position, True, game.seats
    )
    return PlayedGame(
        sent.place,
        rules,
        tags,
        record.moves,
        shares(won, game.seats, game.sides) if ending else None,
        ending.reason if ending else "",
        length,
        game.side_points(states[-1].board()) if ending and ending.points else None,
        _opinions(tags, game.seats),
        record,
    )


def _record(game: Scanned, tags: Mapping[str, str], kind: Game[Any]) -> Record:
    """A chat may go on right below a record. It is cut off if the game above it is whole."""
    try:
        return reader.replayed(game, [kind])
    except BadRecord as error:
        words = [each for each in game.words if each.line < error.line]
        with suppress(BadRecord):
            record = reader.replayed(Scanned(game.tags, words), [kind])
            *states, end = record.states()
            made = sum(each.player != CHANCE for each in states)
            counted = tags.get(lower(MOVES_MADE)) == str(made)
            if end.winners is not None or counted or (words and tags.get("result") == UNFINISHED):
                return record
        raise


def _as_written(sent: Sent, tags: Mapping[str, str], name: str, version: int | None) -> PlayedGame:
    scores, moves = _scores(tags.get("result", "")), (*_moves(sent.game),)
    length = read_number(tags.get(lower(MOVES_MADE), ""))
    if length is not None and length > len(moves):
        raise TablierError("Its last moves are missing.")
    seats = len(scores or ())
    options = " ".join(lower(tags.get("options", "")).split())
    digest, position = tags.get(lower(DIGEST), "").strip() or None, tags.get("position", "").strip()
    points = re.findall(r"(?:(?<![0-9])-)?[0-9]{1,13}(?:\.[0-9]{1,17})?", tags.get("points", ""))
    return PlayedGame(
        sent.place,
        RulesPlayed(name, version, digest, options, position, False, seats),
        tags,
        moves,
        scores,
        tags.get(lower(ENDED_BY)) or lower(tags.get("termination", "")) or UNTOLD,
        length,
        (*map(float, points),) if len(points) == seats else None,
        _opinions(tags, seats),
    )


def _scores(result: str) -> tuple[float, ...] | None:
    parts = re.split(" ?[-:] ?", plain(result[:400]))
    if not any(map(str.isdigit, result)):
        return None
    if len(parts) > MOST_SEATS or not all(re.fullmatch(SCORE, part) for part in parts):
        raise TablierError(f"The result {quoted(result)} is not a score for each seat.")
    scores = [float(Fraction(part)) for part in parts]
    best = max(scores)
    return (*(scores if best <= 1 else ((s == best) / scores.count(best) for s in scores)),)


def _moves(game: Scanned) -> Iterator[str]:
    """Yield the words down to a blank line, but for marks, numbers and variations."""
    ends = {count: piece.line + piece.text.count("\n") for count, piece in game.comments}
    depth, line = 0, game.words[0].line if game.words else 0
    for count, word in enumerate(game.words):
        if word.line > ends.get(count, line) + 1:
            return
        line, depth = word.line, depth + word.text.count("(")
        if not (depth or MARK.fullmatch(word.text) or re.fullmatch(r"[0-9]+\.+", word.text)):
            yield lower(word.text.rstrip("!?"))
        depth = max(depth - word.text.count(")"), 0)


def _opinions(tags: Mapping[str, str], seats: int) -> tuple[Opinion, ...]:
    """A rating that is not on the scale is kept as words."""
    found = []
    for seat in (*range(seats), None):
        whose = "" if seat is None else f"seat{seat}"
        given, remark = (" ".join(tags.get(whose + n, "").split()) for n in ("rating", "remark"))
        fits = re.fullmatch(rf"([1-{BEST_RATING}])(?: ?/ ?{BEST_RATING})?", given)
        remark = remark if fits or not given else f"Rated {given}. {remark}".strip()
        if len(remark) > LONGEST_REMARK:
            remark = remark[:LONGEST_REMARK] + "\N{HORIZONTAL ELLIPSIS}"
        if fits or remark:
            found.append(Opinion(seat, int(fits[1]) if fits else None, remark))
    return (*found,)
