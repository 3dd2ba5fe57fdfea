"""How Tablier and its plug-in games are compiled. A `setup.py` imports this, as does the site.

Every module under `src/` that has a `.pxd` beside it is compiled. With `TABLIER_CHECKED=1` the
program stops at an array overrun or a signed overflow (GCC and Clang only).
"""

import multiprocessing
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
HEADER_ONLY = "# header only"  # opens a .pxd that is all inline, and whose .py stays plain
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; C types come from the .pxd
    "infer_types": True,
    "auto_pickle": False,
    "cdivision": True,  # so never divide a negative number, and `/` rounds if both are integers
}


def setup_arguments() -> dict[str, Any]:
    """Return the arguments for `setuptools.setup` that compile the project in this folder."""
    from setuptools import Extension
    from setuptools.command.build_ext import build_ext

    require_compiler()
    if not find_spec("Cython"):
        sys.exit("Building without pip's isolation needs Cython: pip install 'cython>=3.3,<4'.")

    class Compile(build_ext):  # type: ignore[misc]
        """Runs Cython only when modules are built: metadata and the sdist do not wait for it."""

        parallel: int | None

        def finalize_options(self) -> None:
            """An editable install drops the options given to `setup`, so these are set here."""
            self.build_lib, self.parallel = folder, self.parallel or os.cpu_count()
            super().finalize_options()

        def run(self) -> None:
            _remove_orphans(Path(self.build_lib), self.extensions)
            if self.inplace:
                _remove_orphans(Path("src"), self.extensions)
            _translate(self.extensions)
            super().run()

    flags = _compiler_flags(checked=os.environ.get("TABLIER_CHECKED") == "1")
    modules = [
        Extension(
            ".".join(path.with_suffix("").parts[1:]),
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=flags,
            extra_link_args=[] if sys.platform == "win32" else flags,
        )
        for path in sorted(Path("src").rglob("*.pxd"))
        if not path.read_text(encoding="utf-8").startswith(HEADER_ONLY)
    ]
    # A lasting folder for each kind of build, so that only what changed is compiled again.
    target = sysconfig.get_platform(), os.environ.get("ARCHFLAGS"), os.environ.get("CFLAGS")
    folder = f"build/{sys.implementation.cache_tag}-{_fingerprint(_compiler(), flags, target)}"
    return {
        "ext_modules": modules,
        "cmdclass": {"build_ext": Compile},
        "options": {"build": {"build_lib": folder}},
    }


def require_compiler() -> None:
    """Stop with one line if C cannot be compiled. On Windows, setuptools says so itself."""
    if _compiler() and not shutil.which(_compiler()[0]):
        sys.exit("Building Tablier from source needs a C compiler: install gcc or clang.")
    require_headers()


def require_headers() -> None:
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        sys.exit("Building Tablier from source needs Python's C headers: install python3-dev.")


def _compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")


def _compiler_flags(checked: bool) -> list[str]:
    """Return the flags for this platform's compiler. The bit builtins are in core/bits.pxd.

    None names a processor: a wheel must run on all of its architecture.
    """
    if sys.platform == "win32":
        return ["/O2"]
    # Packing pairs of words into vectors stalls bitboard code: `tablier bench` gains up to 20%
    # without it, and 10% more from inlining larger helpers.
    flags = ["-O3", "-g0", "-fno-math-errno", "-fno-tree-slp-vectorize", "-finline-limit=1000"]
    if checked:
        flags = ["-O1", "-g0", "-fno-wrapv", "-fno-sanitize-recover", *_sanitizer_flags()]
    return flags


def _sanitizer_flags() -> list[str]:
    """Return flags that name a fault, if the library for that links, or else only stop at it."""
    flags = ["-fsanitize=undefined"]  # not `bounds-strict`, which Python's own tuples trip
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("int next(int number) { return number + 1; }")
        library = ["-shared", "-fPIC", "-Wl,--no-undefined", "-o", str(source.with_suffix(".so"))]
        probe = subprocess.run([*_compiler(), *flags, *library, source], capture_output=True)
    return [*flags, "-fsanitize-undefined-trap-on-error"] if probe.returncode else flags


def _translate(modules: list[Any]) -> None:
    """Write the C for each module that has changed, and make that the module's source."""
    from Cython.Build import cythonize

    translated = cythonize(
        modules,
        build_dir=f"build/c/{_fingerprint()}",
        include_path=["src", str(PACKAGE.parent)],
        compiler_directives=DIRECTIVES,
        # Workers that are not forked would each run `setup.py` again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        quiet=True,
    )
    sources = {module.name: module.sources for module in translated}
    for module in modules:
        module.sources = sources[module.name]


def _remove_orphans(folder: Path, modules: list[Any]) -> None:
    """Delete what was built from modules that are no longer compiled: it would hide their `.py`."""
    suffix = EXTENSION_SUFFIXES[0]
    wanted = {folder / (module.name.replace(".", "/") + suffix) for module in modules}
    for path in set(folder.rglob(f"*{suffix}")) - wanted:
        path.unlink()


def _fingerprint(*settings: object) -> str:
    """Name a build by what files' dates cannot show, such as which Tablier a plug-in builds on."""
    from Cython import __version__

    headers = [path.read_bytes() for path in sorted(PACKAGE.glob("core/*.pxd"))]
    return f"{zlib.crc32(repr((__version__, DIRECTIVES, headers, settings)).encode()):08x}"
