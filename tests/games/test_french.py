"""Whole games in French, in which every word must come from the game's catalogue."""

import random
import re

import pytest

import tablier
from tablier import translating
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Known, Screen
from tablier.core.language import speaking

from support.french import vocabulary, words
from support.playing import any_options, damaged, random_game

GAMES = sorted(path.parent.name for path in translating.PACKAGE.glob("games/*/game.py"))


def written(*drawings):
    return re.findall(r">([^<>]+)<", "".join(drawings))


def in_scene(scene):
    yield from (scene.say, *scene.labels.values(), *scene.standings, *scene.buttons, *scene.notes)
    yield from (line for lines in scene.notes.values() for line in lines)
    yield from written(*scene.marks, *scene.shades, *(piece.art for piece in scene.pieces))


def on_screen(painter, before):
    for scene in [*pictures.reachable(painter).values()][:12] + painter.story(before):
        yield from in_scene(scene)
    for table in (painter.table(), painter.printable()):
        yield from written(table.defs, table.art)


def refusals(state, moves, rng):
    for token in rng.choices(moves, k=10):
        try:
            state.play(rng.choice([token, damaged(token, rng)]))
        except tablier.IllegalMove as refusal:
            yield refusal.message


def all_said(game, seed):
    rng, (states, moves) = random.Random(seed), random_game(game, seed)
    boards = [state.board() for state in states]
    for ply in range(len(moves)):
        yield from Known(game, boards, moves, ply + 1, Screen(ply % game.seats)).told
    for ply in [len(moves), *rng.sample(range(1, len(moves)), min(12, len(moves) - 1))]:
        state, board, seat = states[ply], boards[ply], max(states[ply].player, 0)
        screen = Screen(seat, seat, acts=True, tall=rng.random() < 0.5)
        painters = (game.painter()(Known(game, boards, moves, at, screen)) for at in (ply, ply - 1))
        yield from on_screen(*painters)
        yield from refusals(state, moves, rng)
        yield game.diagram(board, [seat], lambda text, colour: text)
        if state.player >= 0:
            notation = words(" ".join(state.legal_moves()))
            yield " ".join(sorted(words(game.prompt(board)) - notation))
    yield game.verdict(boards[-1])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_no_english_is_left_in_a_french_game(name, seed):
    game = any_options(name, random.Random(seed)) if seed else tablier.load(name)
    english = list(all_said(game, seed))  # first, so that a cache would hold the English
    with speaking("fr"):
        french = list(all_said(game, seed))
    known = vocabulary("core", f"games/{name}")
    assert words(" ".join(english)) - known
    assert {word: text for text in french for word in words(text) - known} == {}
    assert list(all_said(game, seed)) == english
