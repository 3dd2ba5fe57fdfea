"""Take-backs, draws and stand-ins, which need everyone's agreement."""

import random

import pytest

import tablier
from tablier import records

from support.serving import SHORT

DEALT = (
    "1 load 2d2h2s3c3h3s4c4d4s5c5d5h6c6d6h6s7c7d/7s8h8s9c9d9stdthjcjdjsqcqhkdksacadah"
    " 2c4h7h9hjhqskckh/3d5s8c8dtctsqdas -/- -/- - -/-"
    " 0....1....0....1......0.11....0.1..1..0..1.00.0....1 -"
)
LOADS = "load:9h load:4h load:7h load:8c load:3d load:5s"
TO_PLAY = f"{LOADS} meld:kh meld:jh meld:tc meld:ts flip:7h flip:8c flip:4h flip:9h flip:3d"


def test_a_take_back_waits_for_all_and_returns_to_the_askers_own_move(own_server):
    match = own_server.create("trifecta")
    for _move in range(5):
        match.step()
    asked = match.post("takeback", 0, ply=5).json
    assert (asked["ply"], asked["proposal"]) == (5, {"kind": "takeback", "by": 0})
    assert asked["undoes"] == asked["moves"][3:]
    assert match.post("answer", 1, kind="draw", agreed=True).refusal == (409, "no-proposal")
    assert match.post("draw", 1).refusal == (409, "proposal-open")
    for seat in (0, 1):
        assert match.post("answer", seat, kind="takeback", agreed=True).json["ply"] == 5
    own_server.kill()
    own_server.start()
    done = match.post("answer", 2, kind="takeback", agreed=True).json
    assert (done["ply"], done["player"], done["proposal"]) == (3, 0, None)


def test_neither_the_owner_nor_a_spectator_has_a_say(server):
    match = server.create("ticgotac")
    match.step()
    match.post("draw", 0)
    for key in (None, match.owner):
        for deed in ("takeback", "draw", "answer", "stand-in", "return"):
            body = {"ply": 1, "kind": "draw", "agreed": True, "seat": 1}
            assert server.post(f"{match.path}/{deed}", body, key).refusal == (403, "not-your-seat")


def test_one_refusal_or_playing_on_ends_a_proposal(server):
    match = server.create("ticgotac")
    match.post("draw", 0)
    assert match.step()["proposal"] == {"kind": "draw", "by": 0}
    assert match.step()["proposal"] is None
    match.post("takeback", 1, ply=2)
    assert match.post("answer", 0, kind="takeback", agreed=False).json["proposal"] is None
    assert match.post("answer", 0, kind="takeback", agreed=True).refusal == (409, "no-proposal")
    assert match.look()["ply"] == 2


@pytest.mark.parametrize(
    ("moves", "allowed"),
    [
        ("load:9h", True),
        (f"{LOADS} meld:kh", True),
        (TO_PLAY, False),
        (f"{TO_PLAY} discard:2c cover:as:9h", False),
    ],
)
def test_no_move_that_showed_a_card_is_taken_back(server, moves, allowed):
    (match,) = server.imported(f'[Game "turnstile"][Position "{DEALT}"] {moves}')
    answer = match.take_back()
    assert answer.status == 200 if allowed else answer.refusal == (409, "past-chance")


def test_an_agreed_draw_ends_the_match_and_survives_its_record(server):
    match = server.create("turnstile")
    match.post("draw", 0)
    ended = match.post("draw", 1).json
    assert (ended["winners"], ended["reason"], ended["legal"]) == ([], "agreement", [])
    assert match.post("draw", 0).refusal == match.take_back().refusal == (409, "game-over")
    (again,) = server.imported(server.get(f"{match.path}/record").text)
    assert again.look()["reason"] == "agreement"


@pytest.mark.parametrize("rival", ["club", "friend"])
def test_a_draw_needs_another_person(server, rival):
    assert server.create("ticgotac", ["human", rival]).post("draw", 0).refusal == (409, "no-draw")


