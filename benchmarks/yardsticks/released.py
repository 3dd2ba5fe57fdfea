"""An agent that is a bot of another release, which is installed apart.

    RELEASED=../one/.venv/bin/python RELEASED_BOT=master:seconds=0.01,threads=1 \\
        tablier match trictrac master:seconds=0.01,threads=1 benchmarks/yardsticks/released.py
"""

import json
import os
import subprocess
from functools import cache
from typing import Any

SERVING = """
import functools, json, os, sys, tablier
load = functools.cache(tablier.load)
for line in sys.stdin:
    name, options, position, history, seed = json.loads(line)
    state = load(name, **options).parse(position)
    print(tablier.bot(os.environ["RELEASED_BOT"], seed=seed).choose(state, history), flush=True)
"""


@cache
def released() -> "subprocess.Popen[str]":
    command = [os.environ["RELEASED"], "-c", SERVING]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def act(turn: Any) -> Any:
    game, bot, legal = turn.state.game, released(), turn.state.legal_actions()
    if len(legal) == 1:
        return legal[0]
    assert bot.stdin and bot.stdout
    history = turn.history if game.hidden else ()
    asked = game.name, game.defining_options(), turn.state.position, history, turn.seed
    print(json.dumps(asked), file=bot.stdin, flush=True)
    return bot.stdout.readline().strip()
