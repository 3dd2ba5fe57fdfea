"""Twin deals differ only in what an observer may not know, and must look the same to it."""

import random
from collections import Counter

import pytest
from games.turnstile.deals import LOADS, TO_LAST_TURN, TO_PLAY, worked

import tablier
from tablier.core.rng import Rng
from tablier.games.turnstile.rules.cards import NAMES

from support.playing import damaged, label, random_game, some_states, variants

GAMES = [g for g in variants() if g.name == "turnstile" and g.options["rounds"] != 99]
every_variant = pytest.mark.parametrize("game", GAMES, ids=label)
BOTS = ("random", "mcts:simulations=30")


def twin_matches(game, observer, seed):
    """Return a match's first rounds, and the same with all cards shuffled that stay unseen."""
    states, moves = random_game(game, seed)
    states, moves = states[:111], moves[:110]
    marks = states[-1].view(observer).split()[8]
    unseen = [name for name, mark in zip(NAMES, marks, strict=True) if mark == "?"]
    other = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
    twin_moves = [":".join(other.get(part, part) for part in move.split(":")) for move in moves]
    twins = [game.start()]
    for move in twin_moves:
        twins.append(twins[-1].play(move))
    assert twins[-1] != states[-1]
    return (states, moves), (twins, twin_moves)


def shown(state, observer):
    """Return all that an observer gets from one state."""
    viewers = [] if observer is None else [observer]
    facts = [state.view(observer), state.player, state.winners]
    facts.append(state.diagram(viewers, lambda text, colour: f"<{colour}>{text}"))
    if observer is not None:
        facts.append(state.observation(observer))
    if state.player == observer:
        facts += [state.legal_moves(), state.game.prompt(state.board())]
    return facts


def experience(states, moves, observer):
    told = [
        (states[ply].seen(move, observer), states[ply].describe(move, observer, states[:ply]))
        for ply, move in enumerate(moves)
    ]
    return told, [shown(state, observer) for state in states]


def reshuffled(state, seat, seed):
    """Return a twin in which even the rival's known cards lie in other places."""
    return state.game.sample(state.view(seat), seat, seed=seed)


@every_variant
@pytest.mark.parametrize("observer", [0, 1, None])
def test_twin_matches_look_the_same(game, observer):
    for seed in range(3):
        one, other = twin_matches(game, observer, seed)
        assert experience(*one, observer) == experience(*other, observer)


@every_variant
def test_a_rival_move_is_told_alike_wherever_the_rival_cards_lie(game):
    compared = 0
    for number, state in enumerate(some_states(game, 120)):
        if state.player < 0:
            continue
        seat = 1 - state.player
        twin = reshuffled(state, seat, number)
        for observer in (seat, None):
            assert shown(state, observer) == shown(twin, observer)
            if state.board().hands[seat]:  # or a showdown would reveal the meld
                told = {
                    (world.seen(move, observer), *world.describe(move, observer))
                    for world in (state, twin)
                    for move in world.legal_moves()
                    if move != "fold"
                }
                assert len(told) == len({seen for seen, *_sentences in told})
                compared += 1
    assert compared > 20


@every_variant
@pytest.mark.parametrize("spec", BOTS)
def test_a_bot_plays_the_same_move_in_twin_deals(game, spec):
    (states, _moves), (twins, _twin_moves) = twin_matches(game, 0, 1)
    turns = [(one, other) for one, other in zip(states, twins, strict=True) if one.player == 0]
    assert turns
    for one, other in turns:
        worlds = (one, other, reshuffled(one, 0, 2))
        assert len({tablier.bot(spec, seed=1).choose(world) for world in worlds}) == 1


@every_variant
def test_a_redeal_depends_on_the_view_and_the_generator_alone(game):
    for number, state in enumerate(some_states(game, 60)):
        seat = number % 2
        worlds = (state, reshuffled(state, seat, 1), reshuffled(state, seat, 2))
        (position,) = {game.write(world.board().redealt(seat, Rng(9))) for world in worlds}
        assert game.parse(position).view(seat) == state.view(seat)


