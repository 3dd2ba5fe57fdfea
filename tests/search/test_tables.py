import threading

import pytest

import tablier
from tablier.search import tablefiles
from tablier.search.tablefiles import path_of, soon


@pytest.fixture
def small(monkeypatch, tmp_path):
    """The three-stone game and its numbering, with nothing built or cached."""
    monkeypatch.setattr(tablefiles, "_loaded", {})
    monkeypatch.setattr(tablefiles, "path_of", lambda numbering: tmp_path / "cache" / "tables")
    game = tablier.load("tricala", stones=3)
    return game, game.strategy().endings()


def test_the_numbering_has_the_published_counts():
    game = tablier.load("tricala")
    counts = [game.strategy().endings().count(layer, game.opening()) for layer in range(5)]
    assert counts == [78, 3324, 64_542, 846_584, 8_580_005]


def test_tables_are_built_once_with_progress_and_rebuilt_when_damaged(small):
    game, numbering = small
    shares = []
    assert tablefiles.cached(numbering) is None
    data = bytes(tablefiles.built(numbering, game.opening(), 2, shares.append).data)
    assert shares == sorted(shares) and shares[-1] > 0.5

    path = tablefiles.path_of(numbering)
    sound = path.read_bytes()
    flipped = sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:]
    for damage in (
        b"",
        sound[:-1],
        sound + b"\0",
        flipped,
        sound.replace(b"tables 1", b"tables 2", 1),
    ):
        tablefiles._loaded.clear()
        path.write_bytes(damage)
        assert tablefiles.cached(numbering) is None
    assert tablefiles.built(numbering, game.opening(), 1).data == data
    tablefiles._loaded.clear()
    assert tablefiles.cached(numbering).data == data


def test_a_search_with_a_clock_goes_on_without_tables_until_they_are_built(small, monkeypatch):
    game, numbering = small
    tables, builders, begun, may_end = object(), [], threading.Event(), threading.Event()

    def build(numbering, board, threads):
        with tablefiles._building:
            builders.append(threading.current_thread())
            begun.set()
            may_end.wait(60)
            tablefiles._loaded[numbering.name] = tables

    monkeypatch.setattr(tablefiles, "built", build)
    assert soon(numbering, game.opening()) is None
    assert begun.wait(60)
    assert soon(numbering, game.opening()) is None
    may_end.set()
    builders[0].join()
    assert (soon(numbering, game.opening()), len(builders)) == (tables, 1)


def test_master_always_wins_the_three_stone_game_as_silver():
    game = tablier.load("tricala", stones=3)
    for seed in range(6):
        bots = [tablier.bot("expert", seed=seed), tablier.bot("master:nodes=40000", seed=seed)]
        state = game.start()
        while state.player != tablier.OVER:
            state = state.play(bots[state.player].choose(state))
        assert state.winners == (1,)


def test_with_no_cache_to_write_to_a_run_says_so_once_and_its_workers_build_nothing(
    small, monkeypatch, tmp_path, caplog
):
    game, numbering = small
    monkeypatch.setattr(tablefiles, "path_of", path_of)
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv(tablefiles.RUN_FOLDER, "")
    data = tablefiles.built(numbering, game.opening(), 1).data
    tablefiles._loaded.clear()  # as in a worker, which has only the environment
    monkeypatch.setattr(tablefiles, "_build", lambda *given: pytest.fail("built again"))
    assert tablefiles.built(numbering, game.opening(), 1).data == data
    assert caplog.text.count("cannot be kept in") == 1
