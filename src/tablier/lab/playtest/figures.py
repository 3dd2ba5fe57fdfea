"""One variant's tally as figures. The fields' names are the keys of `--json`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from tablier.core.options import Value
from tablier.lab.playtest import claims, openings
from tablier.lab.playtest.intervals import Figure, quantile, share
from tablier.lab.playtest.leads import behind_mark, lead_mark
from tablier.lab.playtest.openings import Openings
from tablier.lab.playtest.plan import FOLLOWED, Plan, first_moves
from tablier.lab.playtest.tally import COMPARED, TENTHS, Tally, Uses

RARE = 0.05  # a move is called unused only if it is surely played in fewer of its games than this
MOST_KINDS = 24
SAMPLES = ("typical", "shortest", "longest")


@dataclass(frozen=True)
class Seat:
    title: str
    wins: Figure
    score: Figure  # a draw is shared


@dataclass(frozen=True)
class Ending:
    reason: str
    games: int
    share: Figure


@dataclass(frozen=True)
class Use:
    move: str
    played: Figure  # of the games in which it was on offer


@dataclass(frozen=True)
class Lead:
    judge: Literal["evaluation", "playouts"]
    leads_at: float
    behind_at: float
    changes: Figure | None  # in a game
    comebacks: Figure  # of the games with a sole winner
    decided: Figure | None  # the share of such a game that was played by then
    decided_by: list[Figure]  # the share of them decided at the start, and by each tenth


@dataclass(frozen=True)
class Step:
    nodes: int
    against: int  # 0 is random play
    score: Figure


@dataclass(frozen=True)
class Sample:
    kind: str  # one of SAMPLES
    length: int
    winners: tuple[int, ...]
    reason: str
    moves: tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    label: str
    game: str
    options: dict[str, Value]
    position: str
    games: int
    seat_wins: list[int]  # sole wins, so that with `draws` they add up to `games`
    draws: int
    shared_wins: int  # among the draws
    mean_length: float  # in seats' moves, without chance's
    compared: int  # the first games, of which so many were
    distinct: int
    digest: str  # of every move of every game
    seats: list[Seat]
    drawn: Figure
    length: Figure | None
    lengths: list[tuple[int, int]]  # each length, and its games
    branching: Figure | None  # legal moves, where there is a choice
    forced: Figure | None  # the share of moves that were the only one
    endings: list[Ending]
    lead: Lead
    followed: int  # the first games, which the next two describe
    kinds: list[Use]
    unused: list[Use]
    openings: Openings | None
    ladder: list[Step]
    samples: list[Sample]


def summary(plan: Plan, at: int, tally: Tally) -> Summary:
    variant, games, variants = plan.variants[at], tally.games, len(plan.variants)
    game = variant.game
    return Summary(
        label=variant.label,
        game=game.name,
        options=game.options,
        position=variant.start.position,
        games=games,
        seat_wins=tally.wins,
        draws=tally.draws,
        shared_wins=tally.shared,
        mean_length=sum(length * count for length, count in tally.lengths.items()) / games,
        compared=min(games, COMPARED),
        distinct=len(tally.distinct),
        digest=tally.digest.hex(),
        seats=[
            Seat(game.seat_title(seat), share(won, games), share(tally.scores[seat], games))
            for seat, won in enumerate(tally.wins)
        ],
        drawn=share(tally.draws, games),
        length=tally.length.figure(),
        lengths=sorted(tally.lengths.items()),
        branching=tally.branching.figure(),
        forced=tally.forced.figure(most=1),
        endings=[
            Ending(reason, tally.reasons[reason], share(tally.reasons[reason], games))
            for reason in sorted({*game.reasons, *tally.reasons}, key=_by_count(tally.reasons))
        ],
        lead=_lead(tally, evaluated=game.strategy() is not None),
        followed=min(games, FOLLOWED),
        kinds=_kinds(tally.kinds),
        unused=_unused(tally.moves, claims.UNUSED / variants),
        openings=openings.ranked(
            tally.openings or tally.first_choices,
            openings.mirror_images(variant.start, first_moves(variant)),
            claims.OPENINGS / variants,
            controlled=bool(tally.openings or (plan.random and first_moves(variant))),
        ),
        ladder=[
            Step(plan.budgets[rung + 1], plan.budgets[rung], share(score.total, score.games))
            for rung, score in tally.ladder.items()
        ],
        samples=_samples(tally),
    )


def _by_count(counts: Counter[str]) -> Callable[[str], tuple[int, str]]:
    return lambda name: (-counts[name], name)


def _lead(tally: Tally, *, evaluated: bool) -> Lead:
    seats, won = len(tally.wins), tally.comebacks.games
    by_then = accumulate(tally.decided_by[tenth] for tenth in range(TENTHS + 1))
    return Lead(
        "evaluation" if evaluated else "playouts",
        lead_mark(seats),
        behind_mark(seats),
        tally.changes.figure(),
        share(tally.comebacks.total, won),
        tally.decided.figure(most=1),
        [share(count, won) for count in by_then],
    )


def _kinds(uses: Uses) -> list[Use]:
    commonest = sorted(uses.offered, key=_by_count(uses.offered))[:MOST_KINDS]
    return [Use(kind, share(uses.chosen[kind], uses.offered[kind])) for kind in commonest]


def _unused(uses: Uses, alpha: float) -> list[Use]:
    """Return the moves never played, if offered so often that no luck among so many explains it."""
    never = sorted(uses.offered.keys() - uses.chosen.keys(), key=_by_count(uses.offered))
    return [
        Use(move, share(0, uses.offered[move]))
        for move in never
        if (1 - RARE) ** uses.offered[move] < alpha / len(uses.offered)
    ]


def _samples(tally: Tally) -> list[Sample]:
    """A typical game has the commonest ending, and is the nearest such to the median length."""
    median = quantile(tally.lengths, 0.5)
    typical = min(
        tally.candidates, key=lambda each: (-tally.reasons[each.reason], abs(each.length - median))
    )
    return [
        Sample(kind, each.length, each.winners, each.reason, each.moves)
        for kind, each in zip(SAMPLES, [typical, *tally.extremes], strict=True)
    ]
