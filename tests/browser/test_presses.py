"""One press does one thing, and each deed names who does it."""

import pytest
from playwright.sync_api import expect

import tablier
from tablier.coach.exercises.lessons import lesson

from support.browsing import PHONE
from support.serving import eventually

GAPS = pytest.mark.parametrize("apart", [200, 500])


def posts(visitor, ending):
    """Return a list that gains each request that is sent to such an address."""
    sent = []
    visitor.page.on("request", lambda asked: asked.url.endswith(ending) and sent.append(asked))
    return sent


def double_tap_on_a_slow_line(visitor, control, apart, address):
    """Return how many requests it sends, none of which is answered before the second tap."""
    held = []
    visitor.page.route(f"**{address}", lambda route: held.append(route))
    visitor.double_tap(control, apart)
    eventually(lambda: visitor.page.evaluate("true") and held)
    for route in held:
        route.continue_()
    visitor.page.wait_for_url("**/match/*")
    return len(held)


def listed(visitor):
    return visitor.server.get("/matches", Cookie=visitor.cookie()).text.count('class="saved"')


@GAPS
def test_a_double_tap_on_skip_marks_nothing(visit, server, apart):
    visitor = visit(pace="1.6", **PHONE)
    text = '[Game "trictrac"][Options "marking=manual"][Seat1 "novice"] o52 65'
    (match,) = server.imported(text, visitor.cookie())
    sent = posts(visitor, "/moves")
    visitor.page.goto(f"/match/{match.id}")
    visitor.double_tap(visitor.button("Skip"), apart)
    expect(visitor.page.get_by_text("Mark 0", exact=True)).to_be_enabled()  # behind a tip
    expect(visitor.button("Got it")).to_be_enabled()
    assert sent == []


def test_a_button_that_only_counts_may_be_tapped_twice(visit, server):
    visitor = visit(**PHONE)
    text = '[Game "trictrac"][Options "marking=manual"] o52 65'
    visitor.page.goto(f"/match/{server.imported(text, visitor.cookie())[0].id}")
    visitor.double_tap(visitor.button("+2"), 200)
    expect(visitor.button("Mark 4")).to_be_visible()


def test_a_double_tap_on_confirm_enters_no_roll(visitor):
    visitor.page.goto("/analysis/trictrac")
    for token in ("o52", "31"):
        visitor.choices()
        visitor.type_move(token)
    expect(visitor.page.locator("#legal")).to_contain_text("1-2.1-4")
    while not visitor.button("Confirm").count():
        visitor.click(visitor.spots()[-1])
    sent = posts(visitor, "/frame")
    visitor.double_tap(visitor.button("Confirm"), 450)
    expect(visitor.button("At random")).to_be_enabled()
    assert [len(each.post_data_json["moves"]) for each in sent] == [3]


@GAPS
def test_a_double_tap_on_a_form_of_trifecta_does_not_commit_it(visit, apart):
    visitor = visit(**PHONE)
    visitor.start("trifecta")
    sent, form = posts(visitor, "/moves"), visitor.page.get_by_role("button", name="To Strength")
    for spot in visitor.spots():
        visitor.page.locator(f"[data-spot='{spot['spot']}']").dispatch_event("click")
        if form.count():
            break
        visitor.page.keyboard.press("Escape")
    visitor.double_tap(form, apart)
    visitor.choices()
    assert sent == []


def test_a_double_tap_on_the_board_does_not_move_for_the_next_player(visitor):
    match = visitor.start("tricala", stones=3)
    sent = posts(visitor, "/moves")
    visitor.double_tap(visitor.page.locator("[data-spot=c2]"), 450)
    visitor.choices()
    assert (len(sent), match.look()["moves"]) == (1, ["c2"])


@GAPS
@pytest.mark.needs_server
def test_a_double_tap_on_import_stores_the_match_once(visitor, apart):
    visitor.page.goto("/matches")
    visitor.button("Import a record").click()
    visitor.role("textbox", "Or paste its text").fill('[Game "ticgotac"] pa1')
    assert double_tap_on_a_slow_line(visitor, visitor.button("Import"), apart, "/api/imports*") == 1
    assert listed(visitor) == 1


