"""A match as JSON, holding only what one seat, or a spectator, may know."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from tablier.core.language import _, listed, ngettext
from tablier.core.players import OVER
from tablier.core.state import RECALLED, State
from tablier.server.match import Match
from tablier.server.rows import Summary
from tablier.server.wire import Json


def status(match: Match, seat: int | None) -> Json:
    """Return how a match stands, without its moves."""
    game, ending = match.game, match.ending
    return {
        "id": match.id,
        "game": game.name,
        "options": game.options,
        "seat": seat,
        "seats": [
            {
                "title": game.seat_title(number),
                "name": match.setup.name(number),
                "player": each.player,
            }
            for number, each in enumerate(match.setup.seats)
        ],
        "ply": match.ply,
        "player": match.player,
        "position": match.state.view(seat),
        "legal": match.state.legal_moves()
        if match.player == seat and not match.bot_to_move
        else [],
        "vacant": sorted(match.accord.vacant),
        "proposal": (proposal := match.accord.proposal)
        and {"kind": proposal.kind, "by": proposal.by},
        "winners": ending and ending.winners,
        "reason": ending and ending.reason,
    }


def whole(match: Match, seat: int | None) -> Json:
    return {**status(match, seat), "moves": match.seen(seat)}


def log(match: Match, seat: int | None, start: int, all_seeing: bool) -> list[Json]:
    """Return the moves after the first `start` in words, with the record's comments."""
    game, entries = match.game, []
    for ply in range(start, match.ply):
        board = match.boards[ply]
        action = State(game, board).action(match.moves[ply])
        hearer = board.player if all_seeing and board.player >= 0 else seat
        if told := game.describe(board, action, hearer, match.boards[max(ply - RECALLED, 0) : ply]):
            entries.append({"ply": ply + 1, "seat": board.player, "lines": told})
    comments = [
        {"ply": ply, "seat": None, "lines": [text]}
        for ply, text in match.comments
        if ply > start or not start
    ]
    return sorted(entries + comments, key=lambda entry: entry["ply"])


def headline(match: Match, you: int | None) -> str:
    """Return whose turn it is, or who has won. `you` is the seat that has the screen to itself."""
    if match.player == OVER:
        winners = match.ending.winners if match.ending else ()
        if not winners:
            return _("A draw")
        if you is not None:
            return _("You win") if you in winners else _("You lose")
        sentence = ngettext("{seats} wins", "{seats} win", len(winners))
        return sentence.format(seats=listed([match.called(seat) for seat in winners]))
    if you == match.player and not match.bot_to_move:
        return _("Your turn")
    sentence = _("{seat} is thinking") if match.bot_to_move else _("{seat} to play")
    if match.player in match.accord.vacant and not match.bot_to_move:
        sentence = _("Waiting for {seat} to join")
    return sentence.format(seat=match.called(match.player))


def result(match: Match) -> Json | None:
    if not (ending := match.ending):
        return None
    ruling = match.game.painter().rulings.get(ending.reason)
    return {"verdict": match.verdict(), "ruling": _(ruling) if ruling else ""}


def series_scores(match: Match, series: Sequence[Summary]) -> list[str] | None:
    """Return each seat's running score, as in 1½; or None before there is one."""
    totals: dict[int, Fraction] = defaultdict(Fraction)
    others = [(each.setup, each.ending) for each in series if each.id != match.id]
    for setup, ending in [*others, (match.setup, match.ending)]:
        if setup and ending:
            for seat, score in zip(setup.seats, ending.scores(len(setup.seats)), strict=True):
                totals[seat.member] += Fraction(score).limit_denominator(len(setup.seats))
    if not any(totals.values()):
        return None
    return [_mixed_number(totals[seat.member]) for seat in match.setup.seats]


def _mixed_number(total: Fraction) -> str:
    wholes, part = divmod(total, 1)
    signs = {"0": "", "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/6": "⅙", "5/6": "⅚"}
    return f"{wholes or ''}{signs.get(str(part), f' {part}')}".strip() or "0"