def test_two_people_cannot_agree_a_draw_for_a_bot(server):
    match = server.create("trifecta", ["human", "human", "master"])
    assert match.post("draw", 0).refusal == (409, "no-draw")


def test_the_one_person_left_can_play_on_against_bots_and_be_coached(impatient):
    match = impatient.create("trifecta")
    for seat in range(2):
        assert match.post("stand-in", 2, seat=seat, level="novice").json["proposal"] is None
        match.until(lambda seen, seat=seat: seen["ply"] == seat + 1)
    assert match.post("coach/threats", 2, ply=2).status == 200


def test_a_seat_is_not_abandoned_while_its_player_is_connected_or_has_time(server, impatient):
    match = server.create("ticgotac")
    assert match.post("stand-in", 1, seat=0).refusal == (409, "not-abandoned")
    match = impatient.create("ticgotac")
    for asker, seat in ((0, 1), (0, 0), (0, 9)):
        assert match.post("stand-in", asker, seat=seat).refusal == (409, "not-abandoned")
    with match.watched(0) as heard:
        heard()
        assert match.post("stand-in", 1, seat=0).refusal == (409, "not-abandoned")
    assert match.post("stand-in", 1, seat=0, level="mcts").refusal == (422, "bad-input")


def test_a_bot_stands_in_once_the_others_agree_until_the_player_returns(impatient):
    match = impatient.create("trifecta")
    with match.watched(2) as heard:
        heard()
        assert match.post("stand-in", 1, seat=0, level="novice").json["proposal"]
        match.post("answer", 2, kind="stand-in", agreed=True)
    match.until(lambda seen: seen["ply"] == 1)
    assert match.post("draw", 0).refusal == (409, "stood-in")
    assert match.post("takeback", 1, ply=1, anyones=True).refusal == (409, "stood-in")
    match.post("return", 0)
    match.step()
    match.step()
    assert match.step()["ply"] == 4


def news(match, *seats):
    with match.watched(*seats) as heard:
        return heard(presence=True)


@pytest.mark.parametrize("loaded", [1, 2, 3])
def test_a_take_back_undoes_the_whole_of_a_load(server, loaded):
    moves = " ".join(LOADS.split()[:loaded])
    (match,) = server.imported(f'[Game "turnstile"][Position "{DEALT}"] {moves}')
    asked = match.post("takeback", 0, ply=loaded).json
    assert (asked["undoes"], len(match.look(1)["undoes"])) == (moves.split(), loaded)
    assert "9" not in str([match.look(1)["undoes"], news(match)["proposal"]])
    assert match.post("answer", 1, kind="takeback", agreed=True).json["ply"] == 0


def test_a_take_back_says_what_it_would_undo_and_what_became_of_it(server):
    match = server.create("ticgotac", names=["Ada", "Bob"])
    for token in ("pa1", "pb2"):
        match.step(lambda legal, token=token: token)
    match.post("takeback", 0, ply=2)
    text = news(match)["proposal"]["text"]
    assert text.startswith("Ada asks to take back 2 moves: Ada ") and "a1" in text and "b2" in text
    match.post("answer", 1, kind="takeback", agreed=False)
    assert news(match)["outcome"] == "The proposal was not accepted: Bob declined."
    match.post("takeback", 1, ply=2)
    match.step()
    assert news(match)["outcome"] == "The proposal has lapsed, as Ada played on."
    match.step()
    assert news(match)["outcome"] == ""


def test_a_frame_offers_a_take_back_only_to_a_seat_that_could_have_one(server):
    def offered(match, *seats):
        return [each["seat"] for each in match.frame(*seats)["takebacks"]]

    grid, dice = server.create("ticgotac"), server.create("trictrac")
    assert offered(grid, 0, 1) == []
    grid.step()
    dice.step()
    assert (offered(grid, 0, 1), offered(grid, 1), offered(grid)) == ([0], [], [])
    assert offered(dice, 0, 1) == []
    grid.post("resignation", 0)
    assert offered(grid, 0, 1) == []


