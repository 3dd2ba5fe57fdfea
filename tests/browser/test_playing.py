"""Whole games, and each way of making a move."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import tablier

from support.browsing import PHONE
from support.serving import SHORT, eventually


def against_bots(visitor, name):
    bots = ["random"] * (tablier.load(name).seats - 1)
    return visitor.start(name, ["human", *bots], **SHORT[name])


def live_region(visitor):
    return visitor.page.locator("[aria-live=polite] p").all_text_contents()


@pytest.mark.parametrize("name", SHORT)
def test_a_game_is_played_to_its_end_by_clicks(visitor, name):
    match = against_bots(visitor, name)
    visitor.play_out(visitor.click)
    winners = match.look()["winners"]
    headline = "You win" if 0 in winners else "You lose" if winners else "A draw"
    expect(visitor.role("heading", headline)).to_be_visible()


def test_a_game_is_played_to_its_end_by_keyboard(visitor):
    match = against_bots(visitor, "ticgotac")
    hint = visitor.page.get_by_text("N jumps to the next available spot")
    expect(hint).to_be_hidden()
    visitor.key(visitor.spots()[0])
    expect(hint).to_be_visible()

    def press(choice):
        if choice["playable"] or not choice["spot"]:  # N passes over a spot that leads to no move
            visitor.key(choice)

    visitor.play_out(press)
    assert match.look()["winners"] is not None


def test_a_game_is_played_to_its_end_by_touch_on_a_phone(visit):
    visitor = visit(**PHONE)
    match = against_bots(visitor, "tricala")
    expect(visitor.role("textbox", "Type a move")).to_be_hidden()
    visitor.reach("#start-typing").tap()
    expect(visitor.role("textbox", "Type a move")).to_be_focused()
    visitor.button("Close").tap()
    visitor.play_out(visitor.tap)
    assert match.look()["winners"] is not None
    assert not visitor.scrolls_sideways()


def test_a_pinch_zooms_and_does_not_play(visit):
    visitor = visit(**PHONE)
    visitor.start("tricala")
    before, asked = visitor.spots(), len(visitor.requests)
    (x, y), touch = before[len(before) // 2]["point"], visitor.devtools()
    for kind, apart in (("touchStart", 10), ("touchMove", 20), ("touchMove", 30), ("touchEnd", 0)):
        fingers = [{"x": x + n * apart, "y": y, "id": n} for n in range(2 if apart else 0)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    after = eventually(lambda: (spots := visitor.spots()) != before and spots)
    assert [spot["name"] for spot in after] == [spot["name"] for spot in before]
    assert visitor.requests[asked:] == []


def test_a_piece_is_chosen_with_no_request_and_a_reload_keeps_the_choice(visitor):
    def offered():
        return [each["name"] for each in visitor.choices()]

    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    visitor.start("trifecta")
    opening, traffic = offered(), (len(visitor.requests), len(sent))
    visitor.click(visitor.spots()[0])
    chosen = offered()
    assert chosen != opening
    assert (len(visitor.requests), len(sent)) == traffic
    visitor.page.reload()
    assert offered() == chosen
    visitor.page.keyboard.press("Escape")
    assert offered() == opening


def test_a_piece_is_dragged_over_the_marks_and_dropped(visitor):
    match = visitor.start("trifecta")
    while True:
        scenes = match.frame(0, 1, 2)["scenes"]
        leads = {spot: to for spot, to in scenes[0]["touches"].items() if isinstance(to, int)}
        if source := next((s for s, to in leads.items() if scenes[to]["held"] is not None), None):
            break
        match.step()
    visitor.page.reload()
    mouse, hand = visitor.page.mouse, visitor.page.locator(".things > :last-child > g")
    x, y = next(spot["point"] for spot in visitor.spots() if spot["spot"] == source)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 10, y + 10)
    expect(hand).to_have_count(1)
    held = visitor.choices()
    target = next(spot for spot in held if spot["spot"] not in (None, source, *leads))
    mouse.move(*target["point"])
    mouse.up()
    expect(hand).to_have_count(0)
    assert visitor.choices() != held
    assert target["spot"] in scenes[leads[source]]["touches"]


@pytest.mark.needs_server
def test_a_link_takes_a_seat_and_moves_can_be_typed(visitor, server):
    match = server.create("ticgotac")
    visitor.page.goto(f"/match/{match.id}#key={match.keys[1]}")
    expect(visitor.page).to_have_url(f"/match/{match.id}")
    (taken,) = match.step()["moves"]
    expect(visitor.role("heading", "Your turn")).to_be_visible()
    refusal = match.post("moves", 1, ply=1, move=taken).json["message"]
    visitor.type_move(taken)
    expect(visitor.role("region", "Your turn")).to_contain_text(refusal)
    visitor.excuse("status of 422")
    token = match.look(1)["legal"][0]
    visitor.type_move(token.upper())
    assert match.until(lambda seen: seen["ply"] == 2)["moves"] == [taken, token]


@pytest.mark.needs_server
def test_the_page_carries_on_when_the_server_restarts(visitor, server):
    match = against_bots(visitor, "tricala")
    match.step()
    visitor.page.evaluate("window.unreloaded = true")
    server.kill()
    expect(visitor.role("status")).to_contain_text("The connection is lost")
    server.start()
    expect(visitor.page.locator("[role=status]")).to_be_empty()
    visitor.play_out(visitor.click)
    assert visitor.page.evaluate("window.unreloaded")
    visitor.excuse("WebSocket connection to")


def test_each_move_is_spoken_once_even_if_the_window_turns(visitor):
    match = visitor.start("ticgotac")
    for _move in range(3):
        match.step()
    told = [" ".join(entry["lines"]) for entry in match.frame()["log"]]
    expect(visitor.page.locator("#speech[aria-live=polite]")).to_contain_text(told[-1])
    shape = visitor.page.locator(".table").get_attribute("viewBox")
    visitor.page.set_viewport_size({"width": 360, "height": 780})
    expect(visitor.page.locator(".table")).not_to_have_attribute("viewBox", shape)
    visitor.choices()
    assert [" ".join(live_region(visitor)).count(move) for move in told] == [1, 1, 1]
    visitor.button("Take back").click()
    visitor.button("Dark takes back").click()
    visitor.button("Moves").click()
    expect(visitor.role("region", "Moves, latest first").get_by_role("listitem")).to_have_count(2)


def test_the_opening_is_told_once_as_a_story_that_can_be_skipped(visit, server):
    visitor = visit(pace="1.6")
    match = server.create("turnstile", cookie=visitor.cookie())
    visitor.page.goto(f"/match/{match.id}")
    visitor.button("Show my cards").click()
    expect(visitor.role("heading", "In play")).to_be_visible()
    visitor.button("Skip").dispatch_event("click")
    assert visitor.spots()
    lines = visitor.page.locator("#log span").all_text_contents()
    assert lines
    assert all(line != following for line, following in pairwise(lines))
    visitor.page.reload()
    visitor.button("Show my cards").click()
    assert visitor.spots()
    assert not set(lines) & set(live_region(visitor))


def test_the_curtain_hides_each_hand_and_names_its_holder(visitor):
    match = visitor.start("turnstile", names=["North", "South"], rounds=1)
    holders = []

    def press(choice):
        if choice["name"] != "Show my cards":
            return visitor.click(choice)
        seat = match.look()["player"]
        holders.append(["North", "South"][seat])
        expect(visitor.role("dialog", f"Pass the device to {holders[-1]}")).to_be_visible()
        assert match.look(seat)["position"] not in visitor.page.content()
        assert match.look(1 - seat)["position"] not in visitor.page.content()
        visitor.click(choice)
        expect(visitor.role("heading", f"{holders[-1]} to play")).to_be_visible()

    visitor.play_out(press)
    winners = [f"{['North', 'South'][seat]} wins" for seat in match.look()["winners"]]
    expect(visitor.role("heading", [*winners, "A draw"][0])).to_be_visible()
    assert set(holders) == {"North", "South"}
