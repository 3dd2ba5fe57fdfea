"""What must hold for every registered game's drawing."""

import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import tablier
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.scenes import Send, Table

from support.playing import label, played, random_game, variants

every_variant = pytest.mark.parametrize("game", variants(), ids=label)
every_game = pytest.mark.parametrize("game", [*map(tablier.load, tablier.names())], ids=label)


def moments(game, count, seed=0):
    """Yield states of a random game, its first and last too, with painters under any settings."""
    rng, painter = random.Random(seed), game.painter()
    states, moves = random_game(game, seed)
    boards = [state.board() for state in states]
    turns = [ply for ply, state in enumerate(states) if state.player >= 0]
    chosen = [*rng.sample(turns, min(count, len(turns))), *rng.choices(range(len(states)), k=3)]
    for ply in [0, len(moves), *chosen]:
        seat = max(states[ply].player, 0)
        offered = painter.screen_settings + painter.match_settings
        settings = {each.name: rng.choice([*each.words, *each.numbers]) for each in offered}
        screen = Screen(seat, seat, acts=True, tall=rng.random() < 0.5, settings=settings)

        def paint(ply=ply, screen=screen, **changes):
            return painter(Known(game, boards, moves, ply, replace(screen, **changes)))

        yield states[ply], paint


def sends(scenes):
    leads = [lead for s in scenes for lead in (*s.touches.values(), *s.buttons.values(), s.auto)]
    return {lead.tokens for lead in leads if isinstance(lead, Send)}


def check_picture(game, table, scene=None):
    document = pictures.picture(table, scene)
    elements = list(ElementTree.fromstring(document).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    assert all(name.startswith(game.name) for name in ids)
    assert set(re.findall(r'(?:url\(|href=")#([^)"]+)', document)) <= set(ids)
    assert not re.search(r"<(script|style|image|foreignObject)| (style|class|on[a-z]+)=", document)


@every_variant
def test_the_moves_reachable_through_scenes_are_exactly_the_legal_ones(game):
    for state, paint in moments(game, 10):
        reached = set()
        for tokens in sends(pictures.reachable(paint()).values()):
            later = state
            for token in tokens:
                assert later.player == state.player
                later = later.play(token)
            reached.update(set(tokens) & set(state.legal_moves()))
        assert reached == set(state.legal_moves() if state.player >= 0 else ())


@every_game
def test_nothing_can_be_sent_off_turn(game):
    for state, paint in moments(game, 6):
        for seat in {None, *range(game.seats)} - {state.player}:
            assert not sends(pictures.reachable(paint(seat=seat)).values())


@every_variant
def test_scenes_fit_their_table(game):
    for state, paint in moments(game, 4, seed=1):
        painter = paint()
        table, scenes = painter.table(), list(pictures.reachable(painter).values())
        for scene in scenes:
            assert scene.touches.keys() <= scene.labels.keys() <= table.spots.keys()
            assert scene.held is None or scene.held in scene.pieces
            assert scene.main is None or scene.main in scene.buttons
            assert scene.say or state.player == tablier.CHANCE
            assert "{" not in scene.say + "".join(scene.labels.values())
        for scene in (scenes[0], scenes[-1]):
            check_picture(game, table, scene)


@every_game
def test_a_wrong_touch_means_no_legal_move(game):
    rng = random.Random(2)
    for state, paint in moments(game, 10):
        painter = paint()
        scenes = list(pictures.reachable(painter).items())
        for draft, scene in rng.choices(scenes, k=5) if painter.known.legal else ():
            for spot in scene.labels.keys() - scene.touches.keys():
                assert painter.attempt(draft, spot) not in state.legal_moves()


@every_game
def test_every_move_has_a_story_that_ends_on_its_position(game):
    states, moves = random_game(game, 3)
    boards = [state.board() for state in states]
    plies = sorted({*range(1, min(len(states), 120)), len(moves)})
    for screen in (Screen(), Screen(0, acts=True)):
        for ply in plies:
            before, after = (
                game.painter()(Known(game, boards, moves, at, screen)) for at in (ply - 1, ply)
            )
            beats = after.story(before)
            assert beats or before.board.player == tablier.CHANCE or game.hidden
            assert all(0 < beat.ms <= 4000 for beat in beats)
            if beats and not after.known.legal:
                assert sorted(beats[-1].pieces) == sorted(after.scene(None).pieces)


@every_game
def test_the_cover_the_badges_and_the_printed_board_are_pictures(game):
    painter = pictures.painter_after(game.start(), game.painter().cover.split(), Screen())
    check_picture(game, painter.table(), painter.scene(None))
    check_picture(game, painter.printable())
    badges = {painter.badge(seat) for seat in range(game.seats)}
    assert len(badges) == game.seats
    check_picture(game, Table((1, 1), painter.table().defs, "".join(badges), {}))
    assert set(painter.rulings) <= set(game.reasons)


@every_game
def test_a_notebook_gets_a_picture(game):
    document = played(game.start(), game.painter().cover)._repr_svg_()
    assert ElementTree.fromstring(document).tag.endswith("svg")
