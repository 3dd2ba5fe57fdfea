"""Plans for tests that are about a playtest's own bot, and not about who is ahead."""

from dataclasses import replace

from tablier.lab.playtest.play.strengths import Strength


def unjudged(plan):
    """Return the plan with no solver, and with one quick game in place of the other strengths."""
    strengths = Strength(plan.spec, plan.games), Strength("master:nodes=1", 1)
    return replace(plan, strengths=strengths, confirming_games=1, proof_nodes=0)
