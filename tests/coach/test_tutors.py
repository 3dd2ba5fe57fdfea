"""What the coach says in whole games of each game: true lines, real spots and whole sentences."""

from functools import cache

import pytest

import tablier
from tablier.coach.advice import reasons
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import judge
from tablier.coach.exercises.puzzles import after
from tablier.core.drawing.known import Known, Screen
from tablier.core.language import languages, speaking
from tablier.core.seeds import chance_move

from support.playing import label, variants

LONGEST = 160
JUDGED = 12


@cache
def game_between_novices(name, options):
    state, bot = tablier.load(name, **dict(options)).start(), tablier.bot("novice", seed=1)
    boards, moves = [state.board()], []
    while state.winners is None and len(moves) < LONGEST:
        moves.append(bot.choose(state) if state.player >= 0 else chance_move(state, len(moves)))
        state = state.play(moves[-1])
        boards.append(state.board())
    return state.game, boards, moves


@pytest.fixture(params=variants(), ids=label)
def played(request):
    game = request.param
    return game_between_novices(game.name, tuple(game.options.items()))


def test_only_known_rules_arise_and_every_move_has_a_name(played):
    game, boards, moves = played
    tutor = game.tutor()
    for ply, board in enumerate(boards):
        known = Known(game, boards, moves, ply, Screen(seat=0, acts=True))
        assert set(tutor.arising(known)) <= set(tutor.rules)
        if ply % 10 == 0:
            names = [tutor.name(board, action) for action in board.actions()]
            assert len(set(names)) == len(names)


def test_remarks_are_whole_and_their_lines_are_legal(played):
    game, boards, moves = played
    choices = [ply for ply, b in enumerate(boards[:-1]) if b.player >= 0 and len(b.actions()) > 1]
    for ply in choices[:: max(len(choices) // JUDGED, 1)]:
        moment, analyst = Moment.after(game, boards, moves[:ply]), Analyst(0.002)
        verdict = judge(analyst, moment, moment.state.action(moves[ply]))
        line = analyst.line(moment, verdict.best)
        known = Known(game, boards, moves, ply, Screen(moment.seat, moment.seat, acts=True))
        spots = game.painter()(known).table().spots
        assert 0 <= verdict.loss <= 1
        for language in languages():
            with speaking(language):
                remarks = [reasons.merit(moment, verdict.best, line), *reasons.threats(moment)]
                remarks += [verdict.fault(), verdict.remedy()] if verdict.grade else []
                remarks.append(game.tutor().nudge(moment.board, verdict.best.action))
            for remark in filter(None, remarks):
                after(tablier.State(game, boards[ply]), remark.line)
                assert set(remark.spots) <= set(spots)
                assert "{" not in remark.text
