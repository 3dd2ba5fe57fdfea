import threading

import pytest

import tablier
from tablier.search.endgames import files
from tablier.search.endgames.files import path_of, soon


@pytest.fixture
def small(monkeypatch, tmp_path):
    """The three-stone game and its numbering, with nothing built or cached."""
    monkeypatch.setattr(files, "_loaded", {})
    monkeypatch.setattr(files, "path_of", lambda numbering: tmp_path / "cache" / "tables")
    game = tablier.load("tricala", stones=3)
    return game, game.strategy().endings()


def test_the_numbering_has_the_published_counts():
    game = tablier.load("tricala")
    counts = [game.strategy().endings().count(layer, game.opening()) for layer in range(5)]
    assert counts == [78, 3324, 64_542, 846_584, 8_580_005]


def test_tables_are_built_once_with_progress_and_rebuilt_when_damaged(small):
    game, numbering = small
    shares = []
    assert files.cached(numbering) is None
    data = bytes(files.built(numbering, game.opening(), 2, shares.append).data)
    assert shares == sorted(shares) and shares[-1] > 0.5

    path = files.path_of(numbering)
    sound = path.read_bytes()
    flipped = sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:]
    for damage in (
        b"",
        sound[:-1],
        sound + b"\0",
        flipped,
        sound.replace(b"tables 1", b"tables 2", 1),
    ):
        files._loaded.clear()
        path.write_bytes(damage)
        assert files.cached(numbering) is None
    assert files.built(numbering, game.opening(), 1).data == data
    files._loaded.clear()
    assert files.cached(numbering).data == data


def test_a_search_with_a_clock_goes_on_without_tables_until_they_are_built(small, monkeypatch):
    game, numbering = small
    tables, builders, begun, may_end = object(), [], threading.Event(), threading.Event()

    def build(numbering, board, threads):
        with files._building:
            builders.append(threading.current_thread())
            begun.set()
            may_end.wait(60)
            files._loaded[numbering.name] = tables

    monkeypatch.setattr(files, "built", build)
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
    monkeypatch.setattr(files, "path_of", path_of)
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv(files.RUN_FOLDER, "")
    data = files.built(numbering, game.opening(), 1).data
    files._loaded.clear()  # as in a worker, which has only the environment
    monkeypatch.setattr(files, "_build", lambda *given: pytest.fail("built again"))
    assert files.built(numbering, game.opening(), 1).data == data
    assert caplog.text.count("cannot be kept in") == 1
