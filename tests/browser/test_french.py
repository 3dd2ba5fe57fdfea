"""The app in French, on a narrow phone."""

from playwright.sync_api import expect


def test_a_french_browser_gets_french_until_it_switches(visit):
    visitor = visit(locale="fr-FR", viewport={"width": 360, "height": 700})
    for path in ("/", "/matches", "/new/trictrac", "/rules/turnstile"):
        visitor.page.goto(path)
        expect(visitor.role("link", "Parties")).to_be_visible()
        assert not visitor.scrolls_sideways(), path
    assert visitor.barriers() == []
    visitor.role("link", "EN, English").click()
    expect(visitor.role("heading", "The showdown")).to_be_visible()
    visitor.role("link", "Matches").click()
    expect(visitor.role("heading", "Matches")).to_be_visible()
    visitor.role("link", "FR, Français").press(
        "Enter"
    )  # a tap so soon could be the last one's tail
    expect(visitor.role("button", "Importer une feuille de partie")).to_be_visible()
