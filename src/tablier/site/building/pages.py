"""The site's HTML. Home and the rules can be read at once; other pages wait for the app."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablier.core.language import ENGLISH, _, languages, speaking
from tablier.site.building import tools

LOADING = "device/loading.html"  # the service worker's page for any other address

environment = Environment(
    loader=PackageLoader("tablier.site.building"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Rendered(msgspec.Struct):
    """What `rendering.py` wrote for one language."""

    root: str
    pages: dict[str, str]
    pictures: dict[str, str]
    games: dict[str, tuple[str, str]]  # each one's title and summary


class Edition(NamedTuple):
    """What every page says of the site."""

    release: str
    needs: Mapping[str, int]  # the sizes of the files that Python starts from
    address: str | None


def picture_name(picture: str) -> str:
    return f"device/pictures/{tools.digest(picture)}.svg"


def written(rendered: Mapping[str, Rendered], edition: Edition) -> Iterator[tuple[str, str]]:
    """Yield each file's name and text. Another language's lies beside the English one."""
    for language, found in rendered.items():
        ending = "html" if language == ENGLISH else f"{language}.html"
        with speaking(language):
            for path in [*found.pages, None]:
                name = f"{path}/index.html".lstrip("/") if path else LOADING
                page = _page(found, path or "", name, language, edition)
                yield name.removesuffix("html") + ending, page


def _page(found: Rendered, path: str, name: str, language: str, edition: Edition) -> str:
    page, game = found.pages.get(path, ""), found.games.get([*path.split("/"), "", ""][2])
    readable = path == "/" or path.startswith("/rules/")
    titles = re.findall(r"<title>(.*?)</title>", page, re.DOTALL)
    about = _(
        "Rare table games, with lessons, a coach and strong bots. There is nothing to install."
    )
    return environment.get_template("shell.html").render(
        language=language.replace("_", "-"),
        languages=" ".join(languages()),
        base="../" * name.count("/") or "./",
        name=name,
        title=html.unescape(titles[0]) if titles else "Tablier",
        description=game[1] if game else about,
        preview=f"{path.split('/')[2] if game else 'tablier'}.png",
        styles=re.findall(rf'"stylesheet" href="{found.root}/([^"]+)"', page) if readable else [],
        body=Markup(_still(found, page)) if readable else None,
        words=_words(),
        needs=json.dumps(edition.needs),
        release=edition.release,
        address=edition.address,
    )


def _still(found: Rendered, page: str) -> str:
    """Return a page's body with pictures that are files, and no button that could be pressed."""
    body: str = re.findall(r"<body[^>]*>(.*)</body>", page, re.DOTALL)[0]
    for path, picture in found.pictures.items():
        body = body.replace(f'"{found.root}{path}"', f'"{picture_name(picture)}"')
    return body.replace(f'="{found.root}/', '="./').replace("<button", "<button disabled")


def _words() -> dict[str, str]:
    return {
        "loading": _("Getting the games ready on this device…"),
        "again": _("Try again"),
        "unscripted": _("Playing needs JavaScript. The rules can be read without it."),
        "unable": _(
            "This browser cannot run the games: it is too old, or this window is a private one."
            " The rules can still be read. To play, use a recent Chrome, Firefox or Safari."
        ),
        "insecure": _("The games run only at an address that starts with https."),
        "unloaded": _("The games could not be loaded. Check the connection, and try again."),
        "unkept": _(
            "This browser refuses to store anything for this site, so no match could be kept."
            " Allow it cookies and site data, and try again."
        ),
        "full": _("This browser's storage is full. Make room on the device, and try again."),
        "unopened": _(
            "The matches in this browser cannot be opened: they are damaged, or a newer Tablier"
            " stored them. They have been left as they are."
        ),
    }
