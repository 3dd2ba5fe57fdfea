import pytest
from playwright.sync_api import sync_playwright

from support.browsing import Visitor, launch


# Playwright keeps an event loop running, which must be gone before other tests start their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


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
