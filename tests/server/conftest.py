import pytest

from support.serving import serving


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
