"""How Tablier and its plug-in games are compiled. Only a `setup.py` imports this.

Every module under `src/` that has a `.pxd` beside it is compiled. With `TABLIER_CHECKED=1` the
program stops at an array overrun or a signed overflow (GCC and Clang only).
"""

import os
import platform
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any

HEADER_ONLY = "# header only"  # opens a .pxd that is all inline, and whose .py stays plain
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; C types come from the .pxd
    "infer_types": True,
    "auto_pickle": False,
    "cdivision": True,  # so never divide a negative number, and `/` rounds if both are integers
}


def compiler_flags(checked: bool) -> list[str]:
    """Return the flags for this platform's compiler. The bit builtins are in core/bits.pxd."""
    if sys.platform == "win32":
        return ["/O2"]
    # Packing pairs of words into vectors stalls bitboard code: `tablier bench` gains up to 20%
    # without it, and 10% more from inlining larger helpers.
    flags = ["-O3", "-g0", "-fno-math-errno", "-fno-tree-slp-vectorize", "-finline-limit=1000"]
    if checked:
        flags = ["-O1", "-g0", "-fsanitize=undefined", "-fno-sanitize-recover", "-fno-wrapv"]
    if platform.machine() == "x86_64" and "arm64" not in os.environ.get("ARCHFLAGS", ""):
        flags.append("-mpopcnt")  # without it, `bits.count` is a library call
    return flags


def require_compiler() -> None:
    """Stop with one line if there is no C compiler. On Windows, setuptools says so itself."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC")
    if command and not shutil.which(shlex.split(command)[0]):
        sys.exit("Building Tablier from source needs a C compiler: install gcc or clang.")


def setup_arguments() -> dict[str, Any]:
    """Return the arguments for `setuptools.setup` that compile the project in this folder."""
    from Cython.Build import cythonize
    from setuptools import Extension

    require_compiler()
    checked = os.environ.get("TABLIER_CHECKED") == "1"
    flags = compiler_flags(checked)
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
    folder = f"build/{sys.implementation.cache_tag}{'-checked' if checked else ''}"
    return {
        "ext_modules": cythonize(
            modules,
            build_dir="build/c",
            include_path=["src", str(Path(__file__).resolve().parents[1])],
            compiler_directives=DIRECTIVES,
        ),
        "options": {
            "build": {"build_lib": folder},
            "build_ext": {"build_lib": folder, "parallel": os.cpu_count()},
        },
    }
