"""Verdicts, against values found by plain minimax and by the solver."""

import random
from functools import cache

import pytest

import tablier
from tablier.coach.advice import hints, reasons
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.review import Review
from tablier.coach.advice.searching import Choice
from tablier.coach.advice.verdicts import judge
from tablier.coach.exercises.puzzlefiles import puzzles
from tablier.records import Record, read, write

from support import brute
from support.playing import played, random_game

THREATENED = "bd2 pa4 be3 pb4 bd3 pc4 be2 pd4"  # Light needs only e4


def moment_of(state):
    return Moment(state.game, state.board())


def verdict_on(state, token, seconds=0.05):
    return judge(Analyst(seconds), moment_of(state), state.action(token))


@cache
def minimax(state):
    """Return seat 0's score with perfect play."""
    if state.scores:
        return state.scores[0]
    best, values = 1 - state.player, set()
    for token in state.legal_moves():
        values.add(minimax(state.play(token)))
        if best in values:
            return best
    return (min if state.player else max)(values)


@pytest.mark.parametrize("tiebreak", ["captures", "none"])
def test_in_solved_positions_a_blunder_throws_the_result_away_or_overlooks_a_win_in_one(tiebreak):
    game, kinds = tablier.load("ticgotac", size=3, supply=3, tiebreak=tiebreak), set()
    for seed in range(8):
        state = random_game(game, seed)[0][4]
        for token in state.legal_moves():
            lost = abs(minimax(state) - minimax(state.play(token)))
            verdict, blunder = verdict_on(state, token), lost or brute.oversight(state, token)
            assert (verdict.loss, verdict.grade) == (lost, "blunder" if blunder else None)
            assert minimax(state.play(verdict.token(verdict.best))) == minimax(state)
            kinds.add(lost)
    assert {0, 1} <= kinds


@pytest.mark.parametrize("name", ["ticgotac", "tricala", "trifecta"])
def test_the_proved_answer_of_a_puzzle_loses_nothing_and_is_the_hint(name):
    for puzzle in puzzles(name)[:3]:
        assert verdict_on(puzzle.state, puzzle.line[0], 0.2).grade is None
        assert puzzle.answer(hints.hint(moment_of(puzzle.state)).moves[:1]) is not None


def test_among_wins_the_quickest_is_best():
    state = played(tablier.load("ticgotac", size=3).start(), "pa1 bc3 pb1 pb3")
    slower = [t for t in state.legal_moves() if t != "pc1" and minimax(state.play(t)) == 1]
    verdict = verdict_on(state, slower[0])
    assert (verdict.token(verdict.best), verdict.loss) == ("pc1", 0)


def test_a_missed_threat_is_named_with_the_line_that_proves_it():
    state = played(tablier.load("ticgotac").start(), THREATENED)
    threats = reasons.threats(moment_of(state))
    assert threats[0].text == "Light threatens to complete a line at e4."
    verdict = verdict_on(state, "pc1")
    assert verdict.grade == "blunder"
    assert verdict.fault() == ("Light then completes a line at e4.", ("e4",), ("pc1", "pe4"))
    assert verdict.remedy().text.endswith(
        "Light threatens to complete a line at e4. This stops it."
    )


def test_a_capture_is_the_reason_only_if_the_better_line_avoids_it():
    state = tablier.load("ticgotac").parse("..B../.pbP./pPP../.bpB./...B. d 7,7 7,8")

    def fault(*lines):
        actions = [[state.action(own), state.play(own).action(reply)] for own, reply in lines]
        return reasons.fault(moment_of(state), Choice(actions[0][0], 0.3), *actions)

    text = "Light then captures 2 pieces, on b3 and c3."
    assert fault(("pe5", "pd3"), ("pd3", "pa1")) == (text, ("b3", "c3"), ("pe5", "pd3"))
    assert fault(("pe5", "pd3"), ("pa1", "pd3")).text == ""


def reviewed(name, seed, **options):
    states, moves = random_game(tablier.load(name, **options), seed)
    review = Review(Record(states[0], tuple(moves)), seconds=0.02)
    return review, list(review.run(2))


def test_a_strong_player_is_more_accurate_than_a_random_one():
    state, moves = tablier.load("ticgotac").start(), []
    bots = tablier.bot("master:nodes=20000", seed=1), tablier.bot("random", seed=1)
    while state.winners is None:
        moves.append(bots[state.player].choose(state))
        state = state.play(moves[-1])
    strong, weak = Review(Record(state.game.start(), tuple(moves)), 0.025).standings()
    assert strong.accuracy > weak.accuracy
    assert (strong.grades["blunder"], strong.luck) == (0, None)


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [("trictrac", {"holes": 1}, 0.5), ("turnstile", {"rounds": 1}, 0.36)],
)
def test_with_chance_luck_and_moves_together_explain_the_result(name, options, start):
    """To lead a lone round is a burden: South scored 36% in a playtest of 1,000."""
    review, _entries = reviewed(name, 1, **options)
    first, second = review.standings()
    assert first.luck == pytest.approx(-second.luck)
    explained = first.luck - first.given + second.given
    assert start + explained == pytest.approx(review.states[-1].scores[0], abs=0.06)


def test_a_roll_that_wins_outright_is_luck_and_not_skill():
    game = tablier.load("trictrac", holes=1)
    states, moves = random_game(game, 3)
    ply = max(ply for ply, state in enumerate(states) if state.player == tablier.CHANCE)
    standing = Review(Record(states[ply], tuple(moves[ply:]))).standings()[states[-1].winners[0]]
    assert standing.given == 0 < standing.luck


def test_a_commented_record_keeps_its_moves_and_comments_however_often_it_is_reviewed():
    review, entries = reviewed("ticgotac", 2, size=4)
    record = Record(review.record.start, review.record.moves, comments=((1, "Mine"),))
    (once,) = read(write(review.annotated(record)))
    assert once.moves == record.moves and (1, "Mine") in once.comments
    graded = {entry.ply + 1 for entry in entries if entry.verdict.grade}
    assert graded and {ply for ply, text in once.comments if "Better: " in text} == graded
    assert review.annotated(once) == once
    signs = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
    verdicts = {entry.ply + 1: entry.verdict for entry in entries if entry.verdict.grade}
    assert dict(once.marks) == {ply: signs[each.grade] for ply, each in verdicts.items()}
    better = {ply: each.token(each.best) for ply, each in verdicts.items()}
    assert {ply: each.moves[0] for ply, each in once.variations} == better


def test_a_review_does_not_depend_on_the_order_of_its_work():
    review, entries = reviewed("trictrac", 2, holes=1)
    again = Review(review.record, 0.02)
    for entry in random.Random(1).sample(entries, min(5, len(entries))):
        verdict = again.entry(entry.ply).verdict
        assert (verdict.best, verdict.played) == (entry.verdict.best, entry.verdict.played)
