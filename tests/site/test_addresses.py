"""The site before Python starts, and the address bar, Back and titles once it has."""

import re

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE
from support.static_site import FOLDER


def test_home_and_the_rules_are_read_with_no_script(visit, host):
    tab = visit(java_script_enabled=False, **PHONE).page.tab
    tab.goto(host.root + "/")
    expect(tab.get_by_role("heading", name="Rare table games, ready to play")).to_be_visible()
    tab.get_by_role("navigation", name="Trictrac").get_by_role("link", name="Rules").click()
    expect(tab).to_have_title("Trictrac · Rules")
    tab.get_by_role("link", name="Strategy").click()
    picture = tab.locator("figure img").first
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert "twelve points a hole" in tab.locator("meta[property='og:description']").get_attribute(
        "content"
    )
    assert not [asked for asked in host.asked if asked[1] >= 400 or "/python/" in asked[0]]


def test_the_address_back_reload_and_titles_follow_the_pages(visitor, host):
    page, tab = visitor.page, visitor.page.tab
    page.goto("/")
    visitor.role("link", "Play Ticgotac").click()
    expect(tab).to_have_url(f"{host.root}/new/ticgotac")
    expect(tab).to_have_title("New match · Ticgotac")
    expect(page.get_by_text("needs a Tablier server")).to_be_visible()
    expect(visitor.role("option", "A friend by link")).to_have_count(0)
    visitor.button("Start").click()
    expect(tab).to_have_url(re.compile(f"{FOLDER}/match/[0-9a-f]+$"))
    match = tab.url
    visitor.key(visitor.spots()[0])  # the keyboard is in the frame with no click
    expect(page.locator("#log li")).to_have_count(2)
    page.reload()
    expect(page.locator("#log li")).to_have_count(2)
    tab.go_back()
    expect(visitor.button("Start")).to_be_visible()
    tab.go_back()
    expect(tab).to_have_url(f"{host.root}/")
    expect(visitor.role("link", "Continue")).to_be_visible()
    tab.go_forward()
    tab.go_forward()
    expect(tab).to_have_url(match)
    expect(page.locator("#log li")).to_have_count(2)
    assert tab.locator("iframe").count() == 1 and len(tab.workers) <= 2
    assert (
        tab.locator("iframe").get_attribute("title")
        == tab.title()
        == page.evaluate("document.title")
    )


def test_back_returns_to_the_place_on_a_long_page(visitor):
    visitor.page.goto("/rules/trictrac")
    visitor.page.evaluate("scrollTo(0, 900); document.querySelector('a.main').click()")
    expect(visitor.button("Start")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.role("link", "Strategy")).to_be_attached()
    assert visitor.page.evaluate("scrollY") == 900


def test_a_first_visit_may_begin_at_a_deep_link(visitor, host):
    visitor.page.goto("/drill/trictrac#7")
    expect(visitor.page.tab).to_have_url(f"{host.root}/drill/trictrac#7")
    assert visitor.choices()
    visitor.page.goto("/match/nothing")
    expect(visitor.page.get_by_text("There is no such match")).to_be_visible()
    visitor.excuse("status of 404")


def test_french_is_spoken_before_python_starts_and_a_choice_lasts(visit, host):
    visitor = visit(locale="fr-FR")
    tab = visitor.page.tab
    host.withheld = "/python/"
    tab.goto(host.root + "/")
    expect(tab.get_by_role("link", name="Parties")).to_be_visible()
    expect(tab.get_by_role("alert")).to_contain_text("Vérifiez la connexion")
    host.withheld = None
    tab.get_by_role("button", name="Réessayer").click()
    expect(visitor.role("link", "EN, English")).to_be_visible()
    visitor.excuse("Failed to load resource|Failed to fetch")
    visitor.role("link", "EN, English").click()
    visitor.role("link", "Matches").click()
    expect(tab).to_have_title("Matches · Tablier")
    visitor.page.reload()
    expect(visitor.role("heading", "Matches")).to_be_visible()
    expect(tab.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize(
    ("lack", "said"),
    [
        ("delete Navigator.prototype.serviceWorker", "This browser cannot run the games"),
        ("WebAssembly.validate = () => false", "This browser cannot run the games"),
        (
            "ServiceWorkerContainer.prototype.register ="
            " () => Promise.reject(new DOMException('', 'SecurityError'))",
            "refuses to store anything",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_and_keeps_the_rules(visit, host, lack, said):
    visitor = visit(**PHONE)
    visitor.context.add_init_script(lack)
    visitor.page = tab = visitor.page.tab
    tab.goto(f"{host.root}/rules/tricala")
    expect(tab.get_by_role("alert")).to_contain_text(said)
    expect(tab.get_by_role("heading", name="Tricala", exact=True)).to_be_visible()
    assert visitor.barriers() == [] and not visitor.scrolls_sideways()
