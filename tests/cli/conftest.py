import io
import shlex
import sys
from types import SimpleNamespace

import pytest

from tablier.cli.main import main


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(monkeypatch, capsys):
    """Run a command line in this process, with text piped to it."""

    def run(line, typed=""):
        monkeypatch.setattr(sys, "argv", ["tablier", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        status = main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
