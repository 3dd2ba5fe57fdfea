"""A match as JSON, holding only what one seat, or a spectator, may know."""

from collections.abc import Collection
from fractions import Fraction

from tablier.app.model import remarks
from tablier.app.model.match import Match
from tablier.app.storage import rows
from tablier.app.views.packing import Json
from tablier.core.language import _, listed, ngettext
from tablier.core.players import OVER

LONGEST_LOG = 2000  # moves in one frame


def status(match: Match, seat: int | None) -> Json:
    """Return how a match stands, without its moves."""
    game, ending = match.game, match.ending
    return {
        "id": match.id,
        "game": game.name,
        "options": game.options,
        "seat": seat,
        "seats": seats(match, [seat]),
        "ply": match.ply,
        "player": match.player,
        "position": match.state.view(seat) if game.hidden else match.state.position,
        "legal": match.state.legal_moves()
        if match.player == seat and not match.bot_to_move
        else [],
        "vacant": sorted(match.accord.vacant),
        "proposal": (proposal := match.accord.proposal)
        and {"kind": proposal.kind, "by": proposal.by},
        "winners": ending and ending.winners,
        "reason": ending and ending.reason,
        "teams": game.teams,
        "points": ending and ending.points,
    }


def seats(match: Match, held: Collection[int | None]) -> list[Json]:
    return [
        {
            "title": match.game.seat_title(number),
            "name": match.setup.name(number, held),
            "team": _team(match, number),
            "player": each.player,
            "stand_in": remarks.stand_in_note(match.setup, match.accord, number),
        }
        for number, each in enumerate(match.setup.seats)
    ]


def _team(match: Match, seat: int) -> str:
    teams = match.game.teams if len(match.game.teams) > 1 else ()
    numbers = [number for number, team in enumerate(teams, 1) if seat in team]
    return _("Team {number}").format(number=numbers[0]) if numbers else ""


def whole(match: Match, seat: int | None) -> Json:
    moves, proposal, setup = match.seen(seat), match.accord.proposal, match.setup
    facts = {**status(match, seat), "moves": moves}
    facts["undoes"] = moves[proposal.ply :] if proposal and proposal.kind == "takeback" else []
    facts["stand_ins"] = [
        remarks.stand_in_moves(setup, match.accord, n) for n in range(len(setup.seats))
    ]
    return facts


def log(match: Match, seat: int | None, start: int, all_seeing: bool) -> list[Json]:
    """Return the moves after the first `start` in words, with the record's comments."""
    accord, first, entries = match.accord, max(start, match.ply - LONGEST_LOG), []
    titles = [*map(match.game.seat_title, range(match.game.seats))]
    names, by_bots = [*map(match.called, range(len(titles)))], {m.ply: m for m in accord.stood_in}
    with match.naming():
        for ply in range(first, match.ply):
            mover = match.boards[ply].player
            if told := match.told(ply, mover if all_seeing and mover >= 0 else seat):
                by_bot = [remarks.stood_in(by_bots[ply], names)] if ply in by_bots else []
                entries.append({"ply": ply + 1, "seat": mover, "lines": [*told, *by_bot]})
    said = [(first, _("The earlier moves are in the record."))] if first > start else []
    said += [(h.ply, remarks.handed_over(h, titles)) for h in accord.handovers]
    comments = [
        {"ply": ply, "seat": None, "lines": [text]}
        for ply, text in [*said, *remarks.excerpt(match.comments)]
        if ply > start or not start
    ]
    return sorted(entries + comments, key=lambda entry: entry["ply"])


def headline(match: Match, you: int | None) -> str:
    """Return whose turn it is, or who has won. `you` is the seat that has the screen to itself."""
    if match.player == OVER:
        winners = match.ending.winners if match.ending else ()
        if (
            match.ending
            and len(match.game.teams) == 1
            and match.game.goal != "win"
            and not match.conceded
        ):
            return match.game.tell_points(match.boards[-1]).rstrip(".")
        if match.ending and match.ending.lost:
            return _("You lose")
        if not winners:
            return _("A draw")
        if you is not None:
            return _("You win") if you in winners else _("You lose")
        sentence = ngettext("{seats} wins", "{seats} win", len(winners))
        return sentence.format(seats=listed([match.called(seat) for seat in winners]))
    if you == match.player and not match.bot_to_move:
        return _("Your turn")
    sentence = _("{seat} is thinking") if match.bot_to_move else _("{seat} to play")
    if match.player in match.accord.stand_ins:
        sentence = _("A bot is playing for {seat}")
    if match.player in match.accord.vacant and not match.bot_to_move:
        sentence = _("Waiting for {seat} to join")
    return sentence.format(seat=match.called(match.player))


def result(match: Match) -> Json | None:
    if not (ending := match.ending):
        return None
    ruling = match.game.painter().rulings.get(ending.reason)
    return {"verdict": match.verdict(), "ruling": _(ruling) if ruling else ""}


def series_scores(match: Match, before: rows.Scores) -> list[str] | None:
    """Return each seat's running score, as in 1½; or None before there is one."""
    own, none = rows.scores(match.setup, match.ending) or {}, Fraction()
    totals = [before.get(s.member, none) + own.get(s.member, none) for s in match.setup.seats]
    return [*map(_mixed_number, totals)] if any(totals) else None


def _mixed_number(total: Fraction) -> str:
    wholes, part = divmod(total, 1)
    signs = {"0": "", "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/6": "⅙", "5/6": "⅚"}
    return f"{wholes or ''}{signs.get(str(part), f' {part}')}".strip() or "0"
