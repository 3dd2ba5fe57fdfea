"""People in different browsers: invitations, a cut connection, agreements and a rematch."""

import random
import re

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE
from support.serving import SECOND_ADDRESS, serving

pytestmark = pytest.mark.needs_server

YOUR_TURN = re.compile("^● Your turn · ")
LOST = "The connection is lost"
# As on a local network, which is no secure context. The page's sockets are kept, to be cut.
INSECURE = """delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID;
window.sockets = []; window.cut = false;
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); if (cut) this.close(); }
};"""


def guest(visit, link, name, seat, **device):
    visitor = visit(**device)
    visitor.context.add_init_script(INSECURE)
    visitor.page.goto(link)
    visitor.role("textbox", "Your name").fill(name)
    visitor.button(f"Play as {seat}").click()
    expect(visitor.role("dialog")).to_have_count(0)
    return visitor


def shown_link(host):
    expect(host.role("dialog", "Invite or share")).to_be_visible()
    return host.role("textbox", "Link").input_value()


def invite(host, game, seats, **options):
    match = host.server.create(game, seats, cookie=host.cookie(), **options)
    host.page.goto(f"/match/{match.id}")
    return match, shown_link(host)


def moves_of(visitor):
    return visitor.page.locator("#log li")


def play(match, visitors, rng, until, typing=False):
    """Whoever is to move presses what their page offers, or types, until the match is as wanted."""
    for _input in range(3000):
        if until(seen := match.look()):
            return
        visitor = visitors.get(seen["player"])
        if visitor is None:
            match.until(lambda later, seen=seen: later["ply"] > seen["ply"])
        elif typing:
            expect(visitor.page.locator("#position")).to_have_text(seen["position"])
            visitor.type_move(rng.choice(visitor.page.locator("#legal").text_content().split()))
            match.until(lambda later, seen=seen: later["ply"] > seen["ply"])
        else:
            visitor.press_any(visitor.click, rng, wait=False)
    raise AssertionError("the match did not get there")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "title", "options"),
    [
        ("turnstile", ["human", "friend"], "North", {"rounds": 2}),
        ("trifecta", ["human", "friend", "novice"], "Azure", {"limit": 30}),
    ],
)
def test_two_browsers_play_to_the_end_through_a_cut_connection(visit, game, seats, title, options):
    host, rng = visit(), random.Random(1)
    match, link = invite(host, game, seats, **options)
    friend = guest(visit, link, "Ada", title, **PHONE)
    players, both = host.role("list", "Players"), {0: host, 1: friend}
    expect(players).to_contain_text("Ada connected")
    expect(host.role("dialog")).to_have_count(0)
    start = match.look()["ply"]
    play(match, both, rng, lambda seen: seen["player"] == 0 and seen["ply"] > start)

    expect(friend.page).not_to_have_title(YOUR_TURN)
    friend.page.evaluate("cut = true; sockets.at(-1).close()")
    expect(friend.page.get_by_text(LOST)).to_be_visible()
    expect(players).to_contain_text("Ada away")
    before = moves_of(friend).count()
    play(match, {0: host}, rng, lambda seen: seen["player"] == 1)
    expect(friend.page).not_to_have_title(YOUR_TURN)
    friend.page.evaluate("cut = false")
    expect(friend.page).to_have_title(YOUR_TURN)
    expect(moves_of(friend)).not_to_have_count(before)

    # Random presses take very long over the dozens of moves that end a Trifecta.
    play(match, both, rng, lambda seen: seen["winners"] is not None, typing=game == "trifecta")
    for visitor in both.values():
        visitor.play_out(visitor.click)  # the last showdown waits
        expect(visitor.button("Rematch")).to_be_visible()
    assert friend.page.evaluate("sockets.length") > 1  # so it was never reloaded
    told = moves_of(friend).all_text_contents()
    friend.page.reload()
    expect(moves_of(friend)).to_have_text(told)

    friend.button("Rematch").click()
    expect(host.role("region", "Proposals")).to_contain_text("A rematch has begun.")
    assert match.id in host.page.url  # the result stays until its reader moves on
    host.button("Go to the rematch").click()
    host.page.wait_for_url(lambda url: match.id not in url)
    expect(players.get_by_role("listitem").first).to_contain_text("Ada connected")


