"""In a browser no thread can start. Every search works there all the same."""

import threading

import pytest

import tablier
from tablier.bots.levels import LEVELS
from tablier.coach.advice import hints
from tablier.coach.advice.moments import Moment
from tablier.search.endgames import files
from tablier.search.endgames.files import soon
from tablier.search.parts.budget import Budget
from tablier.search.parts.threads import Deadline
from tablier.search.proving import solver

from support.playing import random_game


@pytest.fixture(autouse=True)
def _no_threads(monkeypatch):
    def start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", start)
    monkeypatch.setattr(files, "soon", soon)


def last_choice(name):
    states, moves = random_game(tablier.load(name), 1)
    ply = max(at for at, s in enumerate(states) if s.player >= 0 and len(s.legal_moves()) > 1)
    return states[: ply + 1], moves[:ply]


@pytest.mark.parametrize("name", tablier.names())
def test_every_level_moves_and_the_coach_hints(name):
    states, moves = last_choice(name)
    state = states[-1]
    for spec in [*LEVELS, "mcts"]:
        bot = tablier.bot(f"{spec}:seconds=0.02,threads=2")
        assert bot.choose(state) in state.legal_moves()
    hint = hints.hint(Moment.after(state.game, [each.board() for each in states], moves))
    assert hint.moves[0] in state.legal_moves()
    assert solver.solve(state, Budget(2000), 1 << 20).nodes > 0 or not solver.can_solve(state)


def test_master_plays_an_ending_without_tables_that_it_cannot_build(monkeypatch):
    monkeypatch.setattr(files, "cached", lambda numbering: None)
    state = tablier.load("tricala").parse("./.,./r,.,./.,r,.,./.,s,.,.,./.,.,.,.,s,. r 7,7 0 -")
    assert tablier.bot("master:seconds=0.02").choose(state) in state.legal_moves()


def test_the_solver_takes_its_two_attempts_in_turn(monkeypatch):
    state = tablier.load("ticgotac", size=3).start()
    known = solver.solve(state, Budget(), 1 << 24).value
    monkeypatch.setattr(solver, "FIRST_NODES", 1)
    assert solver.solve(state, Budget(seconds=600), 1 << 24).value == known != "unknown"


@pytest.mark.parametrize("spec", ["master", "mcts"])
def test_a_deadline_ends_a_thought_that_would_last_a_day(spec):
    state, stop = tablier.load("trifecta").start(), Deadline()
    stop.start(0.05)
    assert tablier.bot(f"{spec}:seconds=86400").choose(state, stop=stop) in state.legal_moves()
