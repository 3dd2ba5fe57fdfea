"""Why a play is good or bad: what the next rolls can score after it, and what it builds."""

from collections.abc import Iterator
from statistics import fmean

from tablier.core.language import N_, _, listed
from tablier.core.tutor import Remark
from tablier.games.trictrac.drawing.layout import point_spot
from tablier.games.trictrac.rules import checkers, plays
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    COIN,
    COIN_HIT,
    CONSERVE,
    EXIT,
    FALSE_HIT,
    FILL,
    GRAND_JAN,
    HELPLESS,
    HIT,
    JANS,
    MARGOT,
    OFF,
    OPPOSING_COIN,
    QUARTER,
    RETURN_JAN,
    ROLLS,
    TALON,
)
from tablier.games.trictrac.teaching.roll_odds import PointSource, Prospects, proof, throws
from tablier.games.trictrac.text import jans, notation, words

BEING_HIT = PointSource(False, HIT)
COUNTS = {
    BEING_HIT: N_("{rival} can then hit you with {count} of the 36 rolls."),
    PointSource(False, COIN_HIT): N_(
        "{rival} can then hit your coin with {count} of the 36 rolls."
    ),
    PointSource(False, FALSE_HIT): N_(
        "{rival} then hits falsely, which scores for you, with {count} of the 36 rolls."
    ),
    PointSource(False, HELPLESS): N_(
        "{rival} then has a helpless die, which scores for you, with {count} of the 36 rolls."
    ),
    PointSource(False, MARGOT): N_(
        "{rival} then falls into Margot, which scores for you, with {count} of the 36 rolls."
    ),
    PointSource(True, MARGOT): N_(
        "As the checkers then stand, you fall into Margot with {count} of your 36 rolls."
    ),
    PointSource(True, HIT): N_(
        "As the checkers then stand, you hit with {count} of your 36 rolls."
    ),
    PointSource(True, COIN_HIT): N_(
        "As the checkers then stand, you hit the coin with {count} of your 36 rolls."
    ),
    PointSource(True, FILL): N_(
        "As the checkers then stand, you fill your jan with {count} of your 36 rolls."
    ),
    PointSource(True, CONSERVE): N_(
        "As the checkers then stand, you conserve with {count} of your 36 rolls."
    ),
    PointSource(True, EXIT): N_(
        "As the checkers then stand, you finish bearing off with {count} of your 36 rolls."
    ),
    PointSource(True, FALSE_HIT): N_(
        "As the checkers then stand, you hit falsely with {count} of your 36 rolls."
    ),
    PointSource(True, HELPLESS): N_(
        "As the checkers then stand, you have a helpless die with {count} of your 36 rolls."
    ),
}
# Mean points a roll. A difference of the first outranks what a play builds; one below the second,
# which is two throws of the least hit, is not worth a word.
TELLING, SLIGHT = 0.75, 0.11
FEWEST_ROLLS = 2  # nor is a difference of one throw in 36


def merit(board: TrictracBoard, action: int) -> Remark | None:
    seat, after = board.turn, board.after(action)
    others = [board.after(each) for each in board.actions() if each != action]
    if not others:
        return Remark(_("It is the only legal play."))
    if after.count(seat, COIN) and not board.count(seat, COIN):
        return Remark(_("It takes your coin, which can then no longer be hit."), spots(seat, COIN))
    own, rest = Prospects(after, seat), [Prospects(other, seat) for other in others]
    leads = {source: fmean(_lead(own, other, source) for other in rest) for source in COUNTS}
    source = max(leads, key=leads.__getitem__)
    if leads[source] < TELLING and (built := next(_built(board, after, others), None)):
        return built
    if leads[source] < SLIGHT:
        return None
    worst = (min if source.welcome else max)(other.rolls(source) for other in rest)
    contrast = _("After another play, that could be {count}.").format(count=worst)
    text = _counted(own, source)
    if source == BEING_HIT:
        sentence = _("It leaves {rival} no roll that hits you.")
        if own.rolls(source):
            sentence = _("It keeps the rolls with which {rival} hits you down to {count} of 36.")
        text = sentence.format(rival=words.title(1 - seat), count=own.rolls(source))
    return Remark(f"{text} {contrast}", _concerned(own, source))


def fault(board: TrictracBoard, played: int, best: int) -> Remark | None:
    seat, after, better = board.turn, board.after(played), board.after(best)
    if better.count(seat, COIN) and not (board.count(seat, COIN) or after.count(seat, COIN)):
        return Remark(_("It misses the chance to take your coin."), spots(seat, COIN))
    own, other = Prospects(after, seat), Prospects(better, seat)
    source = max(COUNTS, key=lambda each: _lead(other, own, each))
    lead = _lead(other, own, source)
    if lead < TELLING and (unbuilt := next(_unbuilt(after, better, seat), None)):
        return unbuilt
    if lead < SLIGHT:
        return None
    more, less = (
        each.points[source] for each in ((other, own) if source.welcome else (own, other))
    )
    outcome = max(more, key=lambda each: (each not in less, more[each] - less.get(each, 0)))
    contrast = _("After the better play, that is {count}.").format(count=other.rolls(source))
    return Remark(
        f"{_counted(own, source)} {contrast}",
        _concerned(own, source),
        tokens(board, proof(board, played, source, outcome)),
    )


def spots(seat: int, *points: int) -> tuple[str, ...]:
    return tuple(point_spot(seat, point) for point in points)


