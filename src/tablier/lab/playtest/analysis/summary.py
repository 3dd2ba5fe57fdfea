"""One variant's tally as figures. The fields' names are the keys of `--json`."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from tablier.core.options import Value
from tablier.core.players import Goal
from tablier.lab.intervals import Figure, quantile, repeated, share
from tablier.lab.playtest.analysis import claims, openings
from tablier.lab.playtest.analysis.openings import Openings
from tablier.lab.playtest.analysis.points import PointsSummary, mean_of, summed_up
from tablier.lab.playtest.analysis.seats import Contest
from tablier.lab.playtest.analysis.wording import listed
from tablier.lab.playtest.play.leads import behind_mark, is_evaluated, lead_mark
from tablier.lab.playtest.play.plan import Plan, first_moves
from tablier.lab.playtest.play.tally import TENTHS, GameTally, Uses
from tablier.lab.playtest.play.variety import COMPARED, VarietyStanding

RARE = 0.05  # a move is called unused only if it is surely played in fewer of its games than this
MOST_KINDS = 24
SAMPLES = ("typical", "shortest", "longest")


@dataclass(frozen=True)
class SeatSummary:
    title: str
    wins: Figure  # alone or shared
    score: Figure  # a draw is shared


@dataclass(frozen=True)
class TeamSummary(SeatSummary):
    seats: list[int]
    sole_wins: int


@dataclass(frozen=True)
class LevelSummary:
    """The games at one strength."""

    bot: str
    main: bool  # whether they are the games that the other figures describe
    games: int
    counted: int  # those that were no repeat
    leeway: int
    scores: list[Figure]  # of each side
    points: list[Figure | None]  # each team's mean, or else each seat's; none in a game without


@dataclass(frozen=True)
class ProofSummary:
    mover: int
    move: str  # one that keeps the value
    nodes: int


@dataclass(frozen=True)
class EndingShare:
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
    misjudged: bool  # if so, the figures are withheld
    changes: Figure | None  # in a game
    comebacks: Figure | None  # of the games with a sole winner
    decided: Figure | None  # the share of such a game that was played by then
    decided_by: list[Figure]  # the share of them decided at the start, and by each tenth


@dataclass(frozen=True)
class LadderStep:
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
    secrets: bool
    goal: Goal
    cooperative: bool  # whether the bots played as one side, against the game; a solo game too
    declared: bool  # whether the rules name the teams
    best_play: float | None  # for such a side: its chance of winning, or its mean points
    proved: list[int] | None  # the seats that win with best play; none in a draw
    proof: ProofSummary | None
    favoured: list[int]  # the seats that the findings say are ahead
    sides: list[list[int]]  # the seats that always won together
    strengths: list[LevelSummary]  # the weakest first; the last two judge the seats
    challenge: (
        LevelSummary | None
    )  # its bot sat in the seats that seemed behind, against the strongest
    games: int
    seat_wins: list[int]  # sole wins, so that with the next two they add up to `games`
    draws: int
    shared_wins: int
    losses: int  # of a lone side; they add up with those three
    counted: int  # the games that were no repeat, on which the intervals rest
    leeway: int
    mean_length: float  # in seats' moves, without chance's
    compared: int  # the first games, of which so many were
    distinct: int
    digest: str  # of every move of every game
    seats: list[SeatSummary]
    teams: list[TeamSummary]  # the sides, unless each is one of several seats
    points: PointsSummary | None
    drawn: Figure
    length: Figure | None
    lengths: list[tuple[int, int]]  # each length, and its games
    branching: Figure | None  # legal moves, where there is a choice
    forced: Figure | None  # the share of moves that were the only one
    endings: list[EndingShare]
    lead: Lead
    followed: int  # the first games, which the next two describe
    kinds: list[Use]
    unused: list[Use]
    openings: Openings | None
    ladder: list[LadderStep]
    samples: list[Sample]

    @property
    def together(self) -> bool:
        """Whether all the seats are one side, so that the bots had nothing to play for."""
        return len(self.sides) == 1 and not self.cooperative

    @property
    def unopposed(self) -> bool:
        """Whether one side plays for points, so that wins say nothing of it."""
        return self.cooperative and self.goal != "win"

    @property
    def rivals(self) -> list[TeamSummary]:
        """The teams; or else each seat, as a team of one."""
        return self.teams or [
            TeamSummary(each.title, each.wins, each.score, [seat], self.seat_wins[seat])
            for seat, each in enumerate(self.seats)
        ]

    @property
    def ladder_even(self) -> float:
        """The score in the ladder of a bot that is no better: it fills a declared team."""
        return 1 / len(self.sides if self.declared else self.seats)

    @property
    def split_wins(self) -> int:
        """The games whose win was shared between rivals."""
        return self.games - self.draws - self.losses - sum(each.sole_wins for each in self.rivals)

    def whose(self, seat: int) -> str:
        """Return the title under which a seat's score goes: its declared team's, or its own."""
        teams = [each.title for each in self.teams if self.declared and seat in each.seats]
        return teams[0] if teams else self.seats[seat].title

    def names(self, seats: Iterable[int]) -> str:
        return listed([self.seats[seat].title for seat in seats], len(self.seats))


def summary(plan: Plan, at: int, tally: GameTally, contest: Contest) -> Summary:
    variant, games, variants = plan.variants[at], tally.games, len(plan.variants)
    game, proof, played = variant.game, tally.proof, tally.main.played
    sole, seats = [played[(seat,)] for seat in range(game.seats)], range(game.seats)
    wins = [sum(n for won, n in played.items() if seat in won) for seat in seats]
    undecided = 0 if contest.cooperative else played[()]
    teamed = contest.cooperative or 1 < len(contest.sides) < game.seats
    found = Summary(
        label=variant.label,
        game=game.name,
        options=game.options,
        position=variant.start.position,
        secrets=game.hidden,
        goal=game.goal,
        cooperative=contest.cooperative,
        declared=bool(game.teams),
        best_play=float(bool(proof.winners)) if proof and contest.cooperative else tally.best_play,
        proved=list(proof.winners) if proof else None,
        proof=ProofSummary(variant.start.player, proof.move, proof.nodes) if proof else None,
        favoured=contest.judgement().favoured,
        sides=list(map(list, contest.sides)),
        strengths=[
            _level(plan.spec_of(series), series.part == "main", tally.standing(series), contest)
            for series in plan.by_strength(at)
        ],
        challenge=_level(plan.spec_of(plan.challenge(at, [0]), 0), False, challenge, contest)
        if (challenge := contest.challenge).played
        else None,
        games=games,
        seat_wins=sole,
        draws=undecided,
        losses=played[()] - undecided,
        shared_wins=games - sum(sole) - played[()],
        counted=tally.main.counted.total(),
        leeway=tally.main.leeway,
        mean_length=sum(length * count for length, count in tally.lengths.items()) / games,
        compared=min(games, COMPARED),
        distinct=len(tally.distinct),
        digest=tally.digest.hex(),
        seats=[
            SeatSummary(game.seat_title(seat), tally.share(won), tally.share(tally.scores[seat]))
            for seat, won in enumerate(wins)
        ],
        teams=[
            TeamSummary(
                listed([*map(game.seat_title, side)], game.seats),
                tally.share(wins[side[0]]),
                contest.measured(tally.main, side),
                list(side),
                played[side],
            )
            for side in (contest.sides if teamed else ())
        ],
        points=summed_up(game, tally.main.points),
        drawn=tally.share(undecided),
        length=tally.length.figure(),
        lengths=sorted(tally.lengths.items()),
        branching=tally.branching.figure(),
        forced=tally.forced.figure(most=1),
        endings=[
            EndingShare(reason, tally.reasons[reason], tally.share(tally.reasons[reason]))
            for reason in sorted({*game.reasons, *tally.reasons}, key=_by_count(tally.reasons))
        ],
        lead=_lead(tally, evaluated=is_evaluated(game)),
        followed=tally.followed,
        kinds=_kinds(tally.kinds),
        unused=_unused(tally.moves, claims.UNUSED / variants),
        openings=openings.ranked(
            tally.openings or tally.first_choices,
            openings.mirror_images(variant.start, first_moves(variant)),
            claims.OPENINGS / variants,
            controlled=bool(tally.openings or (plan.random and first_moves(variant))),
        ),
        ladder=[
            LadderStep(plan.budgets[rung + 1], plan.budgets[rung], score.figure())
            for rung, score in tally.ladder.items()
        ],
        samples=_samples(tally),
    )
    return _withholding(found)


def _level(bot: str, main: bool, standing: VarietyStanding, contest: Contest) -> LevelSummary:
    scores = [contest.measured(standing, side) for side in contest.sides]
    points = [*map(mean_of, standing.points.scored)]
    games, counted = standing.played.total(), standing.counted.total()
    return LevelSummary(bot, main, games, counted, standing.leeway, scores, points)


def _withholding(found: Summary) -> Summary:
    """Return a summary without the figures that these bots, or that judge, cannot give."""
    undeclared = len(found.sides) < len(found.seats) and not found.declared
    if undeclared or found.cooperative or _is_misjudged(found):
        none = replace(found.lead, changes=None, comebacks=None, decided=None, decided_by=[])
        found = replace(found, lead=replace(none, misjudged=True))
    if found.together:
        return replace(found, unused=[], openings=None, ladder=[])
    if found.unopposed:
        found = replace(found, openings=None)
    # A move that is poor on its face may be a good bluff, or the only answer to one.
    return replace(found, unused=[], openings=None) if found.secrets else found


def _is_misjudged(found: Summary) -> bool:
    """Return whether the results surely break a limit that true chances would keep.

    A seat wins from a chance of 20% at most one time in five. One that starts at 93% stays above
    65% to the end at least four times in five, or its mean score could not be 93%.
    """
    lead, seats = found.lead, len(found.rivals)
    if not lead.comebacks:
        return False
    favourite = max(seat.score.low for seat in found.rivals)
    unshaken = (favourite - lead.leads_at) / (1 - lead.leads_at)
    sole = sum(each.sole_wins for each in found.rivals)
    comebacks = lead.comebacks.low * repeated(sole, found.games, found.counted).low
    return comebacks > lead.behind_at * seats or lead.decided_by[1].high < unshaken


def _by_count(counts: Counter[str]) -> Callable[[str], tuple[int, str]]:
    return lambda name: (-counts[name], name)


def _lead(tally: GameTally, *, evaluated: bool) -> Lead:
    seats, won = len(tally.teams), tally.comebacks.games
    by_then = accumulate(tally.decided_by[tenth] for tenth in range(TENTHS + 1))
    return Lead(
        "evaluation" if evaluated else "playouts",
        lead_mark(seats),
        behind_mark(seats),
        False,
        tally.changes.figure(),
        tally.comebacks.figure(),
        tally.decided.figure(most=1),
        [repeated(count, won, won - tally.comebacks.repeats) for count in by_then],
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


def _samples(tally: GameTally) -> list[Sample]:
    """A typical game has the commonest ending, and is the nearest such to the median length."""
    median = quantile(tally.lengths, 0.5)
    typical = min(
        tally.candidates, key=lambda each: (-tally.reasons[each.reason], abs(each.length - median))
    )
    return [
        Sample(kind, each.length, each.winners, each.reason, each.moves)
        for kind, each in zip(SAMPLES, [typical, *tally.extremes], strict=True)
    ]
