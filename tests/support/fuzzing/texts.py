"""Targets that are text: positions, views, tokens, records, bot specs and options."""

from contextlib import suppress
from functools import cache
from random import Random
from threading import Event

import tablier
from tablier import records
from tablier.app.routes import analysis
from tablier.bots.levels import LEVELS, LevelBot
from tablier.bots.specs import read_spec
from tablier.checking import properties
from tablier.checking.lines import CheckedLine
from tablier.coach.advice.review import Review
from tablier.core.options import read_pairs, write_pairs
from tablier.records.typed import tokens_of

from support.fuzzing import mutating
from support.playing import any_options, random_token

STEPS = 60  # changes in a row, of which each that is accepted is built on
LONGEST_LINE = 400
SPELLINGS = [
    "1) 6\u20135: 1\u21927* 1/6",
    "(B1-B7 ; N1-N4)",
    "1/4(2)",
    "65: de 1 à 7 et 1 to 6 (?!)",
    "claim 4 points",
    "load 2\u2663 10\u2665",
    "1:0",
]
SPECS = [
    "random",
    "mcts:simulations=20,threads=2,memory=1",
    "mcts:seconds=0.5",
    "club:nodes=9, memory=16,evaluation=heuristic",
    "Master:seconds=1e-2,threads=1,evaluation=learned",
    "casual:weights=absent.network,nodes=30",
]


@cache
def _line(name, number):
    """Return a random game: for an odd number, under random options."""
    rng, game = Random(number), tablier.load(name)
    if number % 2:
        with suppress(tablier.TablierError):  # some values exclude others
            game = any_options(name, rng)
    return played_on(game.start(), LONGEST_LINE, rng)


def some_line(rng, name=None):
    return _line(name or rng.choice(tablier.names()), rng.randrange(rng.choice([2, 2, 8, 64])))


def some_choice(rng, name=None):
    """Return a state in which a seat has to choose."""
    states = some_line(rng, name).states
    return rng.choice([each for each in states if each.player >= 0 and each.legal_moves()[1:]])


def played_on(state, moves, rng):
    line = CheckedLine((state,))
    while len(line.moves) < moves and line.state.player != tablier.OVER:
        line = line.then(random_token(line.state, rng))
    return line


def position(name, case):
    rng, states = case.rng, some_line(case.rng, name).states
    state = rng.choice([states[0], states[-1], *rng.choices(states, k=8)])
    for _step in range(STEPS):
        donor = rng.choice(states if rng.random() < 0.9 else some_line(rng, name).states)
        text = mutating.text(state.position, donor.position, rng)
        case.note(state.game, text)
        if other := case.attempt(state.game.parse, text):
            assert other.position == text
            state = other
            _step_on(state, rng)
    case.note(state)
    _put_to_work(state, rng)


def view(name, case):
    rng, states = case.rng, some_line(case.rng, name).states
    state = rng.choice(states)
    game, seat = state.game, rng.randrange(state.game.seats)
    for _step in range(STEPS):
        donor = rng.choice([state, rng.choice(states)]).view(rng.choice([seat, seat, 0, None]))
        text = mutating.text(state.view(seat), donor, rng)
        case.note(game, text, seat)
        if world := case.attempt(lambda text: game.sample(text, seat, seed=1), text):
            assert game.parse(world.position).view(seat) == text
            state = world
            _step_on(state, rng)
    case.note(state)
    _put_to_work(state, rng)


def _step_on(state, rng):
    line = played_on(state, 2, rng)
    properties.moves_have_one_token_and_one_id(line.until(0), rng)
    properties.observations_fill_their_shape(line.until(0), rng)
    for ply in range(len(line.states)):
        properties.games_end_properly(line.until(ply), rng)
        assert state.game.parse(line.states[ply].position) == line.states[ply]


