"""Stored rows, checked as they are read: SQLite keeps any value in any column."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

import msgspec

from tablier.app.model import record_tags, remarks
from tablier.app.model.agreements import Agreements
from tablier.app.model.keys import OWNER, Grant
from tablier.app.model.match import Match, begun
from tablier.app.model.setups import OtherRules, Setup
from tablier.app.refusals import Refused, faulty_game
from tablier.bots.specs import OPPONENTS
from tablier.core.errors import IllegalMove, RulesError, TablierError
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.registry import load
from tablier.records import writer
from tablier.records.results import Ending

LATEST = 2**37  # seconds: the year 6325
Moment = Annotated[float, msgspec.Meta(ge=0, le=LATEST)]
SUMMARY = "id, setup, accord, player, ending, matches.updated, created, series"
Brief = tuple[str, str, str, int, str | None, Moment, Moment, str]
Scores = dict[int, Fraction]  # by member of a series
OTHER_RULES = "other-rules"
UNKNOWN_EDIT = "unknown"  # release 1 stored no digest


class Row(msgspec.Struct):
    id: str
    setup: str
    accord: str
    comments: str
    secret: str
    series: str
    resigned: int | None
    ply: int
    created: Moment
    updated: Any
    ending: Any
    other_lines: str | None = None


def fetched(cursor: sqlite3.Cursor) -> dict[str, Any] | None:
    """Return a query's one row, by column."""
    row = cursor.fetchone()
    return row and dict(zip((column[0] for column in cursor.description), row, strict=True))


@dataclass(frozen=True)
class Written:
    """A stored match's record."""

    text: str
    secret: bool  # it shows cards which a friend still holds
    other_rules: bool = False


@dataclass(frozen=True)
class Stored:
    """A match that has been fetched, and is yet to be replayed."""

    row: dict[str, Any]
    tokens: list[str]

    def match(self) -> Match:
        """Raises Refused if the match is damaged, or was played under other rules."""
        try:
            return self._replayed()
        except RulesError as error:
            raise faulty_game(error) from error
        except OtherRules as error:
            raise Refused(409, OTHER_RULES, other_rules(error)) from error
        except (TablierError, msgspec.DecodeError) as error:
            sentence = _("This match cannot be opened. {reason}").format(reason=error)
            raise Refused(409, "damaged-match", sentence) from error

    def text(self, grants: Collection[Grant]) -> Written:
        try:
            match = self.match()
        except Refused as refusal:
            if refusal.code != OTHER_RULES:
                raise
            return self._as_played(grants)
        secret = match.game.hidden and match.player != OVER
        return Written(match.text(), secret and has_friend(match.setup, match.accord, grants))

    def _facts(self) -> tuple[Row, Setup, Agreements]:
        row = msgspec.convert(self.row, Row)
        if len(self.tokens) != row.ply:
            raise TablierError(_("Some of its moves are missing."))
        setup, accord = _decode(row.setup, type=Setup), _decode(row.accord, type=Agreements)
        named = accord.seats() | {row.resigned or 0}
        if not (named <= {*range(len(setup.seats))} and accord.levels() <= OPPONENTS.keys()):
            raise TablierError(_("Its set-up is damaged."))
        _decode(row.comments, type=remarks.Comments), _other_lines(row)
        return row, setup, accord

    def _replayed(self) -> Match:
        row, setup, accord = self._facts()
        try:
            match = begun(setup).after(self.tokens)
        except IllegalMove as error:
            if setup.rules_version is None and load(setup.game).digest:  # only its moves can tell
                raise OtherRules(_("The rules as they are now refuse one of its moves.")) from error
            raise
        updated = row.updated
        match = replace(
            match,
            id=row.id,
            secret=row.secret,
            series=row.series,
            created=row.created,
            updated=updated if isinstance(updated, float) and updated < LATEST else row.created,
            comments=_decode(row.comments, type=remarks.Comments),
            resigned=row.resigned,
            accord=accord,
            other_lines=_other_lines(row),
        )
        kept, now = _ending(row.ending, setup), match.ending
        if (kept or row.ending is None) and (kept and kept.winners) != (now and now.winners):
            raise OtherRules(_("The rules as they are now would give it another result."))
        return match

    def _as_played(self, grants: Collection[Grant]) -> Written:
        row, setup, accord = self._facts()
        ending, titles = _ending(row.ending, setup), [f"Seat{n}" for n in range(len(setup.seats))]
        start = setup.game, setup.rules_version, setup.options, setup.position
        digest = setup.digest or (load(setup.game).digest and UNKNOWN_EDIT)

        def text(moves: Collection[str], ending: Ending | None, comments: remarks.Comments) -> str:
            own = record_tags.tags(setup, accord, row.created, ending)
            own = record_tags.for_designer(own, setup, digest, row.id, ending) if digest else own
            tags = writer.heading(*start, own, digest)
            return writer.text_of(tags, remarks.line_of([*map(str, moves)], comments))

        comments = _decode(row.comments, type=remarks.Comments)
        texts = [text(self.tokens, ending, comments + remarks.comments(setup, accord, titles))]
        texts += [text(moves, None, ()) for moves in _other_lines(row)]
        secret = load(setup.game).hidden and not ending and has_friend(setup, accord, grants)
        return Written("\n".join(texts), secret, other_rules=True)


