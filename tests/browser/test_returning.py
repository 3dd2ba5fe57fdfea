"""Getting back: to a seat, to the series, to one's matches and lessons, and to an analysis."""

import pytest
from playwright.sync_api import expect

import tablier
from tablier import records
from tablier.coach.exercises.lessons import lesson

from support.browsing import PHONE
from support.serving import serving


def link_of(visitor):
    expect(visitor.role("dialog", "Invite or share")).to_be_visible()
    return visitor.role("textbox", "Link").input_value()


def invited(visit, server):
    host = visit(server=server)
    match = server.create("ticgotac", ["human", "friend"], ["Ada"], host.cookie())
    host.page.goto(f"/match/{match.id}")
    link = link_of(host)
    host.button("Close").click()
    return host, match, link


def join(visitor, link, seat="Light"):
    visitor.page.goto(link)
    visitor.role("textbox", "Your name").fill("Bob")
    visitor.button(f"Play as {seat}").click()
    expect(visitor.page.locator("#resign")).to_be_enabled()
    return visitor


@pytest.mark.needs_server
def test_a_friend_in_another_browser_is_invited_again_and_the_old_one_is_told(visit, impatient):
    host, match, link = invited(visit, impatient)
    first, second = join(visit(server=impatient), link), visit(server=impatient, **PHONE)
    expect(host.button("Invite again")).to_be_hidden()
    first.page.goto("/")
    second.page.goto(link)
    expect(second.role("alert").filter(has_text="invite you again")).to_be_visible()
    host.button("Invite again").click()
    host.button("Invite Bob again").click()
    join(second, link_of(host))
    for visitor in (host, second):
        expect(visitor.page.locator("#log")).to_contain_text("changed hands")
    first.page.goto(f"/match/{match.id}")
    expect(first.role("alert").filter(has_text="no longer holds your seat")).to_be_visible()


@pytest.mark.needs_server
def test_a_friend_is_offered_a_link_that_follows_the_rematch(visit, server):
    host, match, link = invited(visit, server)
    friend, elsewhere = join(visit(**PHONE), link), visit()
    friend.button("Show my link").click()
    own = link_of(friend)
    friend.page.close()
    match.post("resignation", 0)
    host.button("Rematch").click()
    host.page.wait_for_url(lambda url: match.id not in url)
    elsewhere.page.goto(own)
    expect(elsewhere.role("heading", "You win")).to_be_visible()
    elsewhere.button("Go to the rematch").click()
    expect(elsewhere.role("heading", "Your turn")).to_be_visible()


@pytest.mark.needs_server
def test_an_old_invitation_seats_a_friend_in_the_live_match_though_an_answer_is_lost(visit, server):
    _host, match, link = invited(visit, server)
    match.post("resignation", 0)
    live, friend = match.rematch(), visit()
    friend.page.route("**/join", lambda route: route.fetch() and route.abort(), times=1)
    join(friend, link, "Dark")
    expect(friend.role("heading", "Your turn")).to_be_visible()
    assert live.id in friend.page.url and friend.page.locator("#notice").text_content() == ""
    friend.excuse("ERR_FAILED")


@pytest.mark.needs_server
def test_after_a_restart_one_button_lets_the_phones_back(visit, tmp_path):
    with serving(tmp_path) as server:
        server.post("/api/phones", {"open": True})
        host, _match, link = invited(visit, server)
        phone = join(visit(server=server, **PHONE), link)
        server.stop()
        server.start()
        expect(phone.page.get_by_text("The connection is lost")).to_be_visible()
        host.button("Let phones back in").click()
        expect(host.role("list", "Players")).to_contain_text("Bob connected")
        expect(host.button("Let phones back in")).to_be_hidden()
        for visitor in (host, phone):
            visitor.page.close()
            visitor.excuse("ERR_CONNECTION|WebSocket connection")


