"""An agent that is a bot of another release, which is installed apart.

    RELEASED=../one/.venv/bin/python RELEASED_BOT=master:seconds=0.01,threads=1 \\
        tablier match trictrac master:seconds=0.01,threads=1 benchmarks/yardsticks/released.py

Release 1 may think for minutes where its rival can no longer move. After `PATIENCE` it is ended,
and this release's bot of the same spec moves for it.
"""

import json
import os
import select
import subprocess
from functools import cache
from typing import Any

import tablier

PATIENCE = 5  # seconds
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
    if select.select([bot.stdout], [], [], PATIENCE)[0]:
        return bot.stdout.readline().strip()
    bot.kill()
    bot.wait()
    released.cache_clear()
    return tablier.bot(os.environ["RELEASED_BOT"], seed=turn.seed).choose(turn.state, history)
