"""A game travels as a link."""

import base64
import random
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablier
from tablier import records

from support.serving import SHORT, Browser

GAME = '[Game "ticgotac"][Seat0 "Zoé"][Seat1 "master"] pa1 {a note} '
ENDED = GAME + "pb2 1-0"


def link_to(text):
    """Write a link as docs/records.md says."""
    data = text.encode() if isinstance(text, str) else text
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def text_in(fragment):
    version, packed = fragment.split(".")
    assert version == "1"
    return zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode()


def opened(browser, link):
    answer = browser.post("/api/shared", {"link": link})
    assert answer.status == 200, answer.text
    return answer.json


@pytest.mark.parametrize("name", SHORT)
def test_a_finished_match_opens_at_its_review_with_the_same_record(server, name):
    match, friend = server.create(name, names=["Ada"], **SHORT[name]), Browser(server)
    match.post("resignation", 0) if name != "ticgotac" else match.finish(random.Random(1))
    fragment = server.get(f"{match.path}/share").json["fragment"]
    assert text_in(fragment) == match.record()
    copy = opened(friend, f"https://example.org/games/shared#{fragment}")
    assert copy["path"] == f"/review/{copy['id']}" and copy["id"] != match.id
    assert server.get(f"/api/matches/{copy['id']}/record").text == match.record()
    assert friend.listed() == [copy["id"]]


def test_a_link_makes_one_copy_for_each_browser_however_it_is_opened(server):
    one, other, link = Browser(server), Browser(server), link_to(ENDED)
    ways = [link, f"#{link}", f"<http://a/shared#{link[:30]}\r\n {link[30:]}>.", f"{link}, see?"]
    with ThreadPoolExecutor(4) as pool:
        (own,) = {each["id"] for each in pool.map(lambda way: opened(one, way), ways)}
    assert one.listed() == [own] != [opened(other, link)["id"]]
    assert server.post("/api/shared", {"link": link}).json["id"] != own


def test_ones_own_link_leads_to_ones_own_match(server):
    browser = Browser(server)
    match = browser.create("ticgotac", ["human", "human"])
    match.post("resignation", 0)
    assert opened(browser, server.get(f"{match.path}/share").json["fragment"])["id"] == match.id


def test_a_link_opens_again_after_its_copy_was_deleted_from_a_series(server):
    browser = Browser(server)
    for _time in range(2):
        path = f"/api/matches/{opened(browser, link_to(ENDED))['id']}"
        owner = browser.post(f"{path}/keys").json["owner"]
        assert server.post(f"{path}/rematch", key=owner).status == 201
        assert server.ask("DELETE", path, key=owner).status == 204


def test_an_unfinished_game_opens_on_the_analysis_board_where_no_bot_plays(server):
    copy = opened(Browser(server), link_to(GAME))
    assert copy["path"] == f"/analysis/ticgotac?board={copy['id']}"
    seen = server.get(f"/api/matches/{copy['id']}").json
    assert ([seat["player"] for seat in seen["seats"]], seen["moves"]) == (["human"] * 2, ["pa1"])


def test_an_analysis_keeps_its_lines_and_a_position_has_none(server):
    game, friend = tablier.load("trictrac", holes=3), Browser(server)
    start, lines = {"game": "trictrac", "options": {"holes": 3}}, [["o52", "65"], ["o25"], ["o61"]]
    made = server.post("/api/study/boards", start | {"moves": lines[0]}).json
    for moves in lines[1:]:
        server.post(f"/api/study/boards/{made['id']}", start | {"moves": moves}, made["owner"])
    whole = server.get(f"/api/matches/{made['id']}/share").json["fragment"]
    assert server.get(f"/api/study/boards/{opened(friend, whole)['id']}").json["lines"] == lines
    assert [[*each.moves] for each in records.read(text_in(whole))] == lines

    position = server.post("/api/study/share", start | {"moves": lines[0]}).json["fragment"]
    board = server.get(f"/api/study/boards/{opened(friend, position)['id']}").json
    assert board["lines"] == [[]]
    assert board["start"]["position"] == game.start().play("o52").play("65").position


def test_a_live_match_with_hidden_cards_has_no_link(server):
    match = server.create("turnstile", ["human", "random"])
    for key in (None, match.owner, match.keys[0]):
        assert server.get(f"{match.path}/share", key).refusal == (409, "not-over")
    assert 'id="share-it" hidden' in server.get(f"/review/{match.id}").text


def test_a_link_that_is_cut_or_changed_anywhere_gets_one_sentence_and_stores_nothing(server):
    browser, link = Browser(server), link_to(ENDED)
    cut = [link[:length] for length in range(0, len(link) - 1, 3)]
    changed = [link[:at] + "xy"[link[at] == "x"] + link[at + 1 :] for at in range(2, 60, 5)]
    answers = [
        browser.post("/api/shared", {"link": bad}) for bad in [*cut, *changed, link_to(b"\xff")]
    ]
    assert {answer.refusal for answer in answers} == {(422, "bad-link")}
    (sentence,) = {answer.json["message"] for answer in answers}
    assert "cut short" in sentence and browser.listed() == []


@pytest.mark.parametrize(
    ("link", "status", "words"),
    [
        ("2" + link_to(ENDED)[1:], 422, "newer Tablier"),
        (link_to(b" " * 40_000_000), 413, "500 kB"),
        ("1." + "A" * 70_000, 413, "64 kB"),
        (link_to(ENDED + "\n\n" + ENDED), 422, "one game"),
        (link_to(GAME + "pa1"), 422, "Move 2"),
        (link_to('[Game "examples/pig.py"]'), 422, "no game"),
    ],
    ids=["newer", "a bomb", "long", "two games", "illegal", "a file"],
)
def test_a_link_is_refused_for_its_own_reason(server, link, status, words):
    answer = server.post("/api/shared", {"link": link})
    assert answer.status == status and words in answer.json["message"]


def test_a_seat_in_a_link_names_no_file(server):
    text = '[Game "ticgotac"][Seat0 "examples/pig.py"][Seat1 "master:weights=a"] pa1 1-0'
    seats = server.get(f"/api/matches/{opened(Browser(server), link_to(text))['id']}").json["seats"]
    assert [seat["player"] for seat in seats] == ["human", "human"]


def test_a_game_that_is_too_long_for_a_link_is_told_so(server):
    (match,) = server.imported(f"{GAME}{{{random.Random(0).randbytes(60_000).hex()}}}")
    assert server.get(f"{match.path}/share").refusal == (413, "too-large")
