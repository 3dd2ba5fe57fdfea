"""Where people go wrong, from the coach's verdicts on a bounded sample of their choices."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from tablier.core.players import CHANCE
from tablier.lab.intervals import Figure, Moments, share
from tablier.lab.playtest.people.games import PlayedGame
from tablier.records import Record

USUAL_CHOICES, MOST_OF_A_GAME, MOST_LISTED = 200, 10, 6
STAGES = "early", "midway", "late"
WRONG = "blunder", "mistake"
FEWEST_GAMES = 5  # for an interval


@dataclass(frozen=True)
class JudgedChoice:
    ply: int
    grade: str | None
    loss: float = 0
    better: str = ""
    why: str = ""


# The coach, which the lab may not import: it is given a game and the plies to judge.
Judge = Callable[[Record, Sequence[int]], Iterable[JudgedChoice]]


@dataclass(frozen=True)
class Slip:
    """A mistake or a blunder, made in one position in so many games."""

    place: str  # of the first
    before: tuple[str, ...]  # its moves until then
    number: int  # of the move, among the seats' moves
    seat: int
    move: str
    better: str
    grade: str
    loss: float
    why: str
    games: int = 1


@dataclass(frozen=True)
class ErrorRate:
    choices: int
    wrong: int
    share: Figure | None  # None with too few games


@dataclass(frozen=True)
class Mistakes:
    games: int  # that were looked at
    offered: int  # people's choices in all the games, of which `overall` has those judged
    grades: dict[str, int]
    overall: ErrorRate
    stages: dict[str, ErrorRate]  # by third of the game
    worst: list[Slip]  # the commonest first, and then the costliest


def choices_of(game: PlayedGame) -> list[int]:
    """Return the plies at which a person had more than one move."""
    own = {seat: game.stood_in(seat) for seat in game.people}
    return [
        ply
        for ply, state in enumerate(game.record.states()[:-1] if game.record else ())
        if state.player in own and ply not in own[state.player] and state.legal_moves()[1:]
    ]


def sampled(games: Sequence[PlayedGame], most: int) -> list[tuple[PlayedGame, list[int]]]:
    """Return at most so many choices, by game. The order in which games came does not matter."""
    ordered = sorted(games, key=lambda each: blake2b(repr(each.moves).encode()).digest())
    every = [(game, plies) for game in ordered if (plies := choices_of(game))]
    if sum(len(plies) for _game, plies in every) <= most:
        return every
    found, rng = [], random.Random(0)
    allowed = max(MOST_OF_A_GAME, most // len(every))
    for game, plies in every:
        if count := min(len(plies), allowed, most):
            found.append((game, sorted(rng.sample(plies, count))))
            most -= count
    return found


def mistakes(games: Sequence[PlayedGame], most: int, judge: Judge) -> Mistakes | None:
    if not (sample := sampled(games, most)):
        return None
    grades: Counter[str] = Counter()
    wrongs: defaultdict[str, defaultdict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    slips: dict[tuple[str, str], Slip] = {}
    for at, (game, plies) in enumerate(sample):
        assert game.record and game.length
        states, met = game.record.states(), set()
        for each in judge(game.record, plies):
            made = sum(state.player != CHANCE for state in states[: each.ply])
            for stage in ("", STAGES[len(STAGES) * made // game.length]):
                wrongs[stage][at].append(each.grade in WRONG)
            grades.update([each.grade] if each.grade else [])
            state, move = states[each.ply], game.moves[each.ply]
            if each.grade in WRONG and (key := (state.view(state.player), move)) not in met:
                met.add(key)
                where = game.place, game.moves[: each.ply], made + 1, state.player, move
                slip = Slip(*where, each.better, each.grade, each.loss, each.why)
                slips[key] = (
                    replace(slips[key], games=slips[key].games + 1) if key in slips else slip
                )
    return Mistakes(
        len(sample),
        sum(len(choices_of(each)) for each in games),
        {grade: grades[grade] for grade in (*WRONG, "inaccuracy")},
        _rate([*wrongs[""].values()]),
        {stage: _rate([*wrongs[stage].values()]) for stage in STAGES},
        sorted(slips.values(), key=lambda each: (-each.games, -each.loss))[:MOST_LISTED],
    )


def _rate(games: Sequence[Sequence[bool]]) -> ErrorRate:
    """The choices of one game are not independent, so the interval also heeds how games differ."""
    choices, wrong = sum(map(len, games)), sum(map(sum, games))
    if len(games) < FEWEST_GAMES:
        return ErrorRate(choices, wrong, None)
    exact, spread = share(wrong, choices), Moments()
    for each in games:  # a ratio's error, to first order
        spread.add(exact.value + (sum(each) - exact.value * len(each)) * len(games) / choices)
    wide = spread.figure(most=1) or exact
    low, high = min(exact.low, wide.low), max(exact.high, wide.high)
    return ErrorRate(choices, wrong, Figure(exact.value, low, high, len(games)))
