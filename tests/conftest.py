"""Keeps every test, and its processes, out of the user's own folders and language. Servers too."""

from pathlib import Path

import pytest

from tablier.search.endgames import files

from support.serving import serving


def pytest_addoption(parser):
    parser.addoption(
        "--site", type=lambda text: Path(text).resolve(), help="a static site's folder"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("site"):
        left_out = [item for item in items if item.get_closest_marker("needs_server")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


def _redirect(patch, data):
    patch.setenv("XDG_DATA_HOME", str(data))
    patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(data))


@pytest.fixture(autouse=True, scope="session")
def _private_folders(tmp_path_factory):
    """For fixtures wider than one test. The cache is shared, as filling it may be slow."""
    with pytest.MonkeyPatch.context() as patch:
        _redirect(patch, tmp_path_factory.mktemp("data"))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("LANGUAGE", "en")
        yield


@pytest.fixture(autouse=True)
def _no_background_build(monkeypatch):
    """It would go on for up to a minute, and hold up any later test that needs tables."""
    monkeypatch.setattr(files, "soon", lambda numbering, board: files.cached(numbering))


@pytest.fixture(autouse=True)
def data_home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("data")
    _redirect(monkeypatch, folder)
    return folder


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def impatient(tmp_path_factory):
    """To it, whoever is not connected has gone."""
    with serving(tmp_path_factory.mktemp("server"), options=["--abandoned-after", "0"]) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it, or reads its database."""
    with serving(tmp_path) as running:
        yield running
