"""Compiles the engine to WebAssembly side modules for Pyodide, with Zig's clang.

It uses CPython's stable ABI, so the headers of whichever Python builds it will do.
"""

import re
import shutil
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tablier.compiling import DIRECTIVES, HEADER_ONLY, PACKAGE
from tablier.core.language import _
from tablier.search.parts.threads import cores
from tablier.site.building import tools

# Emscripten's C library is musl, and 32-bit RISC-V has the same sizes of types, time_t included.
LIBC = "include", "libc/include/riscv32-linux-musl", "libc/include/generic-musl"
FLAGS = (
    *("--target=wasm32-unknown-emscripten", "-nostdinc", "-fPIC", "-fvisibility=hidden"),
    *("-O3", "-g0", "-DNDEBUG", "-DPy_LIMITED_API=0x030B0000", "-msimd128"),
    *("-fno-math-errno", "-fno-strict-overflow", "-fno-tree-slp-vectorize"),
)
LINKING = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-s"
SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"
CONFIGURED = re.compile(r"(HAVE|SIZEOF|ALIGNOF|DOUBLE|WITH|PY|Py)_\w+|_\w+_SOURCE")


def compiled(shipped: list[Path]) -> dict[Path, Path]:
    """Return the compiled module of each of these files of the package that has one."""
    headers = {
        path: text
        for path in sorted(PACKAGE.rglob("*.pxd"))
        if (text := path.read_text(encoding="utf-8"))
    }
    sources = [
        path.with_suffix(".py") for path in headers if not headers[path].startswith(HEADER_ONLY)
    ]
    versions = version("cython"), version("ziglang"), tools.NODE_PACKAGES["pyodide"]
    recipe = tools.digest(versions, DIRECTIVES, FLAGS, LINKING, [*headers.values()])
    names = {
        path: f"engine/{path.stem}-{tools.digest(recipe, _module(path), path.read_bytes())}"
        for path in sources
        if path in shipped
    }
    missing = [path for path in names if not (tools.cache() / names[path]).exists()]
    if missing:
        include = tools.cached(f"headers-{tools.digest(versions)}", _write_headers)
        with tools.scratch() as scratch, ThreadPoolExecutor(cores()) as pool:
            translated = _translated(missing, scratch)
            steps = [partial(_compile, include, source) for source in translated]
            list(pool.map(tools.cached, [names[path] for path in missing], steps))
    return {path: tools.cache() / name / "module.so" for path, name in names.items()}


def _module(source: Path) -> str:
    return ".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts)


def _translated(sources: list[Path], folder: Path) -> list[Path]:
    """Return each one's C. Paths are relative, so that the site names no folder of ours."""
    from Cython.Build import cythonize
    from setuptools import Extension

    relative = [path.relative_to(PACKAGE.parent) for path in sources]
    modules = [Extension(_module(PACKAGE.parent / path), [path.as_posix()]) for path in relative]
    with chdir(PACKAGE.parent):
        cythonize(
            modules,
            build_dir=str(folder),
            include_path=["."],
            compiler_directives=DIRECTIVES,
            nthreads=cores(),
            quiet=True,
        )
    return [folder / path.with_suffix(".c") for path in relative]


def _compile(include: Path, source: Path, folder: Path) -> None:
    zig, what = tools.package("ziglang"), _("Compiling the engine")
    headers = [f"-I{include}", *(f"-isystem{zig / 'lib' / each}" for each in LIBC)]
    code = source.with_suffix(".o")
    tools.run(what, [zig / "zig", "clang", *FLAGS, *headers, "-c", source.name], source.parent)
    tools.run(what, [zig / "zig", "wasm-ld", *LINKING, code, "-o", folder / "module.so"])


def _write_headers(folder: Path) -> None:
    """Only pyconfig.h depends on the machine, and Pyodide has the values for it."""
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    with zipfile.ZipFile(tools.pyodide() / "python_stdlib.zip") as library:
        settings: dict[str, Any] = {}
        exec(library.read(SETTINGS), settings)
    defined = [
        f"#define {name} {value}\n"
        for name, value in settings["build_time_vars"].items()
        if CONFIGURED.fullmatch(name) and isinstance(value, int) and value  # 0 means undefined
    ]
    (folder / "pyconfig.h").write_text("".join(defined))
    types = (tools.package("ziglang") / "lib" / LIBC[1] / "bits/alltypes.h").read_text()
    (folder / "bits").mkdir()  # Emscripten's size_t is a long, though of 32 bits too
    (folder / "bits/alltypes.h").write_text(
        types.replace("#define _Addr int", "#define _Addr long")
    )
