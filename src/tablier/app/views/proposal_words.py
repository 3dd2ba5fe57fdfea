"""Proposals, and what became of them, in sentences that anyone who watches may read."""

from tablier.app.model import opponents
from tablier.app.model.agreements import Proposal, ProposalOutcome
from tablier.app.model.match import Match
from tablier.app.model.proposals import voters
from tablier.core.language import _, listed, ngettext

MOST_TOLD = 6  # sentences on the moves that a take-back would undo


def asked(match: Match, proposal: Proposal) -> str:
    count = sum(board.player >= 0 for board in match.boards[proposal.ply : -1])
    sentences = {
        "takeback": ngettext(
            "{by} asks to take back {count} move: {moves}",
            "{by} asks to take back {count} moves: {moves}",
            count,
        ),
        "draw": _("{by} offers a draw."),
        "stand-in": _("{by} proposes that a bot plays for {seat}: {level}."),
        "invitation": _("{by} proposes a new invitation to the seat of {seat}."),
    }
    words = sentences[proposal.kind].format(
        by=match.called(proposal.by),
        seat=match.called(proposal.seat),
        level=opponents.title(proposal.level),
        count=count,
        moves=undone(match, proposal.ply) if proposal.kind == "takeback" else "",
    )
    awaited = [match.called(seat) for seat in sorted(voters(match, proposal) - proposal.agreed)]
    return _("{proposal} Yet to answer: {seats}.").format(proposal=words, seats=listed(awaited))


def undone(match: Match, first: int) -> str:
    """Return the moves from a ply on, as a spectator heard them."""
    plies = range(first, min(match.ply, first + 2 * MOST_TOLD))
    with match.naming():
        told = [line for ply in plies for line in match.told(ply, None)]
    more = len(told) > MOST_TOLD or plies.stop < match.ply
    return " ".join(told[:MOST_TOLD] + ["…"] * more) or _("a choice that is only half made.")


def ended(match: Match, outcome: ProposalOutcome) -> str:
    sentence = _("{seat} has withdrawn the proposal.")
    if outcome.how == "declined":
        sentence = _("The proposal was not accepted: {seat} declined.")
    elif outcome.how == "arrived":
        sentence = _("The proposal has lapsed, as {seat} is here.")
    elif outcome.how == "lapsed":
        sentence = _("The proposal has lapsed, as {seat} played on.")
    return sentence.format(seat=match.called(outcome.seat))
