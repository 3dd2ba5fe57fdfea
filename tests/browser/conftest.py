"""With `--site FOLDER`, these tests use that static site in place of a server."""

import pytest
from playwright.sync_api import sync_playwright

from support.browsing import Visitor, launch
from support.static_site import Device, SiteVisitor, hosting


@pytest.fixture
def server(request, server):
    if not (folder := request.config.getoption("site")):
        yield server
        return
    with hosting(folder) as host:
        yield Device(host)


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
        kind = SiteVisitor if isinstance(server, Device) else Visitor
        visitors.append(kind(browser, server, **device))
        return visitors[-1]

    yield make
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def visitor(visit):
    return visit()
