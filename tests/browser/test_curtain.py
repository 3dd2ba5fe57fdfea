"""Two people at one device: a hand shows only after a deliberate press, and only for that turn."""

import pytest
from playwright.sync_api import expect

import tablier

from support.browsing import PHONE
from support.serving import eventually

# Notes whose view each frame that reaches the page is. None is a spectator's.
NOTE_FRAMES = """window.views = [];
{
  const [{ parse }, { json }] = [JSON, Response.prototype];
  const note = (read) => (read?.type === "frame" && views.push(read.match.seat), read);
  JSON.parse = (...given) => note(parse(...given));
  Response.prototype.json = function () { return json.call(this).then(note); };
}"""


def at_the_curtain(visit, until=lambda state: True, **device):
    """Open a match between Ada and Bob, at the first choice that is as wanted."""
    visitor, state, moves = visit(**device), tablier.load("turnstile").start(), []
    while state.player < 0 or not until(state):
        moves.append(next(move for move in state.legal_moves() if move != "fold"))
        state = state.play(moves[-1])
    text = f'[Game "turnstile"][Seat0 "Ada"][Seat1 "Bob"] {" ".join(moves)}'
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.context.add_init_script(NOTE_FRAMES)
    visitor.page.goto(f"/match/{match.id}")
    expect(visitor.button("Show my cards")).to_be_enabled()
    return visitor, match, state


def lift(visitor):
    visitor.button("Show my cards").click()
    if visitor.page.evaluate("document.querySelector('#page-pace').value") != "0":
        eventually(lambda: visitor.page.evaluate("views.at(-1) !== null"))
        visitor.page.keyboard.press("Escape")  # skips the story
    assert visitor.spots()
    visitor.page.evaluate("views.length = 0")


def assert_no_hand(visitor, match):
    expect(visitor.page.locator("#position")).to_have_text(match.look()["position"])
    assert set(visitor.page.evaluate("views")) <= {None}


def test_no_close_request_lifts_the_curtain(visit):
    visitor, match, _state = at_the_curtain(visit)
    for _load in range(2):
        for _press in range(3):
            visitor.page.keyboard.press("Escape")
        expect(visitor.button("Show my cards")).to_be_enabled()
        assert_no_hand(visitor, match)
        visitor.page.reload()
        expect(visitor.button("Show my cards")).to_be_visible()
    assert visitor.barriers() == []


def melds_last(state):
    melded = [state.play(move) for move in state.legal_moves() if move.startswith("meld")]
    return melded and melded[0].player < 0


def test_a_second_tap_that_was_meant_to_skip_the_flip_does_not_lift_it(visit):
    visitor, match, state = at_the_curtain(visit, melds_last, pace="1.6", **PHONE)
    box = visitor.button("Show my cards").bounding_box()
    lift(visitor)
    visitor.type_move(state.legal_moves()[0])
    expect(visitor.button("Skip")).to_be_visible()
    # From within the page, so that a slow machine cannot stretch the gap past the curtain's.
    visitor.page.evaluate(
        """async ([x, y]) => {
          const tap = () => document.elementFromPoint(x, y).dispatchEvent(
            new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
          tap();
          const [skipped, sleep] = [performance.now(), () => new Promise((go) => setTimeout(go))];
          while (!document.querySelector("#curtain[open]")) await sleep();
          while (performance.now() < skipped + 700) await sleep();
          tap();
        }""",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    expect(visitor.button("Show my cards")).to_be_enabled()
    assert_no_hand(visitor, match)


def test_a_draw_is_answered_with_no_hand_on_the_screen(visit):
    visitor, match, state = at_the_curtain(visit)
    offerer, other = ["Ada", "Bob"][:: 1 - 2 * state.player]
    lift(visitor)
    visitor.button("Offer a draw").click()
    expect(visitor.role("region", "Proposals")).to_contain_text(f"{other}, what do you say?")
    expect(visitor.page.locator("#position")).to_have_text(match.look()["position"])
    visitor.button("Decline").click()
    expect(visitor.role("dialog", f"Pass the device to {offerer}")).to_be_visible()
    assert visitor.page.evaluate("views.at(-1)") is None


def shows_down(state):
    move = next(move for move in state.legal_moves() if move != "fold")
    return state.play(move).player < 0 and not move.startswith("meld")


def test_a_showdown_is_for_both_and_never_runs_on_into_a_hand(visit):
    visitor, match, state = at_the_curtain(visit, shows_down, pace="0.5")
    lift(visitor)
    visitor.type_move(next(move for move in state.legal_moves() if move != "fold"))
    expect(visitor.page.locator("#say")).to_contain_text(" has ")
    expect(visitor.button("Continue")).to_be_visible()
    assert set(visitor.page.evaluate("views")) == {None}
    visitor.button("Continue").click()
    expect(visitor.button("Show my cards")).to_be_enabled()
    expect(visitor.role("dialog")).to_contain_text("Ada")
    expect(visitor.role("dialog")).to_contain_text("Bob")
    assert_no_hand(visitor, match)


@pytest.mark.parametrize("event", ["pagehide", "pageshow"])
def test_a_page_that_is_kept_for_back_keeps_no_hand(visit, event):
    visitor, match, state = at_the_curtain(visit)
    lift(visitor)
    send = "(name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    visitor.page.evaluate(send, event)
    assert match.look(state.player)["position"] not in visitor.page.content()
    visitor.page.evaluate(send, "pageshow")
    expect(visitor.button("Show my cards")).to_be_visible()
    assert_no_hand(visitor, match)


@pytest.mark.needs_server
def test_a_real_browsers_cookie_alone_fetches_no_key(visitor, server):
    match = visitor.start("turnstile")
    assert server.post(f"{match.path}/keys", Cookie=visitor.cookie()).json["keys"] == []
    visitor.page.reload()
    expect(visitor.button("Show my cards")).to_be_visible()


def test_the_holders_own_words_are_gone_while_everyone_watches_the_flip(visit):
    visitor, _match, state = at_the_curtain(visit, melds_last, pace="1.6")
    lift(visitor)
    expect(visitor.page.locator("#log li").first).to_be_attached()
    visitor.type_move(state.legal_moves()[0])
    expect(visitor.button("Skip")).to_be_visible()
    assert visitor.page.evaluate(
        """() => document.querySelector("#board").ariaBusy === "true"
          && ["#log", "#position", "#legal"].every((s) => !document.querySelector(s).textContent)"""
    )


def test_either_player_resigns_from_the_curtain_and_no_hand_shows(visit):
    visitor, match, state = at_the_curtain(visit, **PHONE)
    curtain, waiting = visitor.page.locator("#curtain"), 1 - state.player
    curtain.get_by_text("Take back or resign").click()
    assert visitor.barriers() == []
    curtain.get_by_role("button", name="Resign").click()
    assert_no_hand(visitor, match)
    visitor.page.locator("#choosing .options button").nth(waiting).click()
    expect(curtain).to_be_hidden()
    assert match.look()["winners"] == [state.player]
