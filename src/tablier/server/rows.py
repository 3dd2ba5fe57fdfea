"""Stored rows, checked as they are read: SQLite keeps any value in any column."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from tablier.bots.specs import OPPONENTS
from tablier.core.errors import RulesError, TablierError
from tablier.core.language import _
from tablier.server.accord import Accord
from tablier.server.match import Ending, Match, begun
from tablier.server.refusals import Refused, faulty_game
from tablier.server.setups import Setup

LATEST = 2**37  # seconds: the year 6325
Moment = Annotated[float, msgspec.Meta(ge=0, le=LATEST)]
WHOLE = "setup, accord, comments, secret, series, resigned, ply, created, updated"
Whole = tuple[str, str, str, str, str, int | None, int, Moment, Any]
SUMMARY = "id, setup, accord, player, ending, matches.updated"
Brief = tuple[str, str, str, int, str | None, Moment]


@dataclass(frozen=True)
class Stored:
    """A match that has been fetched, and is yet to be replayed."""

    id: str
    row: Any
    tokens: list[str]
    rematch: str | None

    def match(self) -> Match:
        """Raises Refused if the match is damaged."""
        try:
            row = msgspec.convert(self.row, Whole)
            stored, agreed, comments, secret, series, resigned, ply, created, updated = row
            if len(self.tokens) != ply:
                raise TablierError(_("Some of its moves are missing."))
            setup, accord = _decode(stored, type=Setup), _decode(agreed, type=Accord)
            named = accord.seats() | {resigned or 0}
            levels = set(accord.stand_ins.values())
            if not (named <= {*range(len(setup.seats))} and levels <= OPPONENTS.keys()):
                raise TablierError(_("Its set-up is damaged."))
            return replace(
                begun(setup).replayed(self.tokens),
                id=self.id,
                secret=secret,
                series=series,
                created=created,
                updated=updated if isinstance(updated, float) and updated < LATEST else created,
                comments=_decode(comments, type=tuple[tuple[int, str], ...]),
                resigned=resigned,
                accord=accord,
            )
        except RulesError as error:
            raise faulty_game(error) from error
        except (TablierError, msgspec.DecodeError) as error:
            sentence = _("This match cannot be opened. {reason}").format(reason=error)
            raise Refused(409, "damaged-match", sentence) from error


@dataclass(frozen=True)
class Summary:
    """What a list shows of a match. A damaged one has no set-up."""

    id: str
    setup: Setup | None
    accord: Accord
    player: int
    ending: Ending | None
    updated: float
    held: frozenset[int] = frozenset()  # the seats, and OWNER, of the browser that asked


def summary(row: Any) -> Summary:
    with suppress(msgspec.DecodeError):
        match_id, stored, agreed, player, ended, updated = msgspec.convert(row, Brief)
        setup, accord = _decode(stored, type=Setup), _decode(agreed, type=Accord)
        ending = _decode(ended or "null", type=Ending | None)
        if all(0 <= seat < len(setup.seats) for seat in (ending.winners if ending else [player])):
            return Summary(match_id, setup, accord, player, ending, updated)
    return Summary(row[0], None, Accord(), 0, None, 0)


_decode = msgspec.json.decode