@GAPS
@pytest.mark.needs_server
def test_a_double_tap_at_the_end_of_a_lesson_makes_one_match(visitor, apart):
    last = [*lesson("ticgotac").steps][-1]
    visitor.page.goto(f"/learn/ticgotac#{last}")
    play = visitor.button("Play the novice bot")
    assert double_tap_on_a_slow_line(visitor, play, apart, "/api/matches") == 1
    visitor.choices()
    assert listed(visitor) == 1


@GAPS
def test_a_double_tap_on_take_back_takes_one_back(visitor, server, apart):
    text = '[Game "ticgotac"][Seat1 "novice"] pa1 pb2 pc1 pd4'
    (match,) = server.imported(text, visitor.cookie())
    visitor.page.goto(f"/match/{match.id}")
    visitor.double_tap(visitor.button("Take back"), apart)
    expect(visitor.button("c1, empty")).to_be_visible()
    visitor.button("Take back").click()
    expect(visitor.button("Take back")).to_be_disabled()
    assert match.look()["ply"] == 0  # and no refusal, which the console would show


@pytest.mark.needs_server
def test_a_tool_is_disabled_until_the_position_has_come(visitor, server):
    (match,) = server.imported('[Game "ticgotac"][Seat1 "novice"] pa1 pb2', visitor.cookie())
    visitor.page.route_web_socket("**/socket", lambda socket: None)
    visitor.page.goto(f"/match/{match.id}")
    for name in ("Hint", "Threats", "Take back"):
        expect(visitor.button(name)).to_be_disabled()


@pytest.mark.needs_server
def test_a_request_that_hangs_is_said_to_be_waiting_and_is_not_sent_again(visitor):
    held = []
    visitor.page.route("**/api/matches", lambda route: held.append(route))
    visitor.page.goto("/new/ticgotac")
    visitor.button("Start").click()
    expect(visitor.role("status")).to_have_text("Waiting for the server…")
    visitor.button("Start").click(force=True)
    visitor.page.keyboard.press("Enter")
    held[0].continue_()
    visitor.page.wait_for_url("**/match/*")
    assert len(held) == 1


@pytest.mark.parametrize(
    ("game", "seats", "name", "winners"),
    [
        ("ticgotac", ["human", "human"], "Ada", [1]),
        pytest.param(
            "trifecta", ["human", "friend", "human"], "Cyd", [0, 1], marks=pytest.mark.needs_server
        ),
    ],
)
def test_on_a_shared_device_it_asks_who_resigns(visitor, server, game, seats, name, winners):
    names = ["Ada", "Bob", "Cyd"][: tablier.load(game).seats]
    match = server.create(game, seats, names, visitor.cookie())
    if "friend" in seats:
        match.join(1)
    match.step()
    visitor.page.goto(f"/match/{match.id}")
    visitor.button("Resign").click()
    visitor.page.keyboard.press("Escape")
    visitor.button("Resign").click()
    assert visitor.barriers() == []
    visitor.button(f"{name} resigns").click()
    expect(visitor.page.locator("#say")).to_contain_text(f"{name} resigns")
    assert match.look()["winners"] == winners


def test_on_a_shared_device_it_asks_who_takes_back_and_says_what(visitor):
    match = visitor.start("ticgotac", names=["Ada", "Bob"])
    expect(visitor.button("Take back")).to_be_disabled()
    for token in ("pa1", "pb2"):
        match.step(lambda legal, token=token: token)
    expect(visitor.button("b2, light peg")).to_be_visible()
    visitor.button("Take back").click()
    expect(visitor.role("dialog", "Who takes back?")).to_contain_text("a1")
    visitor.button("Ada takes back").click()
    match.until(lambda seen: seen["ply"] == 0)
