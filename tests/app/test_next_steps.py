"""Looking back at a match, the ladder of levels, and what Home makes of a browser's history."""

import html
import json
import random
import re

import pytest

import tablier
from tablier.app.model import ladder, setups
from tablier.app.routes.templates import rule_places
from tablier.core.language import speaking

from support.serving import Browser

THROWN = '[Game "ticgotac"][Options "size=3"][Seat1 "club"] pa1 pa3 pb1 pb3 bc2 pc3'


def offers(name, seats, **options):
    return ladder.offers(setups.checked(tablier.load(name, **options), seats, (), {}))


def steps(server, browser):
    page = server.get("/", **browser.headers).text
    return [*map(html.unescape, re.findall(r'class="button main step" href="([^"]+)"', page))]


def test_each_level_leads_to_its_neighbours_and_the_lowest_to_a_handicap():
    found = offers("ticgotac", ["club", "human"], size=7)
    assert found["won"]["match"]["seats"] == ["expert", "human"]
    assert found["lost"]["match"]["seats"] == ["casual", "human"]
    assert found["won"]["match"]["options"]["size"] == 7
    assert "won" not in offers("ticgotac", ["human", "master"])
    assert offers("ticgotac", ["human", "novice"])["lost"]["guarded"]
    helped = offers("tricala", ["human", "novice"])["lost"]["match"]
    assert (helped["seats"], helped["options"]["handicap"]) == (["novice", "human"], 3)
    assert offers("tricala", ["novice", "human"], handicap=3)["lost"]["guarded"]
    assert (
        offers("trifecta", ["human", "novice", "club"]) == offers("ticgotac", ["human"] * 2) == {}
    )


def test_home_is_plain_at_first_and_then_has_a_step_and_a_record(server):
    browser = Browser(server)
    assert steps(server, browser) == []
    browser.post("/api/browser/progress/tricala/lesson", {"at": "1.2", "done": ["1.1"]})
    browser.create("ticgotac", ["human", "club"]).post("resignation", 0)
    assert sorted(steps(server, browser)) == ["/learn/tricala", "/puzzles/ticgotac"]
    record = '<th scope="row">Club bot</th><td>0</td><td>0</td><td>1</td>'
    assert record in server.get("/", **browser.headers).text
    won = {"game": "ticgotac", "options": {"size": 3}, "seats": ["human", "casual"]}
    browser.post("/api/matches", won | {"moves": ["pa1", "pa3", "pb1", "pb3", "pc1"]})
    assert "/new/ticgotac?level=club" in steps(server, browser)


def test_ones_own_blunders_are_puzzles_until_solved_or_their_match_is_deleted(server):
    browser, stranger = Browser(server), Browser(server)
    (match,) = server.imported(THROWN, browser.cookie)
    browser.keys(match)
    for reader in (browser, stranger):
        verdicts, batch = [], {"standings": None}
        while not batch["standings"]:
            address = f"{match.path}/review/verdicts?skip={len(verdicts)}"
            verdicts += (batch := server.get(address, **reader.headers).json)["verdicts"]
    own = [f"{match.id}-{v['ply']}" for v in verdicts if (v["seat"], v["grade"]) == (0, "blunder")]
    page = server.get("/blunders/ticgotac", **browser.headers).text
    assert re.findall(r'data-names="([^"]+)"', page) == own and f"{match.id}-4" in own
    assert (steps(server, browser), steps(server, stranger)) == (["/blunders/ticgotac"], [])
    address = f"/api/exercises/ticgotac/blunders/{match.id}-4"
    judged = [server.post(address, {"moves": [move]}).json["status"] for move in ("bc2", "pc1")]
    assert judged == ["wrong", "right"]
    browser.post("/api/browser/progress/ticgotac/blunders", {"done": own})
    assert steps(server, browser) != ["/blunders/ticgotac"]
    server.ask("DELETE", match.path, key=match.owner)
    assert server.get("/blunders/ticgotac", **browser.headers).status == 303


def test_an_unfinished_match_is_no_puzzle(server):
    match = server.create("turnstile")
    ply = match.step(max)["ply"] - 1
    assert server.get(f"/api/exercises/turnstile/blunders/{match.id}-{ply}").status == 404


def test_looking_back_shows_the_pieces_that_the_same_screen_was_sent_then(server):
    def pieces(frame):
        return [frame["pieces"][number] for number in frame["scenes"][0]["pieces"]]

    match, rng, seen = server.create("turnstile"), random.Random(1), {}
    for _move in range(14):
        ply = match.step(lambda legal: rng.choice([m for m in legal if m != "fold"]))["ply"]
        seen |= {(ply, s): pieces(match.frame(*{s} - {None})) for s in (0, 1, None)}
    match.post("resignation", 0)
    for (ply, seat), then in seen.items():
        assert pieces(match.post("past", seat, ply=ply, since=ply - 1).json) == then
    owners = server.post(f"{match.path}/past", {"ply": ply, "since": ply}, match.owner)
    assert pieces(owners.json) == seen[ply, None] != seen[ply, 0]
    assert match.post("past", 0, ply=ply + 1, since=0).refusal == (409, "stale")


@pytest.mark.parametrize("name", tablier.names())
def test_every_rule_that_the_coach_explains_has_a_place_in_the_rules(name):
    game, outlines = tablier.load(name), []
    assert rule_places(game).keys() == game.tutor().rules.keys()
    for code in ("en", "fr"):
        with speaking(code):
            outlines.append(re.findall(r"(?m)^#{1,3} ", game.page("rules")))
    assert outlines[0] == outlines[1]


@pytest.mark.parametrize("start", [b"\xff\xd8\xff\xe0", b"\x89PNG\r\n", b"\0\0\0\x18ftyp"])
def test_a_picture_is_not_taken_for_a_record(server, start):
    assert "This is a picture" in server.post("/api/imports", start + b"{ab").json["message"]


def test_french_cards_read_v_d_and_r(server):
    asked = {"game": "turnstile", "moves": ["deal:jh", "deal:qs"], "all_seeing": True}
    frame = server.post("/api/study/frame", asked | {"every_seat": True}, Cookie="language=fr").json
    assert {"V♠", "D♥", "R♥", "A♥", "10♥"} <= {name for _token, name in frame["chance"]["outcomes"]}
    assert not re.search("[JQK][♠♥♦♣]|>[JQK]<", json.dumps(frame, ensure_ascii=False))
    assert tablier.load("turnstile").normalise("cover D♦ on R♠") == "cover:qd:ks"
