"""The screens: Home, New match, Match and Matches."""

from dataclasses import dataclass
from datetime import UTC, datetime

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.bots.specs import FIRST_OPPONENT, OPPONENTS
from tablier.core.catalogue import installed, seat_counts
from tablier.core.errors import TablierError
from tablier.core.inputs import read_number
from tablier.core.language import _, listed
from tablier.server.invitations import at_the_host
from tablier.server.keys import OWNER
from tablier.server.opponents import offered
from tablier.server.requests import browser_of, game_of, hall_of
from tablier.server.rows import Summary
from tablier.server.setups import FRIEND, HUMAN, LONGEST_NAME
from tablier.server.templates import page

ON_HOME, ON_A_PAGE = 6, 30


@dataclass(frozen=True)
class Listed:
    """A match in a list, in words."""

    id: str
    title: str
    players: str
    standing: str
    updated: datetime
    owned: bool
    finished: bool = False
    yours: bool = False  # whether it waits for a person at this browser,
    awaited: bool = False  # and someone elsewhere waits with it
    reviewable: bool = False
    damaged: bool = False


def _listed(summary: Summary) -> Listed:
    updated, setup, ending = (
        datetime.fromtimestamp(summary.updated, UTC),
        summary.setup,
        summary.ending,
    )
    owned = OWNER in summary.held
    try:
        if setup is None:
            raise TablierError(_("Its set-up is damaged."))
        game = setup.rules()
    except TablierError as error:
        return Listed(
            summary.id, _("Cannot be opened"), "", str(error), updated, owned, damaged=True
        )
    names = [setup.name(seat) or game.seat_title(seat) for seat in range(game.seats)]
    held, player = summary.held - {OWNER}, summary.player
    yours = player in held and player not in summary.accord.stand_ins
    if ending is None:
        standing = _("Your turn") if yours and len(held) == 1 else _("{seat} to play")
        if player in summary.accord.vacant:
            standing = _("Waiting for {seat} to join")
        standing = standing.format(seat=names[player])
    elif not ending.winners:
        standing = _("Drawn")
    elif len(held) == 1 and held & {*ending.winners}:
        standing = _("You won")
    else:
        winners = listed([names[seat] for seat in ending.winners])
        standing = _("Won by {seats}").format(seats=winners)
    return Listed(
        *(summary.id, game.title, " · ".join(names), standing, updated, owned),
        finished=bool(ending),
        yours=yours,
        awaited=yours and bool({*setup.people} - held),
        reviewable=bool(ending or setup.imported),
    )


async def _own_matches(
    request: Request, unfinished: bool, count: int, skip: int = 0
) -> list[Listed]:
    if not (browser := browser_of(request)):
        return []
    found = await hall_of(request).of_browser(
        browser, unfinished=unfinished, count=count, skip=skip
    )
    return [_listed(summary) for summary in found]


async def home(request: Request) -> Response:
    unfinished = [m for m in await _own_matches(request, True, ON_A_PAGE) if not m.damaged]
    return page(
        request,
        "home",
        games=[(game, seat_counts(game)) for game in installed()],
        matches=sorted(unfinished, key=lambda match: not match.awaited)[:ON_HOME],
        awaited=sum(match.awaited for match in unfinished),
        at_the_host=at_the_host(request),
        more=len(unfinished) > ON_HOME,
    )


async def matches(request: Request) -> Response:
    skip = read_number(request.query_params.get("skip", "")) or 0
    found = await _own_matches(request, False, ON_A_PAGE + 1, skip)
    return page(
        request,
        "matches",
        matches=found[:ON_A_PAGE],
        newer=max(skip - ON_A_PAGE, 0) if skip else None,
        older=skip + ON_A_PAGE if len(found) > ON_A_PAGE else None,
    )


async def new_match(request: Request) -> Response:
    game = game_of(request)
    return page(
        request,
        "new",
        game=game,
        painter=game.painter(),
        opponents=offered(game),
        first_opponent=FIRST_OPPONENT,
        human=HUMAN,
        friend=FRIEND,
        longest_name=LONGEST_NAME,
    )


async def match(request: Request) -> Response:
    game = (await hall_of(request).find(request.path_params["id"])).match.game
    return page(
        request,
        "match",
        game=game,
        painter=game.painter(),
        id=request.path_params["id"],
        opponents=OPPONENTS,
        longest_name=LONGEST_NAME,
    )


ROUTES = [
    Route("/", home),
    Route("/matches", matches),
    Route("/new/{game}", new_match),
    Route("/match/{id}", match),
]
