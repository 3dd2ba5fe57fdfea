"""Single positions and games in which a verdict is easy to get wrong."""

from pathlib import Path

import pytest

import tablier
from tablier.coach.advice import hints, searching, shown_chances
from tablier.coach.advice.accuracy import FEWEST
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.reasons import percent
from tablier.coach.advice.review import Review
from tablier.coach.advice.verdicts import judge
from tablier.records import Record, read
from tablier.search.choosing.question import chance_of
from tablier.search.endgames import files

from support import brute
from support.playing import label, played, random_game, variants

RECORDS = Path(__file__).with_name("records")
TICGOTAC, TRICALA = tablier.load("ticgotac"), tablier.load("tricala")
TEAMS = '''
from tablier import Rules

class Teams(Rules):
    """Take one or two. Whoever takes the last wins, with the seat opposite."""

    seats = ("N", "E", "S", "W")

    def start(self):
        self.left = 2

    def moves(self):
        return ["1", "2"][: self.left]

    def play(self, move):
        self.left -= int(move)
        if not self.left:
            self.finish(self.player, (self.player + 2) % 4)
        self.player = (self.player + 1) % 4
'''


def moment_of(state):
    return Moment(state.game, state.board())


def paused(state, moves):
    return hints.worst(moment_of(state), moves.split())[1]


def record(name):
    return read((RECORDS / f"{name}.tablier").read_bytes())[0]


def test_to_ignore_a_threat_is_a_blunder_even_in_a_lost_game():
    state = played(TICGOTAC.start(), "pe3 pa5 bb4 pc5 bc1 pa4 ba3 pb5 bc2 pe5")
    review = Review(Record(state, ("pa1", "pd5")))
    for verdict in paused(state, "pa1"), review.entry(0).verdict:
        assert (verdict.grade, verdict.loss) == ("blunder", 0)
        assert verdict.heading() == (
            "Blunder: this loses within a turn, and there was a way to play on."
        )
        assert verdict.fault().text == "Light then completes a line at d5."
        assert verdict.token(verdict.best)[1:] == "d5"


def test_a_lost_game_gets_the_longest_resistance_and_is_called_lost():
    state = TRICALA.parse("./.,./r,.,s/.,.,.,./r,.,.,.,s/.,rs,.,rrs,.,. r 2,7 0 -")
    hint = hints.hint(moment_of(state))
    assert hint.moves[0] == "f2-f3"
    assert not brute.must_lose(played(state, " ".join(hint.moves)), 0)
    assert "The game is lost against best play" in hint.advice.text


def test_what_a_later_move_proves_flows_back():
    """`tablier solve` proves that Silver wins before moves 25 and 26, whatever Red does then."""
    whole = record("review-against-solver")
    review = Review(Record(whole.states()[24], whole.moves[24:]))
    for entry in review.entry(0), review.entry(1):
        assert (entry.chances, entry.verdict.grade, entry.verdict.loss) == ((0, 1), None, 0)


def test_a_random_player_that_loses_is_not_accurate():
    winner, loser = Review(record("random-loses"), 0.01).standings()
    assert loser.accuracy < 0.5 < winner.accuracy


def test_too_few_choices_that_mattered_give_no_accuracy():
    start = played(TICGOTAC.start(), "pe3 pa5 bb4 pc5 bc1 pa4 ba3 pb5 bc2 pe5")
    review = Review(Record(start, ("pa1", "pd5")), 0.01)
    assert len(review.choices) < 2 * FEWEST
    assert [each.accuracy for each in review.standings()] == [None, None]
    assert review.summary()[0] == (
        "Dark: no accuracy, as too few choices mattered; blunders 1, mistakes 0, inaccuracies 0."
    )


def test_a_hint_a_pause_and_a_review_give_one_move_and_one_figure():
    start = TICGOTAC.start()
    hint, following = hints.hint(moment_of(start)), hints.hint(moment_of(start.play("pa1")))
    for verdict in paused(start, "pa1"), Review(Record(start, ("pa1",))).entry(0).verdict:
        assert verdict.token(verdict.best) == hint.moves[0]
        figures = percent(hint.chance), percent(1 - following.chance)
        assert verdict.heading().endswith("from {} to {}.".format(*figures))
        assert verdict.remedy().text.partition(":")[2] == hint.advice.text.partition(":")[2]


def test_a_slower_win_is_a_blunder_only_where_the_win_was_in_this_turn():
    state = played(tablier.load("ticgotac", size=3).start(), "pa1 bc3 pb1 pb3")
    slower = next(
        token
        for token in state.legal_moves()
        if token != "pc1" and brute.loses_within(state.play(token), 1, 2)
    )
    verdict = paused(state, slower)
    assert (verdict.grade, verdict.loss) == ("blunder", 0)
    assert verdict.heading() == "Blunder: a win in this turn was there for the taking."
    assert verdict.remedy().text == "Better: a peg on c1. It completes a line at c1."


def test_a_win_for_a_team_counts_as_a_win(tmp_path):
    (tmp_path / "teams.py").write_text(TEAMS)
    state = tablier.load(tmp_path / "teams.py").start()
    verdict = paused(state, "1")
    assert (verdict.grade, verdict.misses, verdict.allows) == ("blunder", True, True)
    assert hints.hint(moment_of(state)).moves == ("2",)


def test_the_coach_neither_waits_for_endgame_tables_nor_reads_them(monkeypatch):
    for way in ("soon", "built"):
        monkeypatch.setattr(files, way, lambda *_args: pytest.fail("it asked for tables"))
    state = TRICALA.parse("./.,./r,.,s/.,.,.,./r,.,.,.,s/.,.,.,.,.,. r 7,7 0 -")
    assert TRICALA.strategy().endings().is_near(state.board())
    judge(Analyst(0.003), moment_of(state), state.board().actions()[0])


@pytest.mark.parametrize("game", variants(), ids=label)
def test_the_curve_of_shown_chances_rises_and_is_fair_to_both_sides(game):
    shown = [shown_chances.shown(game, step / 200) for step in range(201)]
    assert (shown[0], shown[-1]) == (0, 1) and shown == sorted(set(shown))
    if game.seats == 2:
        assert shown == pytest.approx([1 - each for each in reversed(shown)], abs=1e-9)


def test_the_coach_shows_the_searchs_chance_through_the_curve():
    moment = moment_of(random_game(TICGOTAC, 1)[0][2])
    searched = chance_of(next(iter(searching.ranking(moment, 0.002).odds.values())))
    shown = searching.ranked(moment, 0.002)[0].chance
    assert shown == shown_chances.shown(TICGOTAC, searched) != pytest.approx(searched, abs=0.001)
