"""Puts the site together, and writes it to a folder."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from tablier.compiling import PACKAGE
from tablier.core.errors import TablierError
from tablier.core.game import Game
from tablier.core.language import ENGLISH, _, languages, speaking
from tablier.filegames.base import FileGame
from tablier.site.building import archives, icons, licences, pages, tools

SCRIPTS = PACKAGE / "site" / "scripts"
SERVICE_WORKER, LISTING = "service-worker.js", "tablier-site.json"
RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
# The service worker gives files their types, as hosts differ on these.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
    ".zst": "application/zstd",
}
# A host may not compress these, so they are stored so. As `.gz`, some would unpack them on the way.
PACKED, PACK = "python/", ".pack"
PART_KINDS = "networks", "tables"


def write(
    folder: Path, guests: Sequence[Game[Any]], address: str | None, tell: Callable[[str], None]
) -> int:
    """Write the site over any earlier one, and return its bytes. Other files there are left."""
    tools.require()
    earlier = _listed(folder)
    files = _files([game for game in guests if isinstance(game, FileGame)], address, tell)
    if taken := sorted(name for name in files.keys() - earlier if (folder / name).exists()):
        sentence = _("{path} is not from an earlier site. Move it, or choose another folder.")
        raise TablierError(sentence.format(path=folder / taken[0]))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LISTING).write_text(json.dumps({"format": 1, "files": sorted({*files, *earlier})}))
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    (folder / LISTING).write_text(json.dumps({"format": 1, "files": sorted(files)}))
    return sum(map(len, files.values()))


class _Listing(msgspec.Struct):
    files: set[str]


def _listed(folder: Path) -> set[str]:
    """Return the files of the site that is in a folder."""
    if folder.exists() and not folder.is_dir():
        raise TablierError(_("{path} is a file. The site needs a folder.").format(path=folder))
    try:
        names = msgspec.json.decode((folder / LISTING).read_bytes(), type=_Listing).files
    except (FileNotFoundError, msgspec.DecodeError):
        return set()
    return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}


def _files(
    guests: Sequence[FileGame[Any]], address: str | None, tell: Callable[[str], None]
) -> dict[str, bytes]:
    tell(_("Compiling for the browser. The first time takes a few minutes."))
    library = archives.standard_library() / "first.zip"
    with tools.scratch() as work:
        archives.lay_out_app(work / "app", [game.design.source for game in guests])
        tell(_("Writing the pages."))
        tools.in_pyodide(_("Running the app"), tools.HERE / "rendering.py", work, library)
        made = (work / "rendered.json").read_bytes()
        app = archives.archive(archives.contents_of(work / "app"))
    rendered = msgspec.json.decode(made, type=dict[str, pages.Rendered])
    start = _runtime() | {
        "python_stdlib.zip": library.read_bytes(),
        "tablier.zip.zst": _squeezed(app),
    }
    kept = {PACKED + name: _packed(data) for name, data in (start | _parts(guests)).items()}
    needs = {PACKED + name: len(kept[PACKED + name]) for name in start}
    kept |= _static() | icons.icons()
    for found in rendered.values():
        kept |= {pages.picture_name(each): each.encode() for each in found.pictures.values()}
    worker = (SCRIPTS / SERVICE_WORKER).read_text(encoding="utf-8")
    unnamed = _html(rendered, pages.Edition("", needs, address))
    release = tools.digest(sorted(_described(kept | unnamed).items()), worker)
    kept |= _html(rendered, pages.Edition(release, needs, address))
    facts = json.dumps({"id": release, "files": _described(kept)})
    covers = {
        cover[1]: picture
        for path, picture in rendered[ENGLISH].pictures.items()
        if (cover := re.fullmatch(r"/pictures/([^/]+)/cover\.svg", path))
    }
    return {
        **{name + PACK * name.startswith(PACKED): data for name, data in kept.items()},
        **(icons.previews(covers) if address else {}),
        "404.html": _not_found(release, address).encode(),
        ".nojekyll": b"",  # or GitHub Pages would run its own generator
        SERVICE_WORKER: f"self.RELEASE = {facts};\n\n{worker}".encode(),  # last: it names the rest
    }


def _runtime() -> dict[str, bytes]:
    lock = json.loads((tools.pyodide() / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {name: (tools.pyodide() / name).read_bytes() for name in RUNTIME}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _parts(guests: Sequence[FileGame[Any]]) -> dict[str, bytes]:
    """Return what only bots and the coach need, and a list of it by game."""
    parts, ours = dict[str, dict[str, bytes]](), archives.entry_points()
    for name in ours:
        parts |= archives.networks_of(name)
        parts[f"{name}-tables"] = archives.tables_of(name)
    games = {name: [name] for name in ours} | {  # a variant's text names the game that it varies
        game.name: [name for name in ours if name in game.design.source.text.lower()]
        for game in guests
    }
    listing = {
        game: {kind: [f"{n}-{kind}" for n in names if parts[f"{n}-{kind}"]] for kind in PART_KINDS}
        for game, names in games.items()
    }
    files = {f"{n}.zip.zst": _squeezed(archives.archive(part)) for n, part in parts.items() if part}
    return files | {"parts.json": json.dumps(listing).encode()}


def _static() -> dict[str, bytes]:
    found = {f"static/{k}": v for k, v in archives.contents_of(PACKAGE / "web/static").items()}
    found |= {f"device/{k}": v for k, v in archives.contents_of(SCRIPTS).items()}
    del found[f"device/{SERVICE_WORKER}"]
    return {name: data for name, data in found.items() if PurePosixPath(name).suffix in TYPES}


def _html(rendered: Mapping[str, pages.Rendered], edition: pages.Edition) -> dict[str, bytes]:
    notices = pages.environment.get_template("licences.html")
    made = dict(pages.written(rendered, edition))
    made["licences.html"] = notices.render(notices=licences.notices(), release=edition.release)
    return {name: text.encode(errors="replace") for name, text in made.items()}


def _not_found(release: str, address: str | None) -> str:
    sentences = []
    for language in languages():
        with speaking(language):
            sentence = _(
                "There is no such page. A match stays on the device where it was played: to pass"
                " one on, use its Share button."
            )
            sentences.append((language, sentence, _("Back to the games")))
    page = pages.environment.get_template("404.html")
    return page.render(sentences=sentences, release=release, address=address)


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _squeezed(data: bytes) -> bytes:
    """Python itself unpacks these, and so can use Zstandard, which saves a third over gzip."""
    from zstandard import compress

    def make(folder: Path) -> None:
        (folder / "data").write_bytes(compress(data, 19))

    return (tools.cached(f"zstd/{hashlib.sha256(data).hexdigest()}", make) / "data").read_bytes()


def _described(files: Mapping[str, bytes]) -> dict[str, dict[str, object]]:
    return {
        name: {
            "hash": hashlib.sha256(data).hexdigest(),
            "size": len(data),
            "type": TYPES[PurePosixPath(name).suffix],
            "packed": name.startswith(PACKED),
        }
        for name, data in sorted(files.items())
    }
