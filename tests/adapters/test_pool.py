"""A batch as a pool of states, its opponents, and the games' symmetries."""

import copy
import gc
import pickle
import random
import threading
from collections import Counter

import numpy as np
import pytest

import tablier
from tablier.adapters import batch

from support.adapting import all_games, assert_follows, assert_shows, rewards, short_games
from support.playing import label, random_game
from support.serving import eventually

every_game = pytest.mark.parametrize("game", short_games(), ids=label)
OURS = [game for game in short_games() if game.name in tablier.names()]


def states_of(pool):
    return [pool.state(row) for row in range(pool.count)]


def assert_shown(pool, step, rows):
    for place, state in enumerate(map(pool.state, rows)):
        assert (step.players[place], step.done[place]) == (state.player, state.winners is not None)
        if state.winners is None:
            assert_shows(state, state.player, step.observations[place], step.masks[place])
            assert state.mask().tolist() == step.masks[place].tolist()
            assert state.legal_actions() == [*map(state.action, state.legal_moves())]
        else:
            assert not step.masks[place].any()


@every_game
def test_a_pool_agrees_with_the_library_whatever_is_put_copied_and_stepped(game):
    pool, rng = batch.make(game, 6, seed=1, threads=2, restart=False), random.Random(1)
    known = [state for state in random_game(game, 1)[0] if state.player != tablier.CHANCE]
    model = [rng.choice(known) for _row in range(6)]
    pool.put(range(6), model)
    for _turn in range(60):
        rows, deed = rng.sample(range(6), rng.randrange(7)), rng.random()
        if deed < 0.15:
            given = [rng.choice([*known[-2:], rng.choice(known)]) for _row in rows]
            step = pool.put(rows, [rng.choice([each, each.position]) for each in given])
            assert step.rewards.tolist() == [pytest.approx(rewards(each)) for each in given]
            changed = dict(zip(rows, given, strict=True))
        elif deed < 0.35:
            sources = rng.choices(range(6), k=len(rows))
            pool.copy(sources, rows)
            step = pool.observe(rows)
            changed = {row: model[source] for row, source in zip(rows, sources, strict=True)}
        else:
            actions = pool.random_actions(rows)
            step, changed = pool.step(actions, rows=rows), {}
            for row, action, paid in zip(rows, actions, step.rewards, strict=True):
                if model[row].winners is None:
                    assert_follows(model[row], action, pool.state(row))
                    changed[row] = pool.state(row)
                assert paid == pytest.approx(rewards(changed[row]) if row in changed else 0)
        model = [changed.get(row, state) for row, state in enumerate(model)]
        assert states_of(pool) == model
        assert_shown(pool, step, rows)


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (lambda pool: pool.put([0, 3], pool.game.start()), "from 0 to 2, not 3"),
        (lambda pool: pool.put([0, -1], pool.game.start()), "from 0 to 2, not -1"),
        (lambda pool: pool.put([0, 1], [pool.game.start(), "rubbish"]), "position"),
        (lambda pool: pool.put([0, 1], [pool.game.start(), None]), "A position is text"),
        (lambda pool: pool.put([0, 1], [pool.game.start()]), "a list of 2"),
        (lambda pool: pool.put([0], tablier.load("ticgotac").start()), "under these options"),
        (lambda pool: pool.put([0], random_game(pool.game, 1)[0][-1]), "restart=False"),
        (lambda pool: pool.copy([0, 1], [2, 2]), "Row 2 is named twice"),
        (lambda pool: pool.copy([0, 9], [1, 2]), "not 9"),
        (lambda pool: pool.copy([0, 1], [2]), "each of the 1 targets"),
        (lambda pool: pool.copy([0.0], [2]), "Rows are a list of whole numbers"),
        (lambda pool: pool.step([8, 8], rows=[1, 1]), "Row 1 is named twice"),
        (lambda pool: pool.step([8, 2], rows=[1, 2]), "Action 2 is not legal in row 2"),
        (lambda pool: pool.step([8], rows=[1, 2]), "Give 2 whole numbers"),
        (lambda pool: pool.step([8], rows=[True, False, False]), "Rows are a list"),
        (lambda pool: pool.redeal([[0]]), "Rows are a list"),
        (lambda pool: pool.redeal([0], seed="one"), "A seed is"),
    ],
)
def test_a_bad_row_action_or_position_changes_nothing(deed, words):
    pool = batch.make("ticgotac", 3, seed=1, size=3)
    pool.step([0, 1, 2], rows=range(3))
    before = states_of(pool)
    with pytest.raises(tablier.TablierError, match=words):
        deed(pool)
    assert states_of(pool) == before and pool.step([8, 8, 8]).players.tolist() == [0, 0, 0]


