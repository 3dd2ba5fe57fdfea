"""These need `--site FOLDER`, with a site that `make site` has built."""

import os

import pytest
from playwright.sync_api import sync_playwright

from support.browsing import launch
from support.static_site import Device, SiteVisitor, hosting

ENVIRONMENT = dict(os.environ)  # before each test is given an empty cache


@pytest.fixture(scope="session")
def site_environment():
    """With the cache that the site was built from, so that another build takes seconds."""
    return ENVIRONMENT | {"LANGUAGE": "en"}


@pytest.fixture(scope="session")
def built(request):
    assert request.config.getoption("site"), "run these with `make test-site`"
    return request.config.getoption("site")


@pytest.fixture
def host(built):
    with hosting(built) as running:
        yield running


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def visit(browser, host):
    """Makes visitors with one tab each. None may meet a console error or ask another host."""
    visitors = []

    def make(host=host, browser=browser, **device):
        visitors.append(SiteVisitor(browser, Device(host), **device))
        return visitors[-1]

    yield make
    for each in visitors:
        each.leave()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def visitor(visit):
    return visit()
