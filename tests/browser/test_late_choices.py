"""The board comes before its half-made choices, and nothing that is done meanwhile is lost."""

import json
import zlib

import pytest
from playwright.sync_api import expect


class SlowLine:
    """Holds back the choices on a page's socket until they are let through."""

    def __init__(self, visitor):
        self.visitor, self.held = visitor, []
        visitor.page.route_web_socket("**/socket", self._connect)

    def _connect(self, page):
        def heard(data):
            late = (
                isinstance(data, bytes) and json.loads(zlib.decompress(data))["type"] == "choices"
            )
            self.held.append(lambda: page.send(data)) if late else page.send(data)

        page.connect_to_server().on_message(heard)

    def let_through(self):
        for _wait in range(2000):
            if self.held:
                return self.held.pop()()
            self.visitor.page.wait_for_timeout(10)
        raise AssertionError("no choices came")


@pytest.mark.needs_server
def test_touches_and_a_drag_that_come_before_the_choices_count(visitor):
    line = SlowLine(visitor)
    match = visitor.start("trifecta")
    mouse, board = visitor.page.mouse, visitor.page.locator("#board")

    def middle(spot):
        box = visitor.page.locator(f"[data-spot={spot}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def step():
        """Return a move to one tile, which is only ever shown first and then confirmed."""
        legal = match.look(match.look()["player"])["legal"]
        return next(token for token in legal if "-" in token and "." not in token)

    first = step()
    for spot in first.split("-"):
        mouse.click(*middle(spot))
    expect(board).to_have_attribute("aria-busy", "true")
    line.let_through()
    visitor.button("Confirm").click()
    assert match.until(lambda seen: seen["ply"] == 1)["moves"] == [first]

    visitor.choices()
    second = step()
    start, end = map(middle, second.split("-"))
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()
    expect(board).to_have_attribute("aria-busy", "true")
    line.let_through()
    visitor.button("Confirm").click()
    assert match.until(lambda seen: seen["ply"] == 2)["moves"] == [first, second]


@pytest.mark.needs_server
def test_no_spot_is_called_available_before_that_is_known(visitor):
    line = SlowLine(visitor)
    visitor.start("trifecta")
    available = visitor.page.locator("[aria-description=available]")
    assert visitor.spots() and not available.count()
    line.let_through()
    expect(available.first).to_be_attached()
    assert all("Ember's" in spot["name"] for spot in visitor.spots() if spot["playable"])


@pytest.mark.needs_server
def test_a_spectator_can_look_at_a_piece(visitor, server):
    visitor.page.goto(f"/match/{server.create('trifecta').id}")
    visitor.page.locator("[data-spot=d6]").click()
    expect(visitor.page.locator("#say")).to_contain_text("armor")
    visitor.button("Back").click()
    expect(visitor.page.locator("#say")).to_contain_text("is to move")
