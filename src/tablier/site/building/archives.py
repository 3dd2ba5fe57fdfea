"""The archives of Python that the browser unpacks: the standard library, the app, games' parts."""

import io
import re
import shutil
import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from tablier.compiling import PACKAGE
from tablier.core.game import Game
from tablier.core.language import _, languages
from tablier.core.registry import load
from tablier.filegames.source import Source
from tablier.search.endgames import files
from tablier.search.parts.threads import cores
from tablier.site.building import engine, tools
from tablier.site.device.thinking import part_of

LEFT_OUT = re.compile(
    r"(adapters|checking|cli|lab|search/playing|server|site/(building|scripts)|web/static)/.*"
    r"|(compiling|translating|__main__)\.py|.*(__pycache__.*|\.(pxd|so|pyd|typed|network|policy))"
)
FOR_GUESTS = re.compile(r"filegames/(tabletop|locale)/.*")  # only games from files need these
LEFT_OUT_OF_LIBRARIES = re.compile(
    r".*(\.dist-info/.*|\.(pyi|c|typed)|/cli/.*|/__main__\.py|/pytest_plugin\.py)"
    r"|anyio/(?!(.*__init__|_lazyimport|_core/_eventloop|_core/_exceptions|to_thread)\.py).*"
    r"|babel/messages/(extract|frontend|jslexer|setuptools_frontend)\.py"
    r"|platformdirs/(_?android|ios|macos|testing|windows)\.py"
    r"|starlette/(testclient|middleware/(base|cors|gzip|opentelemetry|sessions|wsgi))\.py"
    r"|babel/locale-data/(?!(root|en_US|en_US_POSIX|{languages})\.dat).*"
)
# Tools for programmers, and the protocols of a network. No game has a use for them.
UNSHIPPED = re.compile(
    r"(_pydatetime|_pyio|_pyrepl|bdb|cmd|compileall|cProfile|ctypes|dbm|doctest|email/mime|ftplib"
    r"|http/(cookiejar|server)|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb"
    r"|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|symtable|tarfile|trace"
    r"|tracemalloc|unittest|urllib/robotparser|wave|wsgiref|xml|xmlrpc)(/.*|\.py)"
)


def entry_points() -> dict[str, str]:
    """Return Tablier's own games. A plug-in's compiled modules are not built for the browser."""
    found = distribution("tablier").entry_points.select(group="tablier.games")
    return {entry.name: entry.value for entry in found}


def archive(contents: Mapping[str, bytes]) -> bytes:
    """Return a zip file that is the same each time. Compressing it whole, later, gains most."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as made:
        for name in sorted(contents):
            made.writestr(zipfile.ZipInfo(name), contents[name])
    return file.getvalue()


def contents_of(folder: Path) -> dict[str, bytes]:
    found = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def standard_library() -> Path:
    """Return a folder with the library in two archives: `first.zip` starts Python."""

    def make(folder: Path) -> None:
        with tools.scratch() as tree:
            tools.in_pyodide(_("Compiling the Python"), tools.HERE / "starting.py", tree)
            first = (tree / "modules.txt").read_text().split()
        with (
            tools.scratch() as tree,
            zipfile.ZipFile(tools.pyodide() / "python_stdlib.zip") as whole,
        ):
            whole.extractall(tree, [n for n in whole.namelist() if not UNSHIPPED.fullmatch(n)])
            _to_bytecode(tree)
            rest = contents_of(tree)
        early = {name: rest.pop(name) for name in [*rest] if re.split("[./]", name)[0] in first}
        (folder / "first.zip").write_bytes(archive(early))
        (folder / "rest.zip").write_bytes(archive(rest))

    starting = (tools.HERE / "starting.py").read_text()
    return tools.cached(f"python-{_recipe(UNSHIPPED.pattern, starting)}", make)


def lay_out_app(tree: Path, guests: Sequence[Source]) -> None:
    """Put Tablier, its libraries and any games from files in a new folder, ready to import."""
    shipped = [
        path
        for path in filter(Path.is_file, PACKAGE.rglob("*"))
        if not LEFT_OUT.fullmatch(name := path.relative_to(PACKAGE).as_posix())
        and (guests or not FOR_GUESTS.fullmatch(name))
    ]
    modules = engine.compiled(shipped)
    for path in shipped:
        target = tree / path.relative_to(PACKAGE.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(
            modules.get(path, path), target.with_suffix(".so") if path in modules else target
        )
    _to_bytecode(tree)
    shutil.copytree(_libraries(), tree, dirs_exist_ok=True)
    shutil.copy(standard_library() / "rest.zip", tree)
    version = distribution("tablier").version
    (facts := tree / f"tablier-{version}.dist-info").mkdir()
    (facts / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tablier\nVersion: {version}\n")
    games = "".join(f"{name} = {value}\n" for name, value in entry_points().items())
    (facts / "entry_points.txt").write_text(f"[tablier.games]\n{games}")
    for place, source in enumerate(guests):
        (folder := tree / "guests" / f"{place:03}").mkdir(parents=True)
        (folder / source.name).write_text(source.text, encoding="utf-8-sig")


def networks_of(name: str) -> dict[str, dict[str, bytes]]:
    """Return a game's weights by part: one for its default options, and one for each other file."""
    strategy, parts = load(name).strategy(), dict[str, dict[str, bytes]]({f"{name}-networks": {}})
    usual = strategy and (
        strategy.network,
        strategy.selective.sketch and strategy.selective.sketch.network,
    )
    folder = PACKAGE.joinpath("games", name)
    for path in sorted([*folder.rglob("*.network"), *folder.rglob("*.policy")]):
        needed = path in (usual or ()) or path.suffix == ".policy"
        part = parts.setdefault(f"{name}-networks" if needed else part_of(path), {})
        part[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    return parts


def tables_of(name: str) -> dict[str, bytes]:
    """Return a game's endgame tables under its default options. A browser makes none."""
    game: Game[Any] = load(name)
    if not ((strategy := game.strategy()) and strategy.endings):
        return {}
    numbering = strategy.endings()
    tables = files.built(numbering, game.opening(), cores())
    return {f"cache/tablier/{files.path_of(numbering).name}": files.contents(numbering, tables)}


def _libraries() -> Path:
    def make(folder: Path) -> None:
        for name, data in contents_of(tools.libraries()).items():
            if not left_out.fullmatch(name):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        _to_bytecode(folder)

    left_out = re.compile(LEFT_OUT_OF_LIBRARIES.pattern.format(languages="|".join(languages())))
    return tools.cached(f"bytecode-{_recipe(tools.libraries().name, left_out.pattern)}", make)


def _recipe(*settings: object) -> str:
    script = (tools.HERE / "bytecode.py").read_text()
    return tools.digest(tools.NODE_PACKAGES, script, settings)


def _to_bytecode(folder: Path) -> None:
    tools.in_pyodide(_("Compiling the Python"), tools.HERE / "bytecode.py", folder)
