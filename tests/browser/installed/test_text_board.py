"""A game with no drawing of its own. This needs the Connect Four plug-in."""

from playwright.sync_api import expect


def test_a_plug_in_is_played_on_its_text_board(visitor):
    match = visitor.start("connect_four", ["human", "random"])
    expect(visitor.role("heading", "The board in text")).to_be_visible()
    assert [choice["name"] for choice in visitor.choices()] == match.look(0)["legal"]
    assert visitor.barriers() == []
    visitor.play_out(visitor.click)
    assert match.look()["winners"] is not None
