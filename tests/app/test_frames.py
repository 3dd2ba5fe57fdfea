"""What the socket shows each screen."""

import json

import pytest

from tablier.app.views import packing

from support.serving import SHORT


@pytest.mark.parametrize("name", SHORT)
def test_each_move_is_pushed_with_its_picture_and_its_words(server, name):
    match = server.create(name)
    with match.watched(match.look()["player"]) as heard:
        first = heard()
        after, frame = match.step(), heard()
    assert first["table"]["spots"]
    assert (frame["match"]["ply"], frame["kept"]) == (after["ply"], first["match"]["ply"])
    assert frame["scenes"] != first["scenes"]
    assert frame["log"][0]["lines"]


@pytest.mark.parametrize("name", ["trictrac", "turnstile"])
def test_a_first_look_shows_the_opening_and_a_later_one_does_not(server, name):
    match = server.create(name)
    seat, ply = match.look()["player"], match.look()["ply"]
    assert match.frame(seat)["story"]
    assert match.frame(seat, since=ply)["story"] == match.frame()["story"] == []
    match.step()
    assert match.frame(seat)["story"] == []


def test_a_first_look_shows_the_bots_first_move(server):
    match = server.create("ticgotac", ["random", "human"])
    match.until(lambda seen: seen["ply"] == 1)
    assert match.frame(1)["story"]


def test_a_shared_screen_names_its_people_and_a_private_one_says_you(server):
    match = server.create("turnstile", names=["North", "South"])
    seat = match.look()["player"]
    mover, other = ["North", "South"][seat], ["South", "North"][seat]
    assert match.frame(seat)["headline"] == "Your turn"
    assert match.frame(seat, shared=True)["headline"] == f"{mover} to play"
    match.post("resignation", seat)
    assert match.frame(seat)["headline"] == "You lose"
    assert match.frame(1 - seat)["headline"] == "You win"
    assert match.frame(seat, shared=True)["headline"] == f"{other} wins"
    assert match.frame()["headline"] == f"{other} wins"


def test_a_take_back_says_how_much_of_the_log_stands(server):
    match = server.create("ticgotac")
    match.step()
    match.step()
    with match.watched(0, 1) as heard:
        heard()
        match.take_back()
        frame = heard()
    assert (frame["kept"], frame["log"], frame["story"]) == (1, [], [])


def shown(message):
    """Return a message's scenes with their pieces and marks, rather than the numbers of those."""
    pools = {"pieces": message["pieces"], "marks": message["marks"], "shades": message["marks"]}
    return [
        scene
        | {part: [pool[number] for number in scene[part]] for part, pool in pools.items()}
        | {"held": scene["held"] is not None and message["pieces"][scene["held"]]}
        for scene in message["scenes"]
    ]


@pytest.mark.parametrize("name", ["ticgotac", "trifecta", "turnstile"])
def test_the_board_comes_first_and_then_the_choices_of_whoever_is_on_turn(server, name):
    match = server.create(name)
    seat = match.look()["player"]
    whole = match.frame(seat)
    with match.watched(seat, board_first=True, serial=7) as heard:
        board, choices = heard(), heard()
    assert (whole["partial"], board["partial"], choices["partial"]) == (False, True, False)
    assert (choices["type"], choices["serial"]) == ("choices", 7)
    assert shown(board) == shown(whole)[:1]
    assert shown(choices) == shown(whole)


@pytest.mark.parametrize("keys", [slice(2, 3), slice(0)], ids=["off turn", "a spectator"])
def test_any_other_screen_gets_choices_only_when_it_asks(server, keys):
    match = server.create("trifecta")
    with match.socket() as socket:

        def heard():
            return next(each for each in map(json.loads, socket) if each["type"] != "presence")

        socket.send(json.dumps({"type": "look", "keys": match.keys[keys], "board_first": True}))
        assert heard()["partial"]
        match.step()
        assert heard()["match"]["ply"] == 1
        socket.send('{"type": "choices"}')
        assert shown(heard()) == shown(match.frame(*range(3)[keys]))


def test_a_screen_with_no_animation_gets_the_same_frame_without_its_story(server):
    match = server.create("trictrac")
    told, still = match.frame(0, since=0), match.frame(0, since=0, stories=False)
    assert told["story"] and not still["story"]
    assert (shown(still), still["log"], still["seen"]) == (shown(told), told["log"], told["seen"])


def test_no_screen_holds_two_hands_of_cards(server):
    assert server.create("turnstile").frame(0, 1)["type"] == "closed"


def test_a_deleted_match_closes_its_sockets(server):
    match = server.create("ticgotac")
    with match.watched(0) as heard:
        heard()
        assert server.ask("DELETE", match.path, key=match.owner).status == 204
        assert heard()["code"] == "no-match"
    assert server.get(match.path).refusal == (404, "no-match")


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 5000,
        b"\xff",
        '{"type": "look", "keys": ["\\ud800"]}',
        '{"type": "look", "keys": ["nonsense"]}',
        '{"type": "look", "since": -1}',
        '{"type": "move"}',
    ],
    ids=lambda message: repr(message)[:40],
)
def test_a_bad_message_closes_the_socket_with_a_sentence(server, message):
    with server.create("ticgotac").socket() as socket:
        socket.send(message)
        answer = json.loads(socket.recv())
    assert answer["type"] == "closed"
    assert " " in answer["message"]


def test_a_setting_or_a_ply_that_a_browser_misremembers_is_ignored(server):
    match = server.create("trifecta")
    assert match.frame(0, settings={"pieces": "gone", "other": ""}, since=10**30) == match.frame(0)


def test_a_piece_is_written_the_same_whatever_was_remembered():
    written = {json.dumps(packing._tenths(each)) for each in (0, 0.0, -0.0, -0.01, 10, 10.0, 2.54)}
    assert written == {"0", "10", "2.5"}
