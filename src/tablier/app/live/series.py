"""A match and its rematches: the next one, the score so far, and joining wherever play now is."""

import time
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tablier.app.host import log
from tablier.app.live.directory import Directory
from tablier.app.live.live_match import LiveMatch
from tablier.app.model import keys
from tablier.app.model.keys import OWNER, Browser, Grant
from tablier.app.model.match import Match, begun
from tablier.app.refusals import Refused, no_match
from tablier.app.storage.rows import Scores
from tablier.app.storage.store import SeriesRound
from tablier.core.language import _
from tablier.core.players import OVER

TICK = 0.001  # seconds, by which a match follows the last though the clock has been set back


class Invited(NamedTuple):
    live: LiveMatch  # where play now is
    seats: list[int]  # there, free or not
    rounds: list[SeriesRound]


async def score_before(directory: Directory, match: Match) -> Scores:
    """Return each member's total from the earlier matches, deleted or not."""
    totals: Scores = defaultdict(Fraction)
    rounds = (
        []
        if match.series == match.id
        else await directory.disk.run(directory.store.rounds, match.series)
    )
    for each in rounds:
        if each.id == match.id:
            break
        for member, score in (each.scores or {}).items():
            totals[member] += score
    return dict(totals)


async def rematch(directory: Directory, live: LiveMatch) -> str:
    """Return the id of the series' live match, starting one if need be. Keys follow players."""
    if live.match.player != OVER or live.match.setup.analysis:
        raise Refused(409, "not-over", _("Finish this match first."))
    async with directory.series_lock(live.match.series):
        rounds = await directory.disk.run(directory.store.rounds, live.match.series)
        if (latest := _latest(rounds)).unfinished:
            return latest.id
        directory.host.allow_matches(1)
        last = (await directory.find(latest.id)).match
        turns = sum(each.scores is not None for each in rounds[rounds.index(latest) :])
        match, grants = _following(last, turns, await directory.grants(last.id))
        await directory.add(
            replace(match, created=max(time.time(), rounds[-1].created + TICK)), grants
        )
        await directory.sync(match.series)
    return match.id


def _latest(rounds: list[SeriesRound]) -> SeriesRound:
    sound = [each for each in rounds if each.setup]
    if not sound:
        raise no_match()
    return [*sound, *(each for each in sound if each.unfinished)][-1]


def _following(last: Match, turns: int, grants: list[Grant]) -> tuple[Match, list[Grant]]:
    def moved(seat: int) -> int:
        return seat if seat == OWNER else (seat - turns) % last.game.seats

    vacant, codes = {*last.setup.people} - {grant.seat for grant in grants}, dict(last.accord.codes)
    # Its player left in a match that has been deleted since.
    codes |= {seat: keys.new_invitation() for seat in vacant - last.accord.vacant}
    match = replace(begun(last.setup.rotated(turns)), series=last.series).rolled()
    match = match.agreeing(
        vacant=frozenset(map(moved, vacant)),
        codes={moved(seat): code for seat, code in codes.items()},
        inherited=(*last.accord.inherited, *[last.invitation] * bool(last.accord.vacant)),
    )
    return match, [grant._replace(seat=moved(grant.seat)) for grant in grants]


async def invited(directory: Directory, live: LiveMatch, code: str) -> Invited:
    """Return where an invitation that is shown at a match now leads, or raise Refused."""
    rounds, shown_at = (
        await directory.disk.run(directory.store.rounds, live.match.series),
        live.match,
    )
    if shown_at.player == OVER:
        live = await directory.find(_latest(rounds).id)
    seats = live.match.invites(code, [shown_at.invitation])
    table = shown_at.invitation, live.match.invitation, *live.match.accord.inherited
    if not (seats or shown_at.invites(code) or keys.hashed(code) in map(keys.hashed, table)):
        sentence = _("That is not this match's invitation. Ask for the whole link again.")
        raise Refused(403, "bad-invitation", sentence)
    return Invited(live, seats, rounds)


def seat_in(match: Match, earlier: Match, seat: int) -> int | None:
    """Return where the player of a seat sits in a later match."""
    seats = earlier.setup.seats
    return match.setup.seat_of(seats[seat].member) if 0 <= seat < len(seats) else None


async def join(
    directory: Directory,
    live: LiveMatch,
    code: str,
    seat: int,
    name: str,
    key: str,
    browser: Browser | None,
) -> tuple[str, int, str]:
    """Give a vacant seat to whoever has its invitation. Return the match's id, the seat and a key.

    Asking again, with the same `key` or from the same browser, changes nothing.
    """
    taken = Refused(409, "seat-taken", _("That seat is taken."))
    async with directory.series_lock(live.match.series):
        now, seats, rounds = await invited(directory, live, code)
        if (wanted := seat_in(now.match, live.match, seat)) is None or wanted not in seats:
            raise taken
        holders = [grant for grant in await directory.grants(now.match.id) if grant.seat == wanted]
        if any(grant.hash == keys.hashed(key) for grant in holders):
            return now.match.id, wanted, key
        if own := browser and browser.keys_among(holders):
            return now.match.id, wanted, own[wanted]
        if holders:
            raise taken

        def joined(match: Match) -> Match:
            if wanted not in match.accord.vacant:
                raise taken
            return match.joined(wanted, name)

        made = [Grant(keys.hashed(key), wanted), *([browser.new_grant(wanted)] if browser else [])]
        places = await _unheld(directory, rounds, now.match.setup.seats[wanted].member)
        await now.change(joined, [(at, g._replace(seat=s)) for at, s in places for g in made])
    log.info("A friend took seat %d in match %.6s", wanted, now.match.id)
    return now.match.id, wanted, key


async def _unheld(
    directory: Directory, rounds: list[SeriesRound], member: int
) -> list[tuple[str, int]]:
    """Return each match, with the seat, in which nobody holds a member's key."""
    found = []
    for each in rounds:
        if each.setup and (seat := each.setup.seat_of(member)) is not None:
            grants = await directory.disk.run(directory.store.keys.grants, each.id)
            found += [] if any(grant.seat == seat for grant in grants) else [(each.id, seat)]
    return found
