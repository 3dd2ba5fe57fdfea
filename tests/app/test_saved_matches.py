"""Take back, resign, rematch, export and import."""

import random

import pytest

from tablier import records

from support.serving import SHORT


def test_a_take_back_undoes_the_bots_reply_too(server):
    match = server.create("ticgotac", ["human", "random"])
    start = match.look(0)
    assert match.take_back().refusal == (409, "no-move")
    match.step()
    match.until(lambda seen: seen["ply"] == 2)
    assert match.post("takeback", 0, ply=1).refusal == (409, "stale-ply")
    assert match.post("takeback", 0, ply=2).json == start


def test_between_people_only_the_owner_takes_back(server):
    match = server.create("ticgotac")
    match.step()
    assert match.post("takeback", 0, ply=1).json["ply"] == 1
    assert match.take_back().json["ply"] == 0


def test_between_people_nothing_is_taken_back_past_a_roll(server):
    match = server.create("trictrac")
    after = match.step()
    assert match.take_back().refusal == (409, "past-chance")
    assert match.look()["moves"] == after["moves"]


def test_against_a_bot_a_take_back_never_rolls_again(server):
    match = server.create("trictrac", ["human", "random"])
    match.until(lambda seen: seen["player"] == 0)
    while len(match.look(0)["legal"]) == 1:
        match.step()
        match.until(lambda seen: seen["player"] == 0)
    first = match.step()
    match.until(lambda seen: seen["player"] == 0)
    assert match.take_back().status == 200
    assert match.step()["moves"] == first["moves"]


def test_resigning_ends_the_match_for_good(server):
    match = server.create("trifecta")
    token = match.look(0)["legal"][0]
    seen = match.post("resignation", 1).json
    assert (seen["winners"], seen["reason"]) == ([0, 2], "resignation")
    assert match.post("resignation", 1).status == 200
    assert match.post("resignation", 0).refusal == match.take_back().refusal == (409, "game-over")
    assert match.post("moves", 0, ply=0, move=token).refusal == (422, "game-over")


def test_a_rematch_rotates_the_seats_and_keeps_the_score(server):
    first = server.create("tricala", names=["A", "B", "C"], players=3)
    assert first.post("rematch", 0).refusal == (409, "not-over")
    first.post("resignation", 0)
    second = first.rematch()
    assert first.rematch().id == second.id
    assert [seat["name"] for seat in second.look()["seats"]] == ["B", "C", "A"]
    assert [second.look(seat)["seat"] for seat in range(3)] == [0, 1, 2]
    assert second.frame()["series"] == ["½", "½", "0"]
    second.post("resignation", 0)
    assert second.rematch().frame()["series"] == ["1", "½", "½"]


@pytest.mark.parametrize("name", SHORT)
def test_an_exported_match_is_imported_as_it_was(server, name):
    match = server.create(name, names=['A "B" \\ {C}', "Zoë"], **SHORT[name])
    match.step(random.Random(2).choice)
    match.post("resignation", 1)
    text = server.get(f"{match.path}/record").text
    (copy,) = server.imported(text)
    assert copy.look(0) | {"id": match.id} == match.look(0)
    assert server.get(f"{copy.path}/record").text == text


def test_a_person_named_like_a_bot_is_still_a_person_when_imported(server):
    match = server.create("ticgotac", ["human", "club"], names=["Master"])
    (copy,) = server.imported(server.get(f"{match.path}/record").text)
    assert [seat["player"] for seat in copy.look()["seats"]] == ["human", "club"]
    assert copy.look()["seats"][0]["name"] == "Master"


def test_unknown_tags_and_comments_survive(server):
    (match,) = server.imported('[Game "ticgotac"]\n[Event "Winter"]\n\n{A quiet start}')
    match.step()
    (record,) = records.read(server.get(f"{match.path}/record").body)
    assert (record.tags["Event"], record.comments) == ("Winter", ((0, "A quiet start"),))


def test_a_file_with_one_bad_game_imports_none(server):
    cookie = server.cookie()
    text = b'[Game "ticgotac"]\n\n[Game "tricala"]\n\nnonsense\n'
    answer = server.post("/api/imports", text, Cookie=cookie)
    assert answer.refusal[0] == 422
    assert "nonsense" in answer.json["message"]
    assert "/match/" not in server.get("/matches", Cookie=cookie).text


def test_a_browser_lists_and_holds_only_its_own_matches(server):
    mine, theirs = server.cookie(), server.cookie()
    match, _newer = (server.create("ticgotac", cookie=mine) for _each in range(2))
    assert server.get("/", Cookie=mine).text.count('href="/match/') == 2
    assert match.id not in server.get("/matches", Cookie=theirs).text
    assert not any(server.post(f"{match.path}/keys", Cookie=theirs).json["keys"])
    held = server.post(f"{match.path}/keys", key=match.keys[1], Cookie=theirs).json
    assert (held["keys"][0], held["owner"]) == (None, None)
    assert server.get(match.path, held["keys"][1]).json["seat"] == 1
    assert match.id in server.get("/matches", Cookie=theirs).text
