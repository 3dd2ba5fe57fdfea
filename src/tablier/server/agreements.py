"""Proposals between people: a take-back, a draw, or a bot in an abandoned seat."""

from dataclasses import replace

from msgspec import structs

from tablier.bots.specs import OPPONENTS
from tablier.core.language import _, listed
from tablier.core.players import OVER
from tablier.server.accord import Kind, Proposal
from tablier.server.match import Match
from tablier.server.refusals import Refused, game_over


def voters(match: Match, proposal: Proposal) -> set[int]:
    """Return the seats that must agree: every person who has joined and has not gone."""
    gone = {proposal.seat} if proposal.kind == "stand-in" else set()
    return set(match.setup.people) - match.accord.vacant - match.accord.stand_ins.keys() - gone


def proposed(match: Match, proposal: Proposal) -> Match:
    """Return the match with a proposal put; or carried out, if nobody else need agree."""
    accord = match.accord
    if match.player == OVER and proposal.kind != "takeback":
        raise game_over()
    if proposal.by not in voters(match, proposal):
        raise Refused(409, "stood-in", _("A bot is playing for you. Take your seat back first."))
    if proposal.kind == "takeback" and accord.stand_ins.keys() - accord.vacant:
        sentence = _("No move is taken back while a bot plays for someone who cannot agree.")
        raise Refused(409, "stood-in", sentence)
    if proposal.kind == "draw" and len(voters(match, proposal)) < match.game.seats:
        raise Refused(409, "no-draw", _("A draw needs the agreement of people, and bots play on."))
    if (open_ := accord.proposal) and structs.replace(open_, by=0, agreed=frozenset()) == (
        structs.replace(proposal, by=0, agreed=frozenset())
    ):
        return _settled(match, structs.replace(open_, agreed=open_.agreed | proposal.agreed))
    if open_ and open_.by != proposal.by:
        raise Refused(409, "proposal-open", _("Another proposal is waiting for an answer."))
    return _settled(match, proposal)


def answered(match: Match, seat: int, kind: Kind, *, agreed: bool) -> Match:
    """Return the match after a seat's answer. One refusal, the proposer's too, ends a proposal."""
    proposal = match.accord.proposal
    if proposal is None or proposal.kind != kind or match.player == OVER:
        raise Refused(409, "no-proposal", _("That proposal is no longer open."))
    if not agreed:
        return match.agreeing(proposal=None)
    return _settled(match, structs.replace(proposal, agreed=proposal.agreed | {seat}))


def returned(match: Match, seat: int) -> Match:
    """Return the match with a person back in their seat."""
    others = {each: level for each, level in match.accord.stand_ins.items() if each != seat}
    return match.agreeing(stand_ins=others)


def in_words(match: Match, proposal: Proposal) -> str:
    sentences = {
        "takeback": _("{by} asks to take a move back."),
        "draw": _("{by} offers a draw."),
        "stand-in": _("{by} proposes that a bot plays for {seat}: {level}."),
    }
    level = OPPONENTS.get(proposal.level)
    asked = sentences[proposal.kind].format(
        by=match.called(proposal.by),
        seat=match.called(proposal.seat),
        level=level and _(level.title),
    )
    awaited = [match.called(seat) for seat in sorted(voters(match, proposal) - proposal.agreed)]
    return _("{proposal} Yet to answer: {seats}.").format(proposal=asked, seats=listed(awaited))


def _settled(match: Match, proposal: Proposal) -> Match:
    if not proposal.agreed >= voters(match, proposal):
        return match.agreeing(proposal=proposal)
    match, ply = match.agreeing(proposal=None), proposal.ply
    if proposal.kind == "draw":
        return match.agreeing(drawn=True)
    if proposal.kind == "stand-in":
        return match.agreeing(stand_ins=match.accord.stand_ins | {proposal.seat: proposal.level})
    comments = tuple(comment for comment in match.comments if comment[0] <= ply)
    return replace(
        match, boards=match.boards[: ply + 1], moves=match.moves[:ply], comments=comments
    )