@pytest.mark.parametrize("game", [game for game in short_games() if game.hidden], ids=label)
def test_twin_deals_give_equal_rows_after_one_redeal(game):
    states = [state for state in random_game(game, 1)[0] if state.player >= 0]
    twins = [game.sample(state.view(state.player), state.player, seed=5) for state in states]
    pools, rows = [batch.make(game, len(states), seed=1) for _ in "ab"], range(len(states))
    for seed in (None, 3):
        for pool, given in zip(pools, (states, twins), strict=True):
            pool.put(rows, given)
            pool.redeal(rows, seed=seed)
        worlds = states_of(pools[0])
        assert states != worlds == states_of(pools[1])
        assert all(
            a.view(a.player) == b.view(a.player) for a, b in zip(states, worlds, strict=True)
        )


def test_copies_roll_their_own_dice():
    pool = batch.make("trictrac", 40, seed=1)
    pool.copy(0, range(40))
    pool.step(pool.random_actions([0]).repeat(40))
    assert len(set(states_of(pool))) > 10


def first_legal(observations, masks):
    return masks.argmax(1)


@every_game
@pytest.mark.parametrize("opponents", [None, "club:nodes=20", first_legal, "agent"])
def test_a_copy_of_a_batch_goes_on_alike(game, opponents, tmp_path):
    if opponents == "agent":
        opponents = str(path := tmp_path / "agent.py")
        path.write_text("def act(t):\n    return t.state.legal_moves()[-(len(t.history) % 2)]\n")
    pool = batch.make(game, 3, seed=1, opponents=opponents)
    pool.reset()
    pool.step(pool.random_actions())
    pools = [pool, copy.deepcopy(pool)]
    if opponents is not first_legal:  # pytest's modules have no name to pickle it by
        pools.append(pickle.loads(pickle.dumps(pool)))
    for _step in range(5):
        first, *others = (each.step(each.random_actions()) for each in pools)
        assert all(
            np.array_equal(*pair) for step in others for pair in zip(first, step, strict=True)
        )


def test_a_callable_is_asked_for_all_its_rows_at_once():
    sizes = []

    def opponent(observations, masks):
        sizes.append((observations.shape, masks.shape))
        return masks.argmax(1)

    pool = batch.make("ticgotac", 6, opponents=opponent, size=3)
    pool.reset()
    step = pool.step([8] * 6)
    assert sizes == [((3, 12, 3, 3), (3, 18)), ((6, 12, 3, 3), (6, 18))]
    assert step.players.tolist() == [0, 1] * 3
    assert pool.state(0) == pool.game.start().play("pc3").play("pa1")
    ends = [pool.step(pool.random_actions()) for _step in range(20)]
    assert {tuple(paid) for step in ends for paid in step.rewards[step.done]} >= {(1, -1), (-1, 1)}


@pytest.mark.parametrize(
    ("answer", "words"), [([4], "action 4, which is not legal in row 0"), (None, "no action")]
)
def test_an_opponents_bad_answer_is_named(answer, words):
    with pytest.raises(tablier.TablierError, match=words):
        batch.make("ticgotac", 1, opponents=lambda *shown: answer, seat=1, size=3).reset()


