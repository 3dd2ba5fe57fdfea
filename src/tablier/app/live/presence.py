"""Who is at a match and what they propose, as JSON. Anyone who may watch may know it."""

from tablier.app.live.live_match import LiveMatch
from tablier.app.model import proposals
from tablier.app.views import proposal_words
from tablier.app.views.packing import Json
from tablier.core.language import _
from tablier.core.players import OVER

RECONNECTING = 10  # seconds, for which a reload or a tunnel does not put a seat on offer


def presence(live: LiveMatch, abandoned_after: float) -> Json:
    match, accord = live.match, live.match.accord
    proposal, outcome = (accord.proposal, accord.outcome) if match.player != OVER else (None, None)
    waits = {seat: seconds_to_invite(live, seat, abandoned_after) for seat in match.setup.people}
    return {
        "people": match.setup.people,
        "present": sorted(live.present),
        "spectators": sum(not watcher.seats for watcher in live.watchers),
        "vacant": sorted(accord.vacant),
        "stand_ins": sorted(accord.stand_ins),
        "abandoned": _abandoned(live, abandoned_after),
        "absent": [{"seat": at, "seconds": wait} for at, wait in waits.items() if wait is not None],
        "proposal": proposal
        and {
            "kind": proposal.kind,
            "by": proposal.by,
            "awaited": sorted(proposals.voters(match, proposal) - proposal.agreed),
            "text": proposal_words.asked(match, proposal),
        },
        "outcome": proposal_words.ended(match, outcome) if outcome else "",
        "trouble": _("The bot could not move. The server's log says why.") if live.stuck else "",
        "rematch": live.rematch,
    }


def seconds_to_abandon(live: LiveMatch, seat: int, abandoned_after: float) -> float | None:
    """Return how soon a bot could be asked to take a person's seat, if they stay away."""
    match = live.match
    if match.player == OVER or seat not in match.setup.people or seat in match.accord.stand_ins:
        return None
    if seat in match.accord.vacant - match.accord.reopened:
        return 0
    absence = live.absence(seat) if match.player == seat else None
    return None if absence is None else max(abandoned_after - absence, 0)


def seconds_to_invite(live: LiveMatch, seat: int, abandoned_after: float) -> float | None:
    """Return how soon a person's seat could be offered again, if they stay away."""
    match, away = live.match, live.away(seat)
    taken = seat in match.setup.people and seat not in match.accord.vacant
    if match.player == OVER or match.setup.analysis or not taken or away is None:
        return None
    return max(min(abandoned_after, RECONNECTING) - away, 0)


def _abandoned(live: LiveMatch, abandoned_after: float) -> Json | None:
    seconds = seconds_to_abandon(live, live.match.player, abandoned_after)
    return None if seconds is None else {"seat": live.match.player, "seconds": seconds}
