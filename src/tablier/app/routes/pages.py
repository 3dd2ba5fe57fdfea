"""The screens: Home, New match, Match and Matches."""

from dataclasses import dataclass
from datetime import UTC, datetime

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.model import ladder, remarks
from tablier.app.model.keys import OWNER
from tablier.app.model.opponents import offered
from tablier.app.model.setups import FRIEND, HUMAN, LONGEST_NAME, OtherRules
from tablier.app.routes.requests import browser_of, directory_of, game_of, redirect
from tablier.app.routes.templates import page
from tablier.app.storage.rows import MatchSummary, other_rules
from tablier.app.views.next_steps import MOST_MATCHES, Journey, journey
from tablier.bots.specs import FIRST_OPPONENT, OPPONENTS
from tablier.core.catalogue import installed, seat_counts
from tablier.core.errors import TablierError
from tablier.core.inputs import read_number
from tablier.core.language import _, listed
from tablier.core.registry import load
from tablier.records.playtesting import BEST_RATING, LONGEST_REMARK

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
    damaged: bool = False  # or played under other rules: it cannot be opened
    exportable: bool = True
    shareable: bool = False


def _listed(summary: MatchSummary) -> Listed:
    setup, ending, held = summary.setup, summary.ending, summary.held - {OWNER}
    updated, owned, note = datetime.fromtimestamp(summary.updated, UTC), OWNER in summary.held, ""
    try:
        if setup is None:
            raise TablierError(_("Its set-up is damaged."))
        try:
            game = setup.rules()
        except OtherRules as error:
            game, note = load(setup.game), other_rules(error)
    except TablierError as error:
        facts = summary.id, _("Cannot be opened"), "", str(error), updated, owned
        return Listed(*facts, damaged=True, exportable=False)
    names = [
        setup.name(seat, held) or (game.seat_title(seat) if seat < game.seats else str(seat + 1))
        for seat in range(len(setup.seats))
    ]
    helped = [remarks.stand_in_note(setup, summary.accord, seat) for seat in range(len(names))]
    players = " · ".join(f"{a} ({b})" if b else a for a, b in zip(names, helped, strict=True))
    yours = summary.player in held and summary.player not in summary.accord.stand_ins and not note
    standing = _standing(summary, names, yours)
    return Listed(
        summary.id,
        game.title,
        _("Analysis board") if setup.analysis else players,
        f"{standing} · {note}" if note and ending else note or standing,
        updated,
        owned,
        finished=bool(ending),
        yours=yours,
        awaited=yours and bool({*setup.people} - held),
        reviewable=bool(ending or setup.imported or setup.analysis) and not note,
        damaged=bool(note),
        shareable=bool(ending or setup.analysis) and not note,
    )


def _standing(summary: MatchSummary, names: list[str], yours: bool) -> str:
    ending, held, player = summary.ending, summary.held - {OWNER}, summary.player
    if ending is None and player < 0:
        return _("Chance is to move")
    if ending is None:
        standing = _("Your turn") if yours and len(held) == 1 else _("{seat} to play")
        if player in summary.accord.vacant:
            standing = _("Waiting for {seat} to join")
        return standing.format(seat=names[player])
    if ending.lost:
        return _("Lost")
    if not ending.winners:
        return _("Drawn")
    if len(held) == 1 and held & {*ending.winners}:
        return _("You won")
    return _("Won by {seats}").format(seats=listed([names[seat] for seat in ending.winners]))


async def _own_matches(
    request: Request, unfinished: bool, count: int, skip: int = 0
) -> list[Listed]:
    if not (browser := browser_of(request)):
        return []
    directory = directory_of(request)
    found = await directory.disk.run(
        directory.store.of_browser, browser.id, unfinished, count, skip
    )
    return [_listed(summary) for summary in found]


async def _journeys(request: Request) -> dict[str, Journey]:
    if not (browser := browser_of(request)):
        return {}
    directory = directory_of(request)
    courses = await directory.disk.run(directory.store.progress.all_of, browser)
    found = await directory.disk.run(directory.store.of_browser, browser.id, False, MOST_MATCHES, 0)
    return await directory.host.run(
        Job.READING, lambda: {game.name: journey(game.name, courses, found) for game in installed()}
    )


async def home(request: Request) -> Response:
    unfinished = [m for m in await _own_matches(request, True, ON_A_PAGE) if not m.damaged]
    return page(
        request,
        "home",
        games=[(game, seat_counts(game)) for game in installed()],
        matches=sorted(unfinished, key=lambda match: not match.awaited)[:ON_HOME],
        journeys=await _journeys(request),
        awaited=sum(match.awaited for match in unfinished),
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
    found = (await directory_of(request).find(request.path_params["id"])).match
    game = found.game
    if found.setup.analysis:
        return redirect(request, f"/analysis/{game.name}?board={found.id}")
    return page(
        request,
        "match",
        game=game,
        painter=game.painter(),
        id=request.path_params["id"],
        opponents=OPPONENTS,
        offers=ladder.offers(found.setup),
        rating_limits=(BEST_RATING, LONGEST_REMARK),
        longest_name=LONGEST_NAME,
    )


ROUTES = [
    Route("/", home),
    Route("/matches", matches),
    Route("/new/{game}", new_match),
    Route("/match/{id}", match),
]
