"""What holds of every hint, pause and review, over weak players' games and against brute force."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import tablier
from tablier.coach.advice import hints, position_analysis
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.reasons import percent
from tablier.coach.advice.review import Review
from tablier.core.seeds import chance_move
from tablier.records import Record

from support import brute
from support.playing import played

SECONDS = 0.002  # none of this may depend on how long the coach thinks
EXAMPLES = Path(__file__).parents[2] / "examples"
# The game, its options, how many games, and how many of the last moves of each are looked at.
CASES = {
    "ticgotac": ("ticgotac", {}, 8, 30),
    "tricala": ("tricala", {}, 8, 12),
    "tricala-for-three": ("tricala", {"players": 3, "stones": 6}, 4, 10),
    "trifecta": ("trifecta", {}, 4, 12),
    "trictrac": ("trictrac", {"holes": 1, "marking": "manual"}, 10, 10),
    "turnstile": ("turnstile", {"rounds": 1}, 10, 12),
    "a-file": (EXAMPLES / "tic_tac_toe.py", {}, 8, 9),
}


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(hints, "SECONDS", SECONDS)


@cache
def reviews(case):
    name, options, count, last = CASES[case]
    game, found = tablier.load(name, **options), []
    for seed in range(count):
        bots = [tablier.bot(("novice", "random")[(seed + n) % 2], seed=seed) for n in range(3)]
        states, moves, rng = [game.start()], [], random.Random(seed)
        while (state := states[-1]).winners is None:
            lucky = state.player == tablier.CHANCE
            bot = bots[state.player]
            moves.append(chance_move(state, rng.getrandbits(32)) if lucky else bot.choose(state))
            states.append(state.play(moves[-1]))
        first = max(len(moves) - last, 0)
        found.append(Review(Record(states[first], tuple(moves[first:])), SECONDS))
    return found


def choices(case):
    """Yield the true state, the move and the review's entry, for each choice."""
    for review in reviews(case):
        for entry in review.run(1):
            yield review.states[entry.ply], review.record.moves[entry.ply], entry


def oversight(state, token):
    """With hidden cards, only an oversight that is one whatever the rival holds is the player's."""
    if not state.game.hidden:
        return brute.oversight(state, token)
    view, seat = state.view(state.player), state.player
    world = cache(lambda seed: state.game.sample(view, seat, seed=seed))

    def always(test, move):
        return all(test(world(seed).play(move), seat) for seed in range(600))

    if "fold" in state.legal_moves() and always(brute.can_win, "fold"):
        return None if always(brute.can_win, token) else "missed"
    avoidable = not all(always(brute.must_lose, move) for move in state.legal_moves())
    return "allowed" if avoidable and always(brute.must_lose, token) else None


@pytest.mark.parametrize("case", CASES)
def test_an_avoidable_win_in_one_is_a_blunder_to_the_pause_and_the_review(case):
    found = Counter()
    for state, token, entry in choices(case):
        if kind := oversight(state, token):
            found[kind] += 1
            verdict = entry.verdict
            assert verdict.grade == hints.worst(verdict.moment, [token])[1].grade == "blunder"
            assert verdict.fault().text and not oversight(state, verdict.token(verdict.best))
        elif not state.game.hidden:
            assert not (entry.verdict.misses or entry.verdict.allows)
    assert found.total() >= 2, found


@pytest.mark.parametrize("case", CASES)
def test_no_hint_overlooks_a_win_in_one_or_is_faulted_by_the_pause_or_a_review(case):
    for state, _token, entry in list(choices(case))[::2]:
        moment = entry.verdict.moment
        moves = hints.hint(moment).moves
        assert not oversight(state, moves[0])
        position_analysis.analyse.cache_clear()  # as in another process
        assert hints.worst(moment, moves)[1].severity == (0, 0)
        if not state.game.hidden:
            review = Review(Record(state, moves), SECONDS)
            assert {each.verdict.severity for each in review.run(1)} == {(0, 0)}


@pytest.mark.parametrize("case", [case for case in CASES if case != "turnstile"])
def test_a_position_has_one_figure(case):
    graded = 0
    for review in reviews(case):
        entries = list(review.run(1))
        for entry, following in pairwise(entries):
            verdict, seat = entry.verdict, entry.verdict.moment.seat
            assert entry.chances[seat] == verdict.best.chance
            assert sum(entry.chances) == pytest.approx(1)
            if verdict.loss and following.ply == entry.ply + 1:
                graded += 1
                after = following.chances[seat]
                assert after == pytest.approx(entry.chances[seat] - verdict.loss, abs=1e-6)
                assert percent(after) == percent(verdict.played.chance)
    assert graded


@pytest.mark.parametrize(("case", "turns"), [("ticgotac", 2), ("tricala", 2), ("a-file", 3)])
def test_when_lost_the_hint_says_so_and_holds_out_longest(case, turns, monkeypatch):
    monkeypatch.setattr(hints, "SECONDS", 0.05)
    lost = [
        state
        for state, _token, entry in choices(case)
        if entry.verdict.was_lost and len(state.legal_moves()) < 20
    ]
    lost = [state for state in lost[:5] if brute.loses_within(state, state.player, turns)]
    assert lost
    for state in lost:
        hint = hints.hint(Moment(state.game, state.board()))
        assert "The game is lost against best play" in hint.advice.text and hint.chance == 0
        after = played(state, " ".join(hint.moves))
        for fewer in range(1, turns):
            quick = brute.loses_within(after, state.player, fewer)
            assert quick == brute.loses_within(state, state.player, fewer)
