"""Earlier moves and the rules, without leaving a match; and the beats that wait for the player."""

from playwright.sync_api import expect

from support.browsing import PHONE
from support.learning import Learner
from support.playing import before_a_showdown


def opened(visitor, text):
    (match,) = visitor.server.imported(text, visitor.cookie())
    visitor.page.goto(f"/match/{match.id}")
    visitor.choices()
    return match


def test_earlier_moves_are_stepped_through_while_the_match_goes_on(visitor):
    match = opened(visitor, '[Game "ticgotac"] pa1 pb2 pc1')
    past = visitor.page.locator("#past")
    visitor.button("To the start").click()
    expect(past).to_contain_text("Dark puts a peg on a1.")
    expect(visitor.button("b2, empty")).to_be_visible()
    match.step(lambda legal: "pe5")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.button("b2, light peg")).to_be_visible()
    expect(visitor.button("e5, empty")).to_be_visible()
    assert visitor.barriers() == []
    visitor.button("d4, empty").click()  # which comes back, and is no move
    expect(visitor.button("e5, light peg")).to_be_visible()
    expect(past).to_be_hidden()
    assert match.look()["ply"] == 4


def test_a_showdown_waits_with_animation_off_and_can_be_seen_again(visit):
    visitor, (text, token) = visit(**PHONE), before_a_showdown()
    opened(visitor, text)
    visitor.type_move(token)
    expect(visitor.page.locator("#say")).to_contain_text("North shows")
    words = visitor.page.locator("#say").text_content()
    visitor.button("Continue").click()
    expect(visitor.page.locator("#say")).not_to_contain_text("North shows")
    visitor.button("Moves").click()
    visitor.page.locator("#log button").filter(has_text="North shows").click()
    expect(visitor.page.locator("#past")).to_contain_text(words.partition(". ")[0])
    expect(visitor.page.locator(".things")).to_contain_text("North has")


def test_looking_back_at_one_device_asks_only_for_the_holders_cards(visitor):
    match, asked = visitor.start("turnstile"), []
    visitor.page.on("request", lambda each: each.url.endswith("/past") and asked.append(each))
    visitor.page.keyboard.press("Home")
    for _holder in range(2):
        seat = match.look()["player"]
        visitor.button("Show my cards").click()
        visitor.spots()
        assert asked == []
        visitor.button("One move back").click()
        Learner(visitor).wait()
        key = asked.pop().headers["authorization"].split()[1]
        assert visitor.server.get(match.path, key).json["seat"] == seat
        while match.look()["player"] == seat:
            match.step(max)
        expect(visitor.button("Show my cards")).to_be_enabled()
        expect(visitor.page.locator("#past-words")).to_be_empty()


def test_back_closes_what_was_opened_before_it_leaves_the_match(visit):
    visitor = visit(**PHONE)
    visitor.page.goto("/")
    opened(visitor, '[Game "ticgotac"] pa1 pb2')
    for presses, shown in (
        (["Rules"], ["#rules"]),
        (["Moves", "To the start", "More"], ["#actions", "#past"]),
    ):
        for name in presses:
            visitor.button(name).click()
        for each in shown:
            expect(visitor.page.locator(each)).to_be_visible()
            visitor.page.evaluate("history.back()")
            expect(visitor.page.locator(each)).to_be_hidden()
    for name in ("Settings", "Done"):
        visitor.button(name).click()
    visitor.page.evaluate("history.back()")
    expect(visitor.role("link", "Play Trictrac")).to_be_visible()


def test_the_rules_open_at_the_rule_in_question_and_lead_back(visit):
    visitor = visit(**PHONE)
    opened(visitor, '[Game "ticgotac"][Seat1 "club"] pa1 pb1 pe5 pa2')
    while "A group" not in visitor.page.locator("#coach").text_content():
        visitor.button("Got it").click()
    visitor.button("Rules").click()
    expect(visitor.role("heading", "Capturing")).to_be_in_viewport()
    assert visitor.barriers() == []
    visitor.role("link", "Strategy").click()
    expect(visitor.role("heading", "Capturing")).to_have_count(0)
    visitor.button("Back to the board").click()
    expect(visitor.button("e5, dark peg")).to_be_visible()