@pytest.mark.needs_server
def test_the_hosts_browser_finds_its_matches_and_lessons_whatever_it_forgets(visit, tmp_path):
    with serving(tmp_path) as server:
        visitor, step = visit(server=server), [*lesson("ticgotac").steps][2]
        match = visitor.start("ticgotac", ["human", "novice"])
        visitor.page.goto(f"http://localhost:{server.port}/")
        visitor.role("link", "Continue").click()
        expect(visitor.role("heading", "Your turn")).to_be_visible()
        with visitor.page.expect_response(lambda got: step in (got.request.post_data or "")):
            visitor.page.goto(f"/learn/ticgotac#{step}")
        visitor.page.goto("/")
        visitor.page.evaluate("localStorage.clear()")  # as Safari does
        visitor.page.goto("/learn/ticgotac")
        expect(visitor.page).to_have_url(f"/learn/ticgotac#{step}")
        visitor.page.goto("/")
        visitor.context.clear_cookies()
        visitor.page.reload()
        visitor.button("Recover my matches").click()
        visitor.page.wait_for_url("**/matches")
        visitor.role("link", "Continue").click()
        expect(visitor.role("heading", "Your turn")).to_be_visible()
        assert match.id in visitor.page.url
        visitor.page.close()


GAME = ["o52", "31", "1-2.1-4", "21", "1-4"]


def enter(page, tokens):
    for token in tokens:
        before = page.locator("#position").text_content()
        page.get_by_role("textbox", name="Type a move").fill(token)
        page.keyboard.press("Enter")
        expect(page.locator("#position")).not_to_have_text(before)


def exported(visitor):
    """Return the moves of every line that Matches exports."""
    visitor.page.goto("/matches")
    found = []
    for button in visitor.button("Export").all():
        with visitor.page.expect_download() as download:
            button.click()
        found += [[*each.moves] for each in records.read(download.value.path().read_bytes())]
    return found


@pytest.fixture
def analyst(visitor):
    visitor.page.goto("/analysis/trictrac")
    visitor.choices()
    enter(visitor.page, GAME[:3])
    expect(visitor.role("link", "Saved among your matches")).to_be_visible()
    return visitor


def test_stepping_back_and_tapping_a_roll_keeps_the_game_within_reach(analyst):
    enter(analyst.page, GAME[3:])
    end = analyst.page.locator("#position").text_content()
    analyst.button("To the start").click()
    start = tablier.load("trictrac").start()
    analyst.button(start.game.tutor().name(start.board(), start.action("o61"))).click()
    analyst.button("Back to that line").click()
    expect(analyst.page.locator("#position")).to_have_text(end)
    expect(analyst.role("region", "Lines that are kept").get_by_role("button")).to_have_count(2)
    assert analyst.barriers() == [] and exported(analyst)[0] == GAME


def test_a_roll_at_random_is_entered(analyst):
    before = analyst.page.locator("#position").text_content()
    analyst.button("At random").click()
    expect(analyst.page.locator("#position")).not_to_have_text(before)


def test_an_older_tab_adds_a_line_and_takes_none_away(analyst):
    older = analyst.open_page()
    older.goto("/analysis/trictrac")
    expect(older.locator("#position")).to_have_text(
        analyst.page.locator("#position").text_content()
    )
    enter(analyst.page, GAME[3:])
    enter(older, ["43"])
    expect(older.get_by_role("button", name="The game, to move 5")).to_be_visible()
    assert exported(analyst) == [GAME, [*GAME[:3], "43"]]


@pytest.mark.parametrize("holes", ["12", "6"])
def test_the_opening_or_another_option_begins_another_game_and_keeps_the_last(analyst, holes):
    end = analyst.page.locator("#position").text_content()
    analyst.button("Set up a position").click()
    analyst.page.get_by_text("All options").click()
    analyst.page.locator("#options-holes").select_option(holes)
    analyst.button("Use the opening").click()
    expect(analyst.button("Back to that game")).to_be_visible()
    analyst.page.go_back()
    expect(analyst.page.locator("#position")).to_have_text(end)
    assert exported(analyst) == [GAME[:3]]


def test_a_game_that_release_1_kept_in_the_browser_becomes_a_saved_one(visitor):
    kept = {"version": 1, "start": {"game": "trictrac"}, "line": {"moves": GAME}, "ply": 3}
    visitor.page.goto("/")
    visitor.page.evaluate(
        "(kept) => localStorage['tablier:analysis:trictrac'] = JSON.stringify(kept)", kept
    )
    visitor.page.goto("/analysis/trictrac")
    expect(visitor.role("link", "Saved among your matches")).to_be_visible()
    assert exported(visitor) == [GAME]
