"""The Rules screen: a game's pages, their diagrams, and its board to print."""

from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tablier.app.host import Job
from tablier.app.refusals import no_page
from tablier.app.routes.pictures import drawn, whole
from tablier.app.routes.requests import answer, game_of, host_of
from tablier.app.routes.templates import page
from tablier.app.views import packing
from tablier.core import pages
from tablier.core.drawing.known import Screen
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.pictures import painter_after
from tablier.core.drawing.scenes import Scene
from tablier.core.game import Game
from tablier.core.language import N_, _

TABS = {
    "rules": N_("Rules"),
    "questions": N_("Questions"),
    "strategy": N_("Strategy"),
    "print": N_("Board to print"),
}
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def _parts(game: Game[Any], name: str) -> list[str | pages.Diagram]:
    text = game.page(name) if name in pages.PAGES else None
    if text is None and name != "rules":
        raise no_page()
    return list(pages.parts(game, text or f"# {game.title}\n\n{_(game.summary)}"))


def _painter(diagram: pages.Diagram, played: int = 0) -> Painter[Any]:
    screen = Screen(diagram.seat, diagram.seat or 0, all_seeing=diagram.seat is None)
    return painter_after(diagram.state, diagram.play[:played], screen)


def _shown(part: str | pages.Diagram) -> object:
    if isinstance(part, str):
        return Markup(_markdown.render(part))
    return {"caption": part.caption, "plays": bool(part.play), "size": _painter(part).table().size}


async def rules(request: Request) -> Response:
    game, name = game_of(request), request.path_params.get("page", "rules")
    tabs = {
        tab: title for tab, title in TABS.items() if tab in ("rules", "print") or game.page(tab)
    }
    parts = await host_of(request).run(
        Job.PICTURES, lambda: [] if name == "print" else [*map(_shown, _parts(game, name))]
    )
    return page(
        request, "rules", game=game, painter=game.painter(), tabs=tabs, tab=name, parts=parts
    )


def _diagram(request: Request) -> pages.Diagram:
    parts, number = (
        _parts(game_of(request), request.path_params["page"]),
        request.path_params["part"],
    )
    if number < len(parts) and isinstance(found := parts[number], pages.Diagram):
        return found
    raise no_page()


async def diagram_picture(request: Request) -> Response:
    return await drawn(request, lambda: whole(_painter(_diagram(request))))


def _steps(diagram: pages.Diagram) -> packing.Json:
    painters = [_painter(diagram, played) for played in range(len(diagram.play) + 1)]
    packer = packing.Packer({None: Scene()})
    steps = [
        {
            "story": packer.story(painter.story(painters[played - 1]) if played else []),
            "rest": packer.story([painter.scene(None)])[0],
            "told": " ".join(painter.known.told),
        }
        for played, painter in enumerate(painters)
    ]
    return {
        "table": packing.table(painters[0], painters[0].table()),
        "steps": steps,
        **packer.finish(),
    }


async def diagram_steps(request: Request) -> Response:
    """A diagram's moves as stories, to play through."""
    return answer(await host_of(request).run(Job.PICTURES, lambda: _steps(_diagram(request))))


ROUTES = [
    Route("/rules/{game}", rules),
    Route("/rules/{game}/{page}", rules),
    Route("/pictures/{game}/{page}/{part:int}.svg", diagram_picture),
    Route("/pictures/{game}/{page}/{part:int}.json", diagram_steps),
]
