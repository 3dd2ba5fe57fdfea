"""How a game ended: by its rules, or as its record declares."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.inputs import lower
from tablier.core.language import _, listed
from tablier.core.players import Teams, apart, figure, shares
from tablier.core.state import State
from tablier.records.spelling import plain

RESIGNATION, AGREEMENT, DECLARED = "resignation", "agreement", "declared"
UNFINISHED = "*"
SCORE = r"[0-9]{1,6}(?:/[1-9]|\.[0-9]{1,17})?"


@dataclass(frozen=True)
class Ending:
    winners: tuple[int, ...]  # none in a draw, or where a lone team loses
    reason: str
    teams: Teams = ()
    points: tuple[float, ...] | None = None  # by seat
    # The seats' moves, which the app keeps with the result where the rules may be edited.
    length: int | None = field(default=None, compare=False)

    @property
    def lost(self) -> bool:
        """Whether all the seats have lost together."""
        return len(self.teams) == 1 and not self.winners

    def scores(self, seats: int) -> tuple[float, ...]:
        return shares(self.winners, seats, self.teams)

    def text(self, seats: int) -> str:
        """Return each seat's score: `1-0`, `1/2-1/2` or `0-0-1`."""
        return "-".join(str(Fraction(each).limit_denominator(seats)) for each in self.scores(seats))


def by_rules(end: State[Any]) -> Ending | None:
    if end.winners is None:
        return None
    return Ending(end.winners, end.reason or "", end.game.teams, end.points)


def resigned(game: Game[Any], seat: int) -> Ending:
    """Return the ending when a seat resigns, which it does for its whole team."""
    others = [team for team in game.teams or apart(game.seats) if seat not in team]
    return Ending(tuple(sorted(each for team in others for each in team)), RESIGNATION, game.teams)


def written_points(points: Sequence[float]) -> str:
    return " ".join(map(figure, points))


def refuse_other_points(text: str, end: State[Any]) -> None:
    """Raise TablierError unless a tag gives the points of each seat or team, or gives none."""
    if end.points is None or not any(map(str.isdigit, text)):
        return
    # A dash between two numbers parts them, as in 31-17.
    numbers = re.findall(r"(?:(?<![0-9])-)?[0-9][0-9.]{0,30}(?:e[-+][0-9]+)?", text[:400])
    known = [end.points, end.game.side_points(end.board()) or ()]
    with suppress(ValueError):
        if [*map(float, numbers)] in ([float(figure(n)) for n in each] for each in known):
            return
    sentence = _("The points {points} contradict the moves, which give {known}.")
    raise TablierError(sentence.format(points=quoted(text), known=written_points(end.points)))


def declared(tags: Mapping[str, str], game: Game[Any]) -> Ending | None:
    """Return the ending that a record's tags give. Raises TablierError as `winners_in` does."""
    found = {lower(name): str(value) for name, value in tags.items()}
    winners = winners_in(found.get("result", ""), game)
    if winners is None:
        return None
    given_up = any(resigned(game, seat).winners == winners for seat in range(game.seats))
    fitting = RESIGNATION if given_up else None if winners else AGREEMENT
    reason = fitting if fitting == lower(found.get("termination", "").strip()) else None
    return Ending(winners, reason or DECLARED, game.teams)


def winners_in(result: str, game: Game[Any]) -> tuple[int, ...] | None:
    """Return the seats with the highest score, and their teams; or none if all are level.

    A lone team has lost with 0, and won with 1.

    None means that no result is given: `*`, or words with no score in them. Raises TablierError
    for scores that cannot be read, or are not one for each seat or team.
    """
    parts = re.split(" ?[-:] ?", plain(result[:200]).replace(",", "."))
    if not any(map(str.isdigit, "".join(parts))):
        return None
    seats, teams = game.seats, game.teams or apart(game.seats)
    if len(parts) not in (seats, len(teams)) or not all(
        re.fullmatch(SCORE, part) for part in parts
    ):
        sentence = _("The result {result} is not a score for each seat, such as {example}.")
        example = Ending(teams[0], DECLARED, game.teams).text(seats)
        raise TablierError(sentence.format(result=quoted(result), example=example))
    scores = [*map(Fraction, parts)]
    if len(parts) == seats:
        scores = [max(scores[seat] for seat in team) for team in teams]
    if len(teams) == 1:  # halves are from before the team was declared, and tell nothing
        return teams[0] if scores[0] >= 1 else None if scores[0] else ()
    won = [team for team, score in zip(teams, scores, strict=True) if score == max(scores)]
    best = tuple(sorted(seat for team in won for seat in team))
    return None if not any(scores) else best if len(best) < seats else ()


def in_words(ending: Ending, names: Sequence[str]) -> str:
    """Say how people ended a game that its rules had not."""
    if ending.lost:
        given_up = ending.reason == RESIGNATION
        return _("The game is given up.") if given_up else _("The record declares a loss.")
    if ending.winners in ending.teams and len(ending.winners) > 1:
        sentence = _("The record declares that {winners} win.")
        if ending.reason == RESIGNATION:
            sentence = _("The other side resigns, and {winners} win.")
        return sentence.format(winners=listed([names[seat] for seat in ending.winners]))
    if not ending.winners:
        agreed = ending.reason == AGREEMENT
        return _("The players agree to a draw.") if agreed else _("The record declares a draw.")
    one = len(ending.winners) == 1
    if ending.reason == RESIGNATION:
        sentence = _("{loser} resigns, and {winners} wins.")
        sentence = sentence if one else _("{loser} resigns. {winners} share the win.")
    else:
        sentence = _("The record declares that {winners} wins.")
        sentence = sentence if one else _("The record declares that {winners} share the win.")
    loser = next((name for seat, name in enumerate(names) if seat not in ending.winners), "")
    return sentence.format(loser=loser, winners=listed([names[seat] for seat in ending.winners]))
