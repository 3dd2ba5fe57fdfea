"""Prints each bot's mean loss on Trictrac's frozen decisions, in thousandths of a match.

    python benchmarks/trictrac_loss.py [BOT]...

`tools/trictrac/freeze_decisions.py` says how the decisions were chosen and valued.
"""

import json
import sys
from pathlib import Path
from statistics import fmean, stdev

import tablier

DECISIONS = Path(__file__).with_name("trictrac_decisions.json")
BOTS = "random", "novice", "casual", "club", "expert", "master:seconds=0.03,threads=1"


def main(specs: list[str]) -> None:
    stages, game = json.loads(DECISIONS.read_text())["stages"], tablier.load("trictrac")
    print(f"| Bot | All | {' | '.join(stages)} |\n| --- | ---: |{' ---: |' * len(stages)}")
    for spec in specs:
        bot, by_stage = tablier.bot(spec, seed=1), list[list[float]]()
        for decisions in stages.values():
            by_stage.append([])
            for position, losses in decisions:
                state = game.parse(position)
                by_stage[-1].append(losses[state.legal_moves().index(bot.choose(state))] / 100)
        every = [loss for losses in by_stage for loss in losses]
        mean = f"{fmean(every):.2f} ± {1.96 * stdev(every) / len(every) ** 0.5:.2f}"
        print(f"| `{spec}` | {mean} | {' | '.join(f'{fmean(each):.1f}' for each in by_stage)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or [*BOTS])