@pytest.mark.parametrize("deed", ["stand-in", "invite-again"])
@pytest.mark.parametrize("way", ["socket", "request"])
def test_a_proposal_to_replace_someone_lapses_when_they_come_back(impatient, deed, way):
    match = impatient.create("trifecta", names=["Ada"])
    with match.watched(2) as heard:
        heard()
        kind = match.post(deed, 1, seat=0, level="novice").json["proposal"]["kind"]
        match.frame(0) if way == "socket" else match.look(0)
        assert match.post("answer", 2, kind=kind, agreed=True).refusal == (409, "no-proposal")
    assert news(match)["outcome"] == "The proposal has lapsed, as Ada is here."
    assert match.step()["ply"] == 1


def test_a_stand_in_waits_while_its_player_is_connected(impatient):
    match = impatient.create("ticgotac")
    match.post("stand-in", 1, seat=0, level="novice")
    match.until(lambda seen: seen["ply"] == 1)
    with match.watched(0) as heard:
        heard()
        match.step()
        other = impatient.create("ticgotac", ["novice", "novice"], size=3)
        other.until(lambda seen: seen["winners"] is not None)  # time enough for one move
        assert match.look()["ply"] == 2
    match.until(lambda seen: seen["ply"] == 3)


def test_a_stand_in_and_its_moves_are_named_on_screen_in_lists_and_in_the_record(impatient):
    cookie = impatient.cookie()
    match = impatient.create("ticgotac", names=["Ada", "Bob"], cookie=cookie)
    match.post("stand-in", 1, seat=0, level="novice")
    match.until(lambda seen: seen["ply"] == 1)
    match.post("return", 0)
    match.step()
    match.step()
    match.post("resignation", 1)
    (record,) = records.read(match.record())
    said = "A bot made this move for Ada: Novice bot."
    assert (record.tags["Seat0StandIn"], record.comments) == ("novice: 1", ((1, said),))
    assert "Ada (stand-in: Novice bot) · Bob" in impatient.get("/matches", Cookie=cookie).text
    (copy,) = impatient.imported(match.record())
    assert copy.record() == match.record()
    for each in (match, copy):
        frame = each.frame()
        assert [entry["ply"] for entry in frame["log"] if said in entry["lines"]] == [1]
        assert [s["stand_in"] for s in frame["match"]["seats"]] == ["stand-in: Novice bot", ""]
        assert each.look()["stand_ins"] == [{"novice": [1]}, {}]


def test_only_its_player_is_called_you(server):
    match = server.create("ticgotac", ["human", "novice"])
    assert [match.look(seat)["seats"][0]["name"] for seat in (0, None)] == ["You", ""]
    assert "You" not in str(match.frame()["match"])


def test_an_imported_bot_is_called_by_its_seat(server):
    (match,) = server.imported('[Game "trifecta"][Seat1 "novice"][Seat2 "novice"]')
    match.post("resignation", 0)
    assert "Azure and Dorian share" in match.frame()["result"]["verdict"]


@pytest.mark.parametrize("name", SHORT)
def test_sentences_call_players_by_their_names(server, name):
    game = tablier.load(name, **SHORT[name])
    names = ["Ann", "Bob", "Cyd"][: game.seats]
    played, resigned = (server.create(name, names=names, **SHORT[name]) for _ in range(2))
    played.finish(random.Random(3))
    resigned.post("resignation", 1)
    assert resigned.frame()["result"]["verdict"].startswith("Bob resigns")
    frame = played.frame(since=0)
    said = [frame["result"]["verdict"], *(beat["say"] for beat in frame["story"])]
    said = " ".join([*said, *(line for entry in frame["log"] for line in entry["lines"])])
    assert "Ann" in said and [title for title in game.seat_titles if title in said] == []
    assert "Ann" not in str(server.create(name, **SHORT[name]).frame(0))
