"""A match counts independent evidence: shared openings and luck, and games that repeat."""

import json
import math
import zlib
from dataclasses import replace

import pytest

import tablier
from tablier.bots import learned
from tablier.bots.bot import Bot
from tablier.lab.statistics import SequentialTest
from tablier.lab.tournament import Played, Standings, Tournament

from support.designing import EXAMPLES, stones, written
from support.processes import run

RANDOM = "random", "random"


class Greedy(Bot):
    """Like a network's argmax, it has one fixed choice in each position."""

    def __init__(self, spec, seed=0):
        super().__init__(seed)
        self.spec = spec

    def _decide(self, game, board, history, stop):
        legal = board.actions()
        return legal[zlib.crc32(f"{self.spec} {game.write(board)}".encode()) % len(legal)]


def standings(match, games, test=None):
    made = Standings(match, test)
    for number in range(games):
        made.add(match.play(number))
    return made


def chances(match, played):
    states = match.record(played).states()
    return [move for move, at in zip(played.moves, states, strict=False) if at.chances()]


@pytest.mark.parametrize(
    ("name", "options", "bots"),
    [("ticgotac", {}, 2), ("ticgotac", {}, 3), ("tricala", {"players": 3}, 3), ("trifecta", {}, 3)],
)
def test_each_rotation_plays_an_opening_of_its_own_from_every_side(name, options, bots):
    game = tablier.load(name, **options)
    match, openings = Tournament(game, ("random",) * bots, 1), {}
    for number in range(4 * game.seats * len(match.tables)):
        played = match.play(number)
        openings.setdefault(played.moves[: match.random_plies], []).append(tuple(played.scores))
    assert len(openings) == 4 * len(match.tables)
    for seatings in openings.values():
        assert all(sorted(seat) == sorted(seatings[0]) for seat in zip(*seatings, strict=True))


@pytest.mark.parametrize("plies", [0, 1, 5])
def test_so_many_plies_are_random_and_no_more(plies):
    game = tablier.load("ticgotac")
    match = Tournament(game, ("a", "a"), 1, Greedy, plies)
    strays = set()
    for played in match.run(8, 1):
        for ply, state in enumerate(match.record(played).states()[:-1]):
            if Greedy("a").choose(state) != played.moves[ply]:
                strays.add(ply)
    assert strays == set(range(plies))


@pytest.mark.parametrize(
    ("name", "options", "count"),
    [
        ("trictrac", {"holes": 2}, 10),
        ("turnstile", {"rounds": 1}, 10),
        (EXAMPLES / "pig.py", {}, 10),
    ],
)
@pytest.mark.parametrize("plies", [None, 2])
def test_a_rotation_has_the_same_dice_and_cards(name, options, count, plies):
    match = Tournament(tablier.load(name, **options), RANDOM, 1, random_plies=plies)
    games = list(match.run(4, 1))
    luck = [chances(match, played)[:count] for played in games]
    assert luck[0] == luck[1] != luck[2] == luck[3] and len(luck[0]) == count
    assert match.random_plies == (plies or 0) and games[0].moves != games[1].moves


def test_a_toss_for_the_start_does_not_pass_for_variety(tmp_path):
    toss = """
        def start(self):
            self.left, self.player = 30, tablier.CHANCE
        def chances(self):
            return {"heads": 1, "tails": 1}
        def play(self, move):
            if move.isdigit():
                self.take(move)
            else:
                self.player = int(move == "heads")
    """
    game = tablier.load(stones(tmp_path, toss))
    assert standings(Tournament(game, ("a", "b"), 1, Greedy), 40).tallies[0].interval
    assert not standings(Tournament(game, ("a", "b"), 1, Greedy, 0), 40).tallies[0].interval


def test_an_opening_never_ends_the_game(tmp_path):
    game = tablier.load(stones(tmp_path))
    assert all(
        len(played.moves) > 4 for played in Tournament(game, RANDOM, 1, random_plies=4).run(40, 1)
    )
    with pytest.raises(tablier.TablierError, match="over after 7 random plies"):
        Tournament(game, RANDOM, 1, random_plies=7)


def test_two_masters_of_nearly_the_same_strength_are_not_told_apart(monkeypatch):
    bots = "master:nodes=600", "master:nodes=800"
    varied = standings(Tournament(tablier.load("ticgotac"), bots, 1), 60).tallies[0]
    assert varied.interval[0] < 0.44 < varied.interval[1] and not varied.repeats
    # With no noise, their games differ only in the last few moves.
    monkeypatch.setattr("tablier.games.ticgotac.bot.strategy.JITTER", 0)
    monkeypatch.setattr(learned, "shipped", learned.shipped.__wrapped__)
    repeated = standings(Tournament(tablier.load("ticgotac"), bots, 1, random_plies=0), 20)
    assert [tally.interval for tally in repeated.tallies] == [None, None]


