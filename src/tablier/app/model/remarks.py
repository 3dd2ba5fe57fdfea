"""What a match tells beside its moves: comments, stand-ins' moves, and seats that changed hands."""

import re
from collections.abc import Sequence

import msgspec

from tablier.app.model import opponents
from tablier.app.model.agreements import Agreements, Handover, StandInMove
from tablier.app.model.setups import Setup
from tablier.bots.specs import OPPONENTS
from tablier.core.language import _, listed
from tablier.records import Record, Variation, annotations, writer


class Annotation(msgspec.Struct, frozen=True, omit_defaults=True):
    """A record's mark, or one of its variations. A match keeps them among its comments."""

    mark: str = ""
    variation: Variation | None = None


Comments = tuple[tuple[int, str | Annotation], ...]  # in the order of their plies

MOST_SHOWN, MOST_LETTERS = 500, 50_000  # of a record's comments, on a screen


def of_record(record: Record) -> Comments:
    found: list[tuple[int, str | Annotation]] = [
        *((ply, Annotation(mark=mark)) for ply, mark in record.marks),
        *record.comments,
        *((ply, Annotation(variation=each)) for ply, each in record.variations),
    ]
    return tuple(sorted(found, key=lambda each: each[0]))


def line_of(moves: Sequence[str], comments: Comments) -> Variation:
    """Return moves with their comments, marks and variations apart again."""
    kept = [(ply, each) for ply, each in comments if isinstance(each, Annotation)]
    return Variation(
        tuple(moves),
        tuple((ply, text) for ply, text in comments if isinstance(text, str)),
        tuple((ply, each.mark) for ply, each in kept if each.mark),
        tuple((ply, each.variation) for ply, each in kept if each.variation),
    )


def text_of(comment: str | Annotation) -> str:
    if isinstance(comment, str):
        return comment
    if comment.variation:
        return writer.offered(comment.variation)
    return annotations.explained(comment.mark)


def excerpt(comments: Comments) -> tuple[tuple[int, str], ...]:
    """Return as many comments as a screen shows. An excerpt is its own excerpt."""
    shown, room = list[tuple[int, str]](), MOST_LETTERS
    for ply, comment in comments[: MOST_SHOWN + 1]:
        if len(shown) == MOST_SHOWN or room <= 0:
            return (*shown, (ply, _("The exported record has more comments.")))
        text = text_of(comment)
        shown.append((ply, text if len(text) <= room else f"{text[: room - 1]}…"))
        room -= len(text)
    return tuple(shown)


def notes(comments: Comments, plies: int) -> list[dict[str, object]]:
    """Return the `excerpt` for a review of so many moves, with each variation's moves to play."""
    within = annotations.until(plies, comments)
    found: list[dict[str, object]] = []
    for (ply, text), (_ply, comment) in zip(excerpt(within), within, strict=False):
        variation = isinstance(comment, Annotation) and comment.variation
        found.append({"ply": ply, "text": text, "line": variation.moves if variation else ()})
    return found


def stand_in_tag(seat: int) -> str:
    return f"Seat{seat}StandIn"


def stand_in_moves(setup: Setup, accord: Agreements, seat: int) -> dict[str, list[int]]:
    """Return the numbers, from 1, of the moves that each bot has made for a person."""
    found: dict[str, list[int]] = {}
    tag = setup.tags.get(stand_in_tag(seat), "")[:MOST_LETTERS]
    for level, numbers in re.findall(r"\b([a-z]+):((?: [0-9]{1,9})*)", tag):
        if level in OPPONENTS:
            found.setdefault(level, []).extend(map(int, numbers.split()))
    for move in accord.stood_in:
        if move.seat == seat:
            found.setdefault(move.level, []).append(move.ply + 1)
    if seat in accord.stand_ins:
        found.setdefault(accord.stand_ins[seat], [])
    return found


def stand_in_note(setup: Setup, accord: Agreements, seat: int) -> str:
    """Return which bots have played for a person, in a few words; or nothing."""
    titles = [*map(opponents.title, stand_in_moves(setup, accord, seat))]
    return _("stand-in: {bots}").format(bots=listed(titles)) if titles else ""


def stood_in(move: StandInMove, names: Sequence[str]) -> str:
    sentence = _("A bot made this move for {seat}: {level}.")
    return sentence.format(seat=names[move.seat], level=opponents.title(move.level))


def handed_over(handover: Handover, titles: Sequence[str]) -> str:
    title = titles[handover.seat]
    sentence = _("The seat of {before} changed hands, by a new invitation. {after} has it now.")
    if handover.after is None:
        sentence = _("The seat of {before} is changing hands: a new invitation has gone out.")
    return sentence.format(before=handover.before or title, after=handover.after or title)


def tags(setup: Setup, accord: Agreements) -> dict[str, str]:
    """Return the tags that name each stand-in and its moves, as in `novice: 4 6; club: 8`."""
    found = {stand_in_tag(seat): stand_in_moves(setup, accord, seat) for seat in setup.people}
    return {
        name: "; ".join(" ".join([f"{level}:", *map(str, made)]) for level, made in bots.items())
        for name, bots in found.items()
        if bots
    }


def comments(setup: Setup, accord: Agreements, titles: Sequence[str]) -> Comments:
    """Return what a record says of stand-ins and of seats that changed hands."""
    names = [seat.name or title for seat, title in zip(setup.seats, titles, strict=True)]
    bots = [(move.ply + 1, stood_in(move, names)) for move in accord.stood_in]
    return (*bots, *((each.ply, handed_over(each, titles)) for each in accord.handovers))
