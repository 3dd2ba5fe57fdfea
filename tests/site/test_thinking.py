"""Bots and the coach think in the second worker, with all that they have on a server."""

from playwright.sync_api import expect

from support.serving import eventually

SLOW = "master:seconds=5"
# What the workers are told, in order.
LISTEN = """async (script) => {
  window.told = [];
  (await import(script)).channel("service").onmessage = ({ data }) => told.push(data.kind);
}"""


def test_moves_are_answered_while_a_bot_thinks_and_leaving_stops_it(visitor, host):
    path = visitor.begin("ticgotac", ["human", "novice"], size=9)
    visitor.place()
    expect(visitor.page.locator("#log li")).to_have_count(2)
    visitor.page.tab.evaluate(LISTEN, f"{host.root}/device/channels.js")
    with visitor.context.expect_event("response", lambda answer: "/dismissed/" in answer.url):
        path = visitor.begin("ticgotac", [SLOW, "human"], size=9)
    assert visitor.ask("GET", path)["ply"] == 0
    heeded = "response", lambda answer: "/dismissed/" in answer.url and answer.text() in answer.url
    with visitor.context.expect_event(*heeded):
        visitor.role("link", "Home").click()
        visitor.page.tab.wait_for_function("() => told.includes('dismiss')")
    assert visitor.ask("GET", path)["ply"] == 0


def test_a_games_part_is_fetched_when_its_bot_first_needs_it(visitor, host):
    def parts():
        return {
            path.split("/")[-1].split(".")[0] for path, _status in host.asked if "-networks" in path
        }

    visitor.page.clock.install()
    visitor.page.clock.pause_at(1e10)  # so that the rest of the site is not fetched meanwhile
    path = visitor.begin("ticgotac", ["human", "expert"])
    assert parts() == set()
    visitor.ask("POST", "/api/study/hint", {"game": "ticgotac"})
    assert parts() == {"ticgotac-networks"}
    assert visitor.ask("POST", "/api/study/hint", {"game": "ticgotac", "options": {"size": 6}})[
        "moves"
    ]
    assert parts() == {"ticgotac-networks", "ticgotac-size6-networks"}
    assert eventually(lambda: visitor.ask("GET", path))["ply"] == 0