def tokens(board: TrictracBoard, line: list[int]) -> tuple[str, ...]:
    found = []
    for action in line:
        found.append(notation.token(board, action))
        board = board.after(action)
    return tuple(found)


def _lead(one: Prospects, other: Prospects, source: PointSource) -> float:
    """Return the mean points by which one is better: none, unless the count of rolls shows it."""
    sign = 1 if source.welcome else -1
    if sign * (one.rolls(source) - other.rolls(source)) < FEWEST_ROLLS:
        return 0
    # The opponent plays before one's own roll, and may well cover a blot.
    trust = 0.5 if source.own and source.jan in (HIT, FALSE_HIT, MARGOT) else 1
    return sign * trust * (one.mean(source) - other.mean(source))


def _counted(prospects: Prospects, source: PointSource) -> str:
    sentence, blots = _(COUNTS[source]), sorted(prospects.blots)
    if source == BEING_HIT and blots:
        sentence = _("{rival} can then hit you on {points}, with {count} of the 36 rolls.")
    return sentence.format(
        rival=words.title(1 - prospects.seat),
        count=prospects.rolls(source),
        points=listed([*map(str, blots)]),
    )


def _concerned(prospects: Prospects, source: PointSource) -> tuple[str, ...]:
    if source.jan == COIN_HIT:
        return spots(prospects.seat, OPPOSING_COIN if source.own else COIN)
    return spots(prospects.seat, *sorted(prospects.blots)) if source == BEING_HIT else ()


def coin_rolls(board: TrictracBoard, seat: int) -> int:
    """Return how many throws bring two checkers to a side's empty coin, or do so par puissance."""
    if board.count(seat, COIN):
        return 0
    targets = (COIN, OPPOSING_COIN) if plays.coins_empty(board, seat) else (COIN,)
    return throws(
        outcome
        for outcome, (high, low) in enumerate(ROLLS)
        if any(checkers.has_two(board, seat, at - high, at - low) for at in targets)
    )


def _aim(board: TrictracBoard, seat: int) -> int:
    """Return the jan that a side is building. The petit jan is no plan until it is nearly full."""
    open_jans = [jan for jan in JANS if checkers.can_fill(board, seat, jan)]
    near = [jan for jan in open_jans if jan != TALON or checkers.lacking(board, seat, jan) <= 2]
    return near[0] if near else RETURN_JAN


def _built(
    board: TrictracBoard, after: TrictracBoard, others: list[TrictracBoard]
) -> Iterator[Remark]:
    seat = board.turn
    jan, count = _aim(after, seat), coin_rolls(after, seat)
    if count > fmean(coin_rolls(other, seat) for other in others):
        sentence = _("It prepares to take your coin, which {count} of your 36 rolls then reach.")
        yield Remark(sentence.format(count=count), spots(seat, COIN))
    paired = [
        at for at in range(jan, jan + QUARTER) if board.count(seat, at) < 2 <= after.count(seat, at)
    ]
    if paired:
        sentence = _(
            "It gives you a pair on {points}, safe from hits and needed to fill your {quarter}."
        )
        text = sentence.format(points=listed([*map(str, paired)]), quarter=jans.QUARTERS[jan])
        yield Remark(text, spots(seat, *paired))
    if after.count(seat, OFF) > max(
        board.count(seat, OFF), min(each.count(seat, OFF) for each in others)
    ):
        sentence = _("It brings your checkers borne off to {count} of 15.")
        yield Remark(sentence.format(count=after.count(seat, OFF)), spots(seat, OFF))
    lacking = checkers.lacking(after, seat, jan)
    if lacking < min(
        checkers.lacking(board, seat, jan),
        fmean(checkers.lacking(each, seat, jan) for each in others),
    ):
        sentence = _("Your {quarter} then has {count} of the 12 checkers that fill it.")
        yield Remark(sentence.format(quarter=jans.QUARTERS[jan], count=2 * QUARTER - lacking))
    if after.count(seat, TALON) == board.count(seat, TALON) - 2:
        yield Remark(
            _("It brings two more checkers into play from your talon."), spots(seat, TALON)
        )


def _unbuilt(after: TrictracBoard, better: TrictracBoard, seat: int) -> Iterator[Remark]:
    jan = _aim(better, seat)
    quarter = jans.QUARTERS[jan]
    if checkers.can_fill(better, seat, jan) and not checkers.can_fill(after, seat, jan):
        sentence = _("Too many checkers have then gone past for you to fill your {quarter}.")
        yield Remark(sentence.format(quarter=quarter))
    count, other = coin_rolls(after, seat), coin_rolls(better, seat)
    if count + FEWEST_ROLLS <= other and not after.count(seat, COIN):
        sentence = _(
            "You then reach your coin with {count} of your 36 rolls, against {other} after the"
            " better play."
        )
        yield Remark(sentence.format(count=count, other=other), spots(seat, COIN))
    count, other = (2 * QUARTER - checkers.lacking(each, seat, jan) for each in (after, better))
    if count < other:
        sentence = _(
            "Your {quarter} then has {count} of the 12 checkers that fill it, against {other}"
            " after the better play."
        )
        yield Remark(sentence.format(quarter=quarter, count=count, other=other))
    piled = [
        at for at in (COIN - 1, COIN) if after.count(seat, at) > max(2, better.count(seat, at))
    ]
    if piled and jan == GRAND_JAN:
        sentence = _("It piles {count} checkers on {point}, where your grand jan needs only two.")
        text = sentence.format(count=after.count(seat, piled[-1]), point=piled[-1])
        yield Remark(text, spots(seat, piled[-1]))