def test_a_redeal_puts_each_unseen_card_in_each_place_as_often():
    board, rng, draws = worked(TO_LAST_TURN).board(), Rng(1), 10_000
    worlds = [board.redealt(1, rng) for _ in range(draws)]
    # North has not seen 40 cards.
    for sets, size in (([w.melds[0] for w in worlds], 2), ([w.stocks[1] for w in worlds], 18)):
        counts = Counter(card for held in sets for card in range(52) if held >> card & 1)
        expected = draws * size / 40
        assert len(counts) == 40
        assert all(abs(count - expected) < 4 * expected**0.5 for count in counts.values())


def test_a_card_that_the_rival_has_won_stays_with_the_rival():
    state = worked(f"{LOADS} fold")
    for seed in range(20):
        assert reshuffled(state, 0, seed).board().owned(1) >> NAMES.index("9h") & 1


def test_a_spectator_sees_only_the_board_and_the_marks_of_known_cards():
    assert worked(TO_LAST_TURN).view(None) == (
        f"1 play {'??' * 18}/{'??' * 18} -/?? -/?? ????/???? 7h0,8c1,4h0,9h0+as1,3d1+kc0+qd1 ????/-"
        " ?????b????b???????????b?b?????b??????????b??b??????b -"
    )


@pytest.mark.parametrize(
    ("discards", "token", "masked"),
    [
        ("down", "discard:2c", "discard:??"),
        ("down", "swap:qs:jh", "swap:??:??"),
        ("down", "cover:kc:3d", "cover:kc:3d"),
        ("down", "fold", "fold"),
        ("up", "discard:2c", "discard:2c"),
        ("up", "swap:qs:jh", "swap:??:jh"),
    ],
)
def test_others_see_only_the_face_up_cards_of_a_move(discards, token, masked):
    state = worked(TO_PLAY, discards=discards)
    assert [state.seen(token, seat) for seat in (0, 1, None)] == [token, masked, masked]


def test_nobody_sees_a_card_dealt_and_only_the_drawer_a_card_drawn():
    start, drawing = tablier.load("turnstile").start(), worked(f"{LOADS} fold")
    assert {start.seen("deal:as", seat) for seat in (0, 1, None)} == {"deal:??"}
    seen = [drawing.seen("draw:2d", seat) for seat in (0, 1, None)]
    assert seen == ["draw:2d", "draw:??", "draw:??"]


def test_a_view_is_sampled_for_its_own_seat_only():
    state = worked(TO_PLAY)
    for text in (state.position, state.view(1), state.view(None)):
        with pytest.raises(tablier.InvalidPosition):
            state.game.sample(text, 0)


@every_variant
def test_a_damaged_view_is_refused_or_is_the_view_of_a_valid_position(game):
    rng, refused = random.Random(1), 0
    for state in some_states(game, 20):
        for _ in range(30):
            view = damaged(state.view(1), rng, "??b01/-2kahs")
            try:
                world = game.sample(view, 1, seed=1)
            except tablier.InvalidPosition:
                refused += 1
            else:
                assert game.parse(world.position).view(1) == view
    assert refused > 300


@every_variant
def test_different_views_have_different_observations(game):
    states = [state for seed in range(2) for state in random_game(game, seed)[0][:250]]
    assert len({s.observation(1) for s in states}) == len({s.view(1) for s in states})


def test_an_observation_is_from_the_seat_own_side():
    numbers = worked(TO_LAST_TURN).observation(1)

    def plane(number):
        return {
            n: numbers[52 * number + c] for c, n in enumerate(NAMES) if numbers[52 * number + c]
        }

    assert [plane(1), plane(2), plane(3)] == [{"8d": 1}, {"5s": 1}, {"tc": 1, "ts": 1}]
    assert set(plane(6)) == {"4h", "7h", "9h", "kc"}
    assert plane(15) == {"qd": 1}
    assert plane(20) == pytest.approx({"kc": 1 / 6, "3d": 2 / 6})