def _put_to_work(state, rng):
    """Compiled code checks nothing, so all of it must be safe on whatever was accepted."""
    game, line = state.game, played_on(state, 12, rng)
    for each in (line.until(0), line):
        properties.the_position_holds_the_whole_state(each, rng)
        properties.a_sample_agrees_with_the_view(each, rng)
        properties.observations_fill_their_shape(each, rng)
        properties.all_can_be_told_and_drawn(each, rng)
        properties.the_position_can_be_judged(each, rng)
    moves, seat = list(line.moves[: rng.randrange(4)]), rng.randrange(game.seats)
    sight = analysis.LineScreen(game.name, game.options, state.position, moves, seat, True, since=0)
    sight.framer(match := sight.played()).frame(match)
    choices = [each for each in line.states if each.player >= 0]
    for each in choices[:1] + choices[-1:]:
        level = LevelBot(rng.choice([*LEVELS.values()]), 1, nodes=200, memory=1, tables=False)
        for bot in (level, tablier.bot("mcts:simulations=8", seed=1)):
            assert bot.choose(each) in each.legal_moves()
    if rng.random() < 0.2:
        review = Review(records.Record(state, line.moves[:3]), 0.001)
        assert all(0 <= entry.verdict.loss <= 1 for entry in review.run(1))
        assert records.write(review.annotated(review.record))


def token(name, case):
    rng, line = case.rng, some_line(case.rng, name)
    state = rng.choice(line.states)
    legal = state.legal_moves()
    for _step in range(STEPS):
        text = rng.choice(rng.choice([legal or line.moves, line.moves]))
        for _change in range(rng.randrange(3)):
            text = mutating.text(text, rng.choice(line.moves), rng)
        case.note(state, text)
        for each in (text, state.game.normalise(text)):
            is_legal = each.isascii() and each.lower() in legal
            assert (case.attempt(state.play, each) is not None) == is_legal
        if legal:
            name = state.game.tutor().name(state.board(), state.action(rng.choice(legal)))
            spelt = rng.choice([text, mutating.text(name, rng.choice(SPELLINGS), rng)])
            case.note(state, spelt)
            typed = case.attempt(tokens_of, state, [spelt])
            assert typed is None or typed[0] in legal


def written_record(rng):
    line = some_line(rng)
    first = rng.choice([0, rng.randrange(len(line.states))])
    moves = line.moves[first:][: rng.choice([0, 4, 20])]
    tags = {"Seat0": 'Zoé "Z"', "Seat1": rng.choice(SPECS), "Date": "2026-03-01"}
    comments = ((rng.randint(0, len(moves)), "a {good} move\\\n1. e4"),)
    marks, variations = (), ()
    if moves:
        ply = rng.randint(1, len(moves))
        marks = ((ply, rng.choice(["??", "±", "$2"])),)
        inner = records.Variation(moves[ply - 1 : ply], marks=((1, "!"),))
        variations = ((ply, records.Variation(moves[ply - 1 :][:3], variations=((1, inner),))),)
    record = records.Record(line.states[first], moves, tags, comments, marks, variations)
    text = records.write(record) + rng.choice(["", "", "", *SPELLINGS])
    return rng.choice(["", "", "Club night\n\n"]) + text + rng.choice(["", "", "1-0\n"])


def record_text(rng):
    text = "\n".join(written_record(rng) for _game in range(rng.choice([1, 1, 2])))
    for _change in range(rng.choice([1, 1, 2, 4])):
        text = mutating.text(text, written_record(rng), rng)
    encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
    data = text.encode(encoding, "replace")
    return rng.choice([text, data, data, mutating.data(data, rng)])


def record(case):
    text = record_text(case.rng)
    case.note(text)
    for found in case.attempt(records.read, text) or ():
        written = records.write(found)
        [again] = records.read(written)
        assert (again.start, again.moves) == (found.start, found.moves)
        assert again.comments == found.comments
        assert records.write(again) == written


def spec(case):
    rng = case.rng
    text = mutating.text(rng.choice(SPECS), rng.choice(SPECS), rng)
    case.note(text)
    if (bot := case.attempt(tablier.bot, text)) and read_spec(text)[1].get("threads", 1) <= 4:
        # Not in a game with endgame tables, which `master` would stop to build.
        state, stop = some_choice(rng, rng.choice(["ticgotac", "trictrac", "turnstile"])), Event()
        stop.set()
        move = case.attempt(lambda: bot.choose(state, stop=stop))
        assert move in state.legal_moves() or (move is None and "weights" in text.lower())


def options(case):
    rng, game = case.rng, some_line(case.rng).state.game
    donor = some_line(rng, rng.choice([game.name, None])).state.game
    text = mutating.text(write_pairs(game.options), write_pairs(donor.options), rng)
    case.note(game.name, text)
    if other := case.attempt(lambda: tablier.load(game.name, **read_pairs(text.split()))):
        for name, value in read_pairs(text.split()).items():
            assert str(other.options[name]) == value.lower()
        _step_on(other.start(), rng)
