"""What the tests of each game's tutor ask of it."""

from itertools import accumulate

import tablier
from tablier.coach.advice import reasons
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.turns import split
from tablier.core.drawing.known import Known, Screen

from support.playing import random_game


def _states(start, moves):
    return list(accumulate(moves, tablier.State.play, initial=start))


def turn_of(state, moves):
    """Return the first turn of some moves joined by spaces."""
    tokens = moves.split()
    actions = list(map(tablier.State.action, _states(state, tokens), tokens))
    return split(state.board(), actions)[0]


def merit(state, moves):
    return state.game.tutor().merit(turn_of(state, moves))


def fault(state, played, best):
    return state.game.tutor().fault(state.board(), state.action(played), state.action(best))


def threats(state):
    return [remark.text for remark in reasons.threats(Moment(state.game, state.board()))]


def arising(start, moves=(), seat=0):
    """Return the rules that a seat is told of after these moves."""
    boards = [state.board() for state in _states(start, moves)]
    known = Known(start.game, boards, moves, len(moves), Screen(seat, acts=True))
    return set(start.game.tutor().arising(known))


def arisen(game, seed, screen=lambda board: Screen(0)):
    """Return the rules that arise at any point of a random game."""
    states, moves = random_game(game, seed)
    boards, tutor = [state.board() for state in states], game.tutor()
    moments = [Known(game, boards, moves, ply, screen(board)) for ply, board in enumerate(boards)]
    return {rule for known in moments for rule in tutor.arising(known)}
