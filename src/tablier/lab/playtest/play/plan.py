"""Every game of a playtest, in series. Its number, its leeway and the seed decide all of a game."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, get_args

from tablier.bots.bot import Bot
from tablier.bots.levels import HEURISTIC, LEVELS, LevelBot
from tablier.bots.specs import bot, read_spec
from tablier.core.players import CHANCE
from tablier.core.seeds import derived
from tablier.lab.playtest.play.leads import is_evaluated
from tablier.lab.playtest.play.playing import Outcome, play
from tablier.lab.playtest.play.strengths import STEP, Strength, is_trained, stronger
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.lab.playtest.play.variety import Varied

Part = Literal["main", "openings", "ladder", "pilot", "strength", "challenge", "tuning"]
PARTS: tuple[Part, ...] = get_args(Part)

MOST_OPENINGS = 400  # with more first moves than this, each would get too few games
TOLD_BY_PLAYOUTS = 10  # playouts cost more than the game, so they tell only one game in so many
LEAST_TOLD, MOST_TOLD = 10, 200
FOLLOWED = 1000  # the first games, whose moves are followed one by one
MOST_CHALLENGES = 40
JUDGE_NODES = 1000  # for the level that finds other good moves for `mcts`


@dataclass(frozen=True)
class Series:
    """Games of one kind."""

    variant: int
    part: Part
    games: int
    rung: int = 0  # in the ladder: the lower of the two budgets that meet; else which strength
    leeway: int = 0
    challengers: Collection[int] = ()  # the seats that think longer than the strongest bot


@dataclass(frozen=True)
class Plan:
    variants: tuple[PlayedVariant, ...]
    spec: str  # the bot in every seat
    games: int  # for each variant
    opening_games: int = 0  # more, shared among the first moves, each of which is forced in turn
    budgets: tuple[int, ...] = ()  # the ladder's, in nodes a move; 0 is random play
    ladder_games: int = 0  # for each step
    strengths: tuple[Strength, ...] = ()  # `spec` among them; the last two judge the seats
    confirming_games: int = 0  # what the strongest bot's rise to, where a seat seems ahead
    proof_nodes: int | None = None  # for the solver's first try; None suits the game's pace
    seed: int = 0

    @cached_property
    def random(self) -> bool:
        return read_spec(self.spec)[0] == "random"

    @property
    def repeats(self) -> bool:
        """Whether the seed decides the bot's moves, with no clock and no race of threads."""
        name, settings = read_spec(self.spec)
        timed = "seconds" in settings or (name == "master" and "nodes" not in settings)
        return not timed and settings.get("threads", 1) == 1

    @cached_property
    def series(self) -> list[Series]:
        """Return the series that are played whatever comes of them."""
        found = []
        for at, variant in enumerate(self.variants):
            found.append(Series(at, "main", self.games))
            if self.opening_games and (moves := first_moves(variant)):
                games = _whole_rounds(self.opening_games, len(moves))
                found.append(Series(at, "openings", games))
            games = _whole_rounds(self.ladder_games, len(variant.teams))
            steps = len(self.budgets) - 1 if games and len(variant.game.sides) > 1 else 0
            found += [Series(at, "ladder", games, rung) for rung in range(steps)]
        for at in range(len(self.variants)):
            found += [each for each in self.by_strength(at) if each.part == "strength"]
        return found

    def by_strength(self, at: int) -> list[Series]:
        """Return a variant's series between equal bots, the weakest first."""
        return [
            Series(at, "main", self.games)
            if each.spec == self.spec
            else Series(at, "strength", each.games, rung)
            for rung, each in enumerate(self.strengths)
        ]

    def challenge(self, at: int, seats: Collection[int]) -> Series:
        games = min(self.confirming_games, MOST_CHALLENGES)
        return Series(at, "challenge", games, len(self.strengths) - 1, challengers=seats)

    def spec_of(self, series: Series, seat: int | None = None) -> str:
        if series.part not in ("strength", "challenge"):
            return self.spec
        spec = self.strengths[series.rung].spec
        return stronger(spec, STEP) if seat in series.challengers else spec

    @property
    def total(self) -> int:
        return sum(series.games for series in self.series)

    def facts(self) -> dict[str, object]:
        """Return all but the seed that decides the games, for a journal."""
        starts = [[variant.game, variant.start.position] for variant in self.variants]
        sizes = [self.games, self.opening_games, self.budgets, self.ladder_games]
        proof = {} if self.proof_nodes is None else {"proof": self.proof_nodes}
        return {"command": "playtest", "starts": starts, "bot": self.spec, "sizes": sizes, **proof}

    def play(self, series: Series, number: int) -> Outcome:
        """Play a game. Variants share their seeds, so a rule that never bites changes no move."""
        start = self.variants[series.variant].start
        seats = range(start.game.seats)
        seed = derived(self.seed, PARTS.index(series.part), series.rung, number)
        if series.part == "ladder":
            teams = self.variants[series.variant].teams
            thinking = teams[number % len(teams)]
            budgets = [self.budgets[series.rung + (seat in thinking)] for seat in seats]
            thinkers = [_thinker(budgets[seat], derived(seed, seat)) for seat in seats]
            # These bots never err on purpose, so only a random start keeps their games apart.
            return play(start, thinkers, seed, random_choices=len(seats))
        bots = [self._player(series, seat, derived(seed, seat)) for seat in seats]
        if series.part == "openings":
            moves = first_moves(self.variants[series.variant])
            return play(start, bots, seed, forced=moves[number % len(moves)])
        if series.part != "main":
            return play(start, bots, seed)
        told = is_evaluated(start.game) or number < self.told_by_playouts
        return play(start, bots, seed, followed=number < FOLLOWED, told=told, trained=self._trained)

    def _player(self, series: Series, seat: int, seed: int) -> Bot | None:
        spec = self.spec_of(series, seat)
        name, given = read_spec(spec)
        settings: dict[str, Any] = given
        if name == "random":
            return None
        if spec == self.spec:
            player = bot(spec, seed=seed)
        else:  # endgame tables would take longer to build than the games to play
            player = LevelBot(LEVELS[name], seed, **settings, tables=False)
        if not series.leeway:
            return player
        judge = player
        if not isinstance(player, LevelBot):
            nodes = settings.get("simulations", JUDGE_NODES)
            judge = LevelBot(LEVELS["master"], seed, nodes=nodes, tables=False)
        return Varied(player, judge, series.leeway, derived(seed, series.leeway))

    @cached_property
    def _trained(self) -> bool:
        """Whether trained weights judge the lead: all variants need one judge."""
        return all(is_trained(variant.game) for variant in self.variants)

    @property
    def told_by_playouts(self) -> int:
        return min(max(self.games // TOLD_BY_PLAYOUTS, LEAST_TOLD), MOST_TOLD)


def first_moves(variant: PlayedVariant) -> list[str]:
    """Return the openings to try in turn; none where chance opens, or they are one or too many."""
    moves = (
        [] if variant.start.player == CHANCE or variant.unopposed else variant.start.legal_moves()
    )
    return moves if 1 < len(moves) <= MOST_OPENINGS else []


def _whole_rounds(games: int, each: int) -> int:
    return -(-games // each) * each


def _thinker(nodes: int, seed: int) -> Bot | None:
    """Return `master` without its endgame tables or networks: knowledge that no budget buys."""
    level = replace(LEVELS["master"], simulations=nodes)
    return LevelBot(level, seed, nodes=nodes, evaluation=HEURISTIC) if nodes else None
