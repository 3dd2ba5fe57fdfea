import pytest
from playwright.sync_api import sync_playwright

from support.browsing import Visitor, launch
from support.serving import serving


# Playwright keeps an event loop running, which must be gone before other tests start their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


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
def visit(browser, server):
    """Makes visitors, none of whom may meet a console error or ask another host."""
    visitors = []

    def make(server=server, **device):
        visitors.append(Visitor(browser, server, **device))
        return visitors[-1]

    yield make
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def visitor(visit):
    return visit()
