"""Compile the rules against the Tablier that is installed for this Python."""

import subprocess
import sys

WHERE = "import pathlib, tablier.compiling as it; print(pathlib.Path(it.__file__).parents[1])"


def find_tablier() -> str:
    """Return the folder that holds the package, or stop with one line."""
    # pip hides installed packages from a build through environment variables, which -E ignores.
    command = [sys.executable, "-E", "-P", "-X", "utf8", "-c", WHERE]
    answer = subprocess.run(command, capture_output=True, encoding="utf-8")
    if answer.returncode:
        sys.exit(f"Install Tablier before this plug-in: {sys.executable} cannot import it.")
    return answer.stdout.rstrip("\n")


if __name__ == "__main__":
    sys.path.append(find_tablier())
    from setuptools import setup

    from tablier.compiling import setup_arguments

    setup(**setup_arguments())
