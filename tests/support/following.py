"""Runs the manual's commands as a reader would, but cut short, and only on ports of its own."""

import argparse
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import tablier
from tablier.bots.agents import is_agent
from tablier.bots.specs import read_spec
from tablier.cli.main import tablier as commands
from tablier.core.options import write_pairs

from support.processes import PATIENCE
from support.serving import Server, serving

# By command: the most that each of its counts may be, whether or not the example gives it.
MOST = {
    "check": {"games": 2},
    "fit": {"games": 4, "rounds": 1, "nodes": 20},
    "match": {"games": 2},
    "playtest": {"games": 2, "openings": 2, "ladder": 0, "proof": 1000, "review": 2},
    "puzzles": {"count": 1},
    "review": {"effort": 0.02},
    "train": {"rounds": 1, "games": 4},
}
BOT_NODES, SOLVING_SECONDS, LEAF_NODES, PLANNED_MOVES, LEAVES = 50, 0.2, 2000, 2, 3
# By script: what makes it short. Any other has to be quick as it is.
SCRIPTS = {
    "examples/studies/forks.py": lambda words: [*words[:-1], "1"],
}
PLUG_IN = "connect_four"  # installed on the checked build alone; elsewhere only flags are checked


class Reader(ExitStack):
    """Follows one page in the current folder. Leaving its `with` ends its servers."""

    def __init__(self, capture, most=MOST):
        super().__init__()
        self.folder, self._capture, self._most = Path.cwd(), capture, most
        self._blanks = {}  # what stands for ID and KEY

    def tablier(self, words, typed=""):
        """Return the status and the output. The words are checked before any count is cut."""
        name, *rest = words or ["serve"]
        if name.startswith("-"):
            return commands.main(words, standalone_mode=False), self._capture.readouterr().out
        command = commands.get_command(None, name)
        assert command, f"There is no command {name}."
        context = command.make_context(name, [*rest])
        if name == "serve":
            return self._serve(rest)
        if name == "site":  # it would fetch Pyodide; `make test-site` builds one
            return not all(map(tablier.load, context.params["game_files"])), ""
        if PLUG_IN in rest and PLUG_IN not in tablier.names():
            return 0, ""
        keyboard = io.TextIOWrapper(io.BytesIO((typed or "quit\n").encode()), "utf-8")
        with ExitStack() as stack, context, patch("sys.stdin", keyboard):
            self._cut(name, context.params, stack)
            status = command.invoke(context) or 0
            return status, self._capture.readouterr().out
        return 0, self._capture.readouterr().out  # a proof that was ended

    def _cut(self, name, given, stack):
        for key, most in self._most.get(name, {}).items():
            if key == "review" and not given["records"]:
                continue
            given[key] = most if given[key] is None else min(given[key], most)
        if given.get("specs"):
            given["specs"] = tuple(map(_quick, given["specs"]))
        if given.get("spec"):
            given["spec"] = _quick(given["spec"])
        if name == "solve":
            if any(given[key] for key in ("plan", "nodes", "jobs", "cluster", "journal")):
                stack.enter_context(_a_few_leaves(given))
            else:
                given["seconds"] = SOLVING_SECONDS
        if given.get("cluster"):
            given["cluster"] = self._cluster.scheduler_address
        elif "jobs" in given and "seconds" not in given:
            given["jobs"] = 1

    @cached_property
    def _cluster(self):
        from distributed import LocalCluster

        settings = {"processes": False, "protocol": "tcp", "host": "127.0.0.1"}
        free = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
        return self.enter_context(
            LocalCluster(n_workers=1, threads_per_worker=1, **settings, **free)
        )

    def _serve(self, words):
        own = "--host", "127.0.0.1", "--port", "0", "--data-dir", str(self.folder / "served")
        server = Server(self.folder, options=[*words, *own])
        try:
            server.start()
            answer = server.get("/api/games")
        finally:
            server.kill()
        return answer.status != 200, answer.text

    @cached_property
    def _server(self):
        return self.enter_context(serving(self.folder))

    def curl(self, words, typed):
        """Make the request that curl would. ID and KEY are those of the last match made."""
        parser = argparse.ArgumentParser("curl")
        parser.add_argument("address")
        parser.add_argument("-d")
        parser.add_argument("-H", action="append", default=[])
        filled = [re.sub(r"\b(ID|KEY)\b", lambda blank: self._blanks[blank[0]], w) for w in words]
        asked = parser.parse_args(filled)
        assert asked.address.startswith("localhost:8642/")
        answer = self._server.ask(
            "POST" if asked.d else "GET",
            asked.address.removeprefix("localhost:8642"),
            asked.d and asked.d.encode(),
            **dict(header.split(": ") for header in asked.H),
        )
        text = answer.text
        if "owner" in (made := answer.json):
            self._blanks = {"ID": made["id"], "KEY": made["keys"][0], "OWNER": made["owner"]}
        for blank, value in self._blanks.items():
            text = text.replace(value, blank)
        return answer.status >= 300, text

    def python(self, words, typed=""):
        """Scripts may write into the package, so they get a copy in `src`, as in a checkout."""
        copy = self.folder / "src" / "tablier"
        if not copy.exists():
            shutil.copytree(Path(tablier.__file__).parent, copy)
        done = subprocess.run(
            [sys.executable, *SCRIPTS.get(words[0], list)(words)],
            env=os.environ | {"PYTHONPATH": str(copy.parent)},
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        return done.returncode, done.stdout + done.stderr


def _quick(spec):
    if is_agent(spec):
        return spec
    name, settings = read_spec(spec)
    if name == "random":
        return spec
    settings["simulations" if name == "mcts" else "nodes"] = BOT_NODES
    return f"{name}:{','.join(write_pairs({key: each}) for key, each in settings.items())}"


@contextmanager
def _a_few_leaves(given):
    """Let a split proof try some leaves, with no endgame tables, and then press Ctrl-C."""
    given["plan"] = given["plan"] and " ".join(given["plan"].split()[:PLANNED_MOVES])
    given["nodes"], given["jobs"] = LEAF_NODES, None if given["cluster"] else 1
    reports = []

    @contextmanager
    def counter():
        def count(proved, leaves):
            reports.append(leaves)
            if len(reports) > LEAVES:
                raise KeyboardInterrupt

        yield count

    with (
        patch("tablier.cli.commands.solve.counter", counter),
        patch("tablier.search.endgames.files.built", return_value=None),
        suppress(KeyboardInterrupt),
    ):
        yield
    assert len(reports) > 1, "No leaf was tried."