def test_repeated_games_get_no_interval_and_decide_no_test(tmp_path):
    path = written(
        tmp_path,
        """
        def act(turn): return turn.state.legal_moves()[0]
        def poor(turn):
            moves = turn.state.legal_moves()
            return moves[len(turn.history) * 7 % len(moves)]
        """,
    )
    line = "match", "ticgotac", path, f"{path}:poor", "--random-plies", 0, "--jobs", 1
    done = run(*line, "--sprt", 0, 300, "--json")
    result = json.loads(done.stdout)
    assert (result["games"], result["random_plies"], result["sprt"]["answer"]) == (60, 0, None)
    assert abs(result["sprt"]["llr"]) > 3  # as if the games were evidence
    for bot in result["bots"]:
        assert (bot["interval"], bot["elo_interval"], bot["repeats"]) == (None, None, 58)
    assert b"58 of its 60 games repeat" in done.stderr
    assert b"2 of its 4 games repeat" in run(*line, "--games", 4).stdout


def test_a_table_that_repeats_counts_once_in_a_round_robin():
    def make(spec, seed=None):
        return tablier.bot(spec, seed=seed) if spec == "random" else Greedy(spec)

    match = Tournament(tablier.load("ticgotac", size=4), ("a", "b", "random"), 1, make, 0)
    fixed, _other, varied = standings(match, 600).tallies
    assert (
        fixed.interval[1] - fixed.interval[0] > 0.4 > 0.15 > varied.interval[1] - varied.interval[0]
    )


def test_a_sweep_is_printed_with_no_upper_bound():
    line = "match", "ticgotac", "club", "random", "--games", 10, "--seed", 1, "--jobs", 1
    winner, loser = json.loads(run(*line, "--json").stdout)["bots"]
    # Five rotations in five: Wilson's 5 / (5 + 1.96 ** 2), and half of that score's lead in Elo.
    assert (winner["wins"], winner["interval"]) == (10, pytest.approx([0.5655, 1], abs=1e-4))
    assert winner["elo_interval"] == [pytest.approx(22.9, abs=0.05), None]
    assert loser["elo_interval"] == [None, pytest.approx(-22.9, abs=0.05)]
    assert b"+23 or more" in run(*line).stdout


def finish(state, specs):
    """Return the moves and scores of two greedy bots from here, played apart from `Tournament`."""
    moves = []
    while state.scores is None:
        moves.append(Greedy(specs[state.player]).choose(state))
        state = state.play(moves[-1])
    return tuple(moves), state.scores


def test_intervals_and_the_test_hold_for_bots_that_always_answer_alike():
    """The truth is the mean over every opening of two plies, from both sides."""
    game, rotations = tablier.load("ticgotac", size=4), {}
    for first in game.start().legal_moves():
        for second in (state := game.start().play(first)).legal_moves():
            one, other = (finish(state.play(second), specs) for specs in ("ab", "ba"))
            rotations[first, second] = (
                Played((first, second, *one[0]), (), dict(zip((0, 1), one[1], strict=True))),
                Played((first, second, *other[0]), (), dict(zip((1, 0), other[1], strict=True))),
            )
    truth = sum(each.scores[0] for pair in rotations.values() for each in pair) / len(rotations) / 2
    lead = 400 * math.log10(truth / (1 - truth))
    match, covered, rated, wrong = Tournament(game, ("a", "b"), 1, Greedy, 2), 0, 0, 0
    for seed in range(400):
        seeded = replace(match, seed=seed)
        made, answers = Standings(seeded, SequentialTest(lead, lead + 150, 2)), []
        for rotation in range(20):
            for played in rotations[tuple(seeded.opening(rotation))]:
                made.add(played)
            answers.append(made.answer)
        (low, high), (least, most) = made.tallies[0].interval, made.ratings()[0].interval
        covered, rated = covered + (low <= truth <= high), rated + (least <= lead / 2 <= most)
        wrong += "above" in answers
    pair = rotations[tuple(seeded.opening(19))]
    assert [seeded.play(38 + n).scores for n in (0, 1)] == [each.scores for each in pair]
    assert 0.93 < covered / 400 < 0.99 and rated == covered and wrong / 400 < 0.05