def other_rules(error: OtherRules) -> str:
    sentence = _("{reason} So this match is not judged again. It can be exported as it was played.")
    return sentence.format(reason=error)


def has_friend(setup: Setup, accord: Agreements, grants: Collection[Grant]) -> bool:
    """Return whether anyone plays, or may come to, who is not at the owner's own browser."""
    if accord.vacant or setup.analysis:
        return bool(accord.vacant)
    held: dict[str | None, set[int]] = {}
    for grant in grants:
        held.setdefault(grant.browser, set()).add(grant.seat)
    browsers = [seats for browser, seats in held.items() if browser]
    if not any(seats >= {OWNER, *setup.people} for seats in browsers):
        return len(setup.people) > 1 or bool(browsers)
    return len(setup.people) > 1 and not all(OWNER in seats for seats in browsers)


@dataclass(frozen=True)
class MatchSummary:
    """What a list shows of a match. A damaged one has no set-up."""

    id: str
    setup: Setup | None
    accord: Agreements
    player: int
    ending: Ending | None
    updated: float
    created: float
    series: str
    held: frozenset[int] = frozenset()  # the seats, and OWNER, of the browser that asked


def summary(row: Any) -> MatchSummary:
    with suppress(msgspec.DecodeError):
        match_id, stored, agreed, player, ended, *rest = msgspec.convert(row, Brief)
        setup, accord = _decode(stored, type=Setup), _decode(agreed, type=Agreements)
        ending, seats = _ending(ended, setup), range(-setup.analysis, len(setup.seats))
        if (ending or (ended is None and player in seats)) and accord.seats() <= {*seats}:
            return MatchSummary(match_id, setup, accord, player, ending, *rest)
    return MatchSummary(row[0], None, Agreements(), 0, None, 0, 0, row[0])


def scores(setup: Setup | None, ending: Ending | None) -> Scores | None:
    """Return what a match adds to its series, if it is over."""
    if not (setup and ending):
        return None
    count = len(setup.seats)
    pairs = zip(setup.seats, ending.scores(count), strict=True)
    return {seat.member: Fraction(score).limit_denominator(count) for seat, score in pairs}


def _ending(text: Any, setup: Setup) -> Ending | None:
    with suppress(msgspec.DecodeError, TypeError):
        ending = _decode(text, type=Ending)
        if {*ending.winners} <= {*range(len(setup.seats))}:
            return ending
    return None


def _other_lines(row: Row) -> tuple[tuple[str, ...], ...]:
    return _decode(row.other_lines or "[]", type=tuple[tuple[str, ...], ...])


_decode = msgspec.json.decode
