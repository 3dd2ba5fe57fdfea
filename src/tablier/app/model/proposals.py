"""Proposals between people: a take-back, a draw, and a bot or an invitation for an absent seat."""

from collections.abc import Collection

from msgspec import structs

from tablier.app.model.agreements import FOR_THE_ABSENT, Kind, Proposal
from tablier.app.model.match import Match
from tablier.app.refusals import Refused, game_over
from tablier.core.errors import IllegalMove
from tablier.core.language import _
from tablier.core.players import OVER


def voters(match: Match, proposal: Proposal) -> set[int]:
    """Return the seats that must agree: every person who has joined and has not gone."""
    return set(match.sitting) - ({proposal.seat} if proposal.kind in FOR_THE_ABSENT else set())


def take_back_to(match: Match, seats: Collection[int]) -> int:
    """Return the ply of the last choice of one of these seats, or raise Refused."""
    accord = match.accord
    if match.player == OVER:
        raise game_over()
    if accord.stand_ins.keys() - accord.vacant:
        sentence = _("No move is taken back while a bot plays for someone who cannot agree.")
        raise Refused(409, "stood-in", sentence)
    if accord.reopened:
        sentence = _("No move is taken back while a seat waits for its player to come back.")
        raise Refused(409, "seat-empty", sentence)
    try:
        return match.last_choice(seats, match.setup.people)
    except IllegalMove as error:
        raise Refused(409, error.code, error.message) from error


def proposed(match: Match, proposal: Proposal) -> Match:
    """Return the match with a proposal put; or carried out, if nobody else need agree."""
    if match.player == OVER:
        raise game_over()
    if proposal.by not in voters(match, proposal):
        raise Refused(409, "stood-in", _("A bot is playing for you. Take your seat back first."))
    if proposal.kind == "draw" and len(match.game.teams) == 1:
        raise Refused(409, "no-draw", _("All are on one side here, so there is no draw."))
    if proposal.kind == "draw" and len(voters(match, proposal)) < match.game.seats:
        raise Refused(409, "no-draw", _("A draw needs the agreement of people, and bots play on."))
    if (open_ := match.accord.proposal) and structs.replace(open_, by=0, agreed=frozenset()) == (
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
        return match.without_proposal("withdrawn" if seat == proposal.by else "declined", seat)
    return _settled(match, structs.replace(proposal, agreed=proposal.agreed | {seat}))


def noticed(match: Match, seat: int) -> Match:
    """Return the match once a person has shown that they are there. It may be the same one."""
    proposal = match.accord.proposal
    if proposal and proposal.kind in FOR_THE_ABSENT and proposal.seat == seat:
        return match.without_proposal("arrived", seat)
    return match


def returned(match: Match, seat: int) -> Match:
    """Return the match with a person back in their seat."""
    others = {each: level for each, level in match.accord.stand_ins.items() if each != seat}
    return match.agreeing(stand_ins=others)


def _settled(match: Match, proposal: Proposal) -> Match:
    if not proposal.agreed >= voters(match, proposal):
        return match.agreeing(proposal=proposal, outcome=None)
    match = match.agreeing(proposal=None, outcome=None)
    if proposal.kind == "draw":
        return match.agreeing(drawn=True)
    if proposal.kind == "stand-in":
        return match.agreeing(stand_ins=match.accord.stand_ins | {proposal.seat: proposal.level})
    if proposal.kind == "invitation":
        return match.reopened(proposal.seat)
    return match.back_to(proposal.ply)