def test_a_bot_of_ones_own_is_told_the_moves_as_its_seat_saw_them():
    heard = []

    class Listener(tablier.Bot):
        def _decide(self, game, board, history, stop):
            heard.append(history)
            return board.actions()[0]

    pool = batch.make("turnstile", 2, seed=1, opponents=Listener(1), seat=0)
    pool.reset()
    pool.step(pool.random_actions([0]), rows=[0])
    pool.copy([0], [1])
    for _load in range(2):
        pool.step(pool.random_actions([1]), rows=[1])
    assert [len(each) for each in heard] == [45, 46, 47]
    assert heard[0][-3:] == ("load:??",) * 3 and "?" not in heard[1][-1] + heard[0][-4]


@pytest.mark.parametrize("game", OURS, ids=label)
@pytest.mark.parametrize("spec", ["novice", "club", "expert:nodes=200", "mcts:simulations=20"])
def test_the_levels_need_no_python_and_no_thread_changes_their_moves(game, spec, monkeypatch):
    monkeypatch.setattr(tablier.Bot, "choose", None)
    pools = [
        batch.make(game, 4, seed=1, threads=threads, opponents=given)
        for threads, given in ((1, spec), (3, tablier.bot(spec)))
    ]
    for pool in pools:
        pool.reset()
        for _step in range(8):
            pool.step(pool.random_actions())
    assert states_of(pools[0]) == states_of(pools[1])


@pytest.mark.parametrize(
    ("name", "ply"), [("ticgotac", 7), ("tricala", 18), ("trifecta", 6), ("trictrac", 6)]
)
@pytest.mark.parametrize("level", ["novice", "club"])
def test_a_level_in_a_batch_chooses_each_move_as_often_as_the_librarys(name, ply, level):
    game, count = tablier.load(name), 150
    state = next(each for each in random_game(game, 2)[0][ply:] if each.player >= 0)
    moves = Counter(tablier.bot(level, seed=seed).choose(state) for seed in range(count))
    mover = tablier.bot(level).mover(game)
    found = Counter(state.move(mover.chosen(state.board(), seed)) for seed in range(count))
    gaps = [
        (found[move] - moves[move]) ** 2 / (found[move] + moves[move]) for move in found + moves
    ]
    assert sum(gaps) < len(gaps) + 4 * (2 * len(gaps)) ** 0.5  # chi-squared, four deviations out


def test_a_level_in_a_batch_never_sees_the_learners_cards():
    game = tablier.load("turnstile")
    for state in [state for state in random_game(game, 3)[0][:70] if state.player >= 0]:
        twin, mover = (
            game.sample(state.view(state.player), state.player),
            tablier.bot("club").mover(game),
        )
        assert mover.chosen(state.board(), 1) == mover.chosen(twin.board(), 1)


def test_a_batchs_threads_end_with_it():
    before = set(threading.enumerate())
    pool = batch.make("ticgotac", 4096, threads=3)
    pool.reset()
    hired = set(threading.enumerate()) - before
    del pool
    gc.collect()
    assert len(hired) == 2 and eventually(lambda: not any(each.is_alive() for each in hired))


@pytest.mark.parametrize("game", all_games(), ids=label)
def test_each_symmetry_maps_legal_moves_observations_and_results(game):
    symmetries, size = game.symmetries(), np.prod(game.observation_shape)
    assert symmetries[0].observation.tolist() == [*range(size)]
    assert symmetries[0].actions.tolist() == [*range(game.actions)]
    assert len({each.observation.tobytes() for each in symmetries}) == len(symmetries)
    states, moves = random_game(game, 1) if symmetries[1:] else ((), ())
    for observation, actions in symmetries[1:]:
        image, goes_to = game.start(), np.argsort(actions)
        for state, move in zip(states, moves, strict=False):
            assert np.array_equal(image.mask(), state.mask()[actions])
            seen = (np.array(each.observation(state.player)) for each in (image, state))
            assert np.array_equal(next(seen), next(seen)[observation])
            image = image.play(image.move(goes_to[state.action(move)]))
        assert (image.scores, image.reason) == (states[-1].scores, states[-1].reason)


def test_how_many_symmetries_the_games_have():
    counts = {name: len(tablier.load(name).symmetries()) for name in ("ticgotac", "tricala")}
    assert counts == {"ticgotac": 16, "tricala": 6}
    assert len(tablier.load("ticgotac", board="lattice").symmetries()) == 8