def test_a_parent_lets_phones_join_and_each_picks_a_seat_by_one_code(visit, tmp_path):
    with serving(tmp_path) as server:
        host = visit(server=server)
        host.context.add_init_script(INSECURE)
        host.page.goto("/new/trifecta")
        for seat in ("Azure", "Dorian"):
            host.role("combobox", seat).select_option("A friend by link")
        host.button("Start").click()
        assert SECOND_ADDRESS not in shown_link(host)
        host.button("Let phones join").click()
        expect(host.role("img", "QR code of the link")).to_be_visible()
        host.page.get_by_text("If a phone cannot connect").click()
        host.button("Copy").click()
        expect(host.button("Copied")).to_be_visible()
        barriers, link = host.barriers(), shown_link(host)
        assert link.startswith(f"http://{SECOND_ADDRESS}:")
        second = visit(server=server, **PHONE)
        second.page.goto(link)
        expect(second.button("Play as Dorian")).to_be_visible()
        first = guest(visit, link, "Ada", "Dorian", server=server, **PHONE)
        expect(second.button("Play as Dorian")).to_have_count(0)
        barriers += second.barriers()
        second.button("Play as Azure").tap()
        expect(host.role("dialog")).to_have_count(0)
        host.page.goto("/")
        host.button("Stop letting phones join").click()
        expect(first.page.get_by_text(LOST)).to_be_visible()
        for visitor in (host, first, second):
            visitor.page.close()
            visitor.excuse("ERR_CONNECTION_REFUSED")
    assert barriers == []


def test_a_take_back_and_a_draw_are_asked_for_and_a_spectator_sees_it(visit):
    host, watcher = visit(), visit()
    match, link = invite(host, "ticgotac", ["human", "friend"])
    host.role("combobox", "Link for").select_option("Spectators")
    watcher.page.goto(shown_link(host))
    friend = guest(visit, link, "Ada", "Light")
    host.button("a1, empty").click()
    expect(watcher.button("a1, dark peg")).to_be_visible()
    host.button("Take back").click()
    friend.button("Decline").click()
    expect(host.role("region", "Proposals")).to_contain_text("was not accepted")
    host.button("Take back").click()
    expect(friend.role("region", "Proposals")).to_contain_text(
        "Dark asks to take back 1 move: Dark"
    )
    assert friend.barriers() == []
    friend.button("Accept").click()
    expect(watcher.button("a1, empty")).to_be_visible()
    friend.button("Offer a draw").click()
    host.button("Accept").click()
    expect(watcher.role("heading", "A draw")).to_be_visible()
    assert match.look()["reason"] == "agreement"


def test_a_bot_plays_for_a_friend_until_the_friend_comes(visit):
    host = visit()
    _match, link = invite(host, "ticgotac", ["friend", "human"])
    host.button("Close").click()
    host.button("Let a bot play").click()
    host.button("Go ahead").click()
    expect(host.role("heading", "Your turn")).to_be_visible()
    guest(visit, link, "Ada", "Dark")
    expect(host.role("list", "Players")).to_contain_text("Ada connected")


def test_whoever_has_agreed_may_withdraw_when_the_proposer_has_left(visit):
    host = visit()
    match, link = invite(host, "tricala", ["human", "friend", "friend"], players="3")
    host.page.keyboard.press("Escape")
    titles = [seat["title"] for seat in match.frame()["match"]["seats"]]
    ada, bob = guest(visit, link, "Ada", titles[1]), guest(visit, link, "Bob", titles[2])
    host.button("Offer a draw").click()
    ada.button("Accept").click()
    for gone in (host, bob):
        gone.page.close()
    ada.button("Withdraw").click()
    expect(ada.button("Offer a draw")).to_be_enabled()


def test_with_cookies_off_two_people_begin_a_match_and_keep_it_through_a_reload(visit):
    visitor = visit()
    visitor.context.add_init_script(
        'Object.defineProperty(navigator, "cookieEnabled", { value: false })'
    )

    def without_cookies(route):
        visitor.context.clear_cookies()
        route.continue_()

    visitor.context.route("**/api/**", without_cookies)
    visitor.page.goto("/matches")
    visitor.page.locator("#import").click()
    visitor.page.locator("dialog[open] textarea").fill('[Game "ticgotac"] pa1')
    visitor.page.locator("dialog[open] button.main").click()
    for spot in ("b2", "c3"):
        visitor.button(f"{spot}, empty").click()
        expect(visitor.button(f"{spot}, empty")).to_have_count(0)
        visitor.page.reload()
