"""Foreign pages and bad input get a 4xx with a sentence, and change nothing."""

import json
import random
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

import tablier
from tablier import records

from support.playing import damaged

JUNK = [None, True, -1, 0.5, 2**31 + 1, 10**40, "\ud800", "\0", "9" * 5000, [[]], {"": {}}, "<b>"]
FOREIGN = ["http://foreign.invalid", "null", "http://127.0.0.1", "http://127.0.0.1:1", ""]


def stored(server):
    with closing(sqlite3.connect(server.folder / "matches.sqlite3")) as database:
        return list(database.iterdump())


def is_refused(answer):
    if "html" in answer.headers["Content-Type"]:
        return 400 <= answer.status < 500 and "Nothing to show" in answer.text
    return 400 <= answer.status < 500 and bool(answer.refusal)


@pytest.mark.parametrize("origin", FOREIGN)
def test_a_foreign_origin_is_refused_on_the_socket_too(server, origin):
    match = server.create("ticgotac")
    answer = server.post(f"{match.path}/resignation", key=match.keys[0], Origin=origin)
    assert answer.refusal == (403, "foreign-origin")
    refused = pytest.raises(InvalidStatus, match="403")
    with refused, match.socket(additional_headers={"Origin": origin}):
        pass
    assert match.look()["winners"] is None


@pytest.mark.parametrize("name", ["foreign.invalid", "localhost.invalid", "127.0.0.1.invalid", ""])
def test_a_foreign_host_is_refused_on_the_socket_too(server, name):
    host, match = f"{name}:{server.port}", server.create("ticgotac")
    headers = {"Host": host, "Origin": f"http://{host}"}
    for path in ("/", "/static/css/base.css", match.path):
        assert server.get(path, **headers).refusal == (403, "foreign-host")
    headers |= {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    headers["Sec-WebSocket-Key"] = "A" * 22 + "=="
    assert server.get(f"{match.path}/socket", **headers).status == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "LocalHost", "[::1]"])
def test_our_own_names_are_accepted(server, name):
    host = f"{name}:{server.port}"
    assert server.get("/", Host=host, Origin=f"http://{host}").status == 200


def _bad_bodies(match, rng):
    """Yield a route, a key and a body that is sound but for one value."""
    new = {"game": "ticgotac", "seats": ["human", "human"]}
    move = {"ply": 0, "move": match.look(0)["legal"][0]}
    for junk in JUNK:
        bodies = [new | {"game": junk}, new | {"seats": junk}, new | {"seats": ["human", junk]}]
        bodies += [new | {field: {"size": junk}} for field in ("options", "settings")]
        bodies += [new | {"options": {str(junk): 3}}, new | {"names": ["\ud800", junk]}, junk]
        bodies += [new | {"seats": ["human", f"club:nodes={junk}x"]}]
        yield from (("/api/matches", None, body) for body in bodies)
        bodies = [move | {"ply": junk}, move | {"move": junk}, {"ply": 0, "moves": [junk]}, junk]
        yield from ((f"{match.path}/moves", match.keys[0], body) for body in bodies)
        yield f"{match.path}/takeback", match.keys[0], {"ply": junk}
    yield "/api/matches", None, new | {"seats": ["human", "master:threads=200"]}
    yield "/api/matches", None, new | {"seats": ["human", "master:weights=any.network"]}
    yield f"{match.path}/moves", match.keys[0], move | {"moves": [move["move"]]}
    for _each in range(60):
        whole = json.dumps(move).encode()
        for body in (rng.randbytes(rng.randrange(1, 40)), whole[: rng.randrange(len(whole))]):
            yield f"{match.path}/moves", match.keys[0], body
            yield "/api/imports", None, body
    yield "/api/matches", None, b'{"options": {"size": ' + b"[" * 50_000


def test_bad_bodies_are_refused_and_change_nothing(own_server):
    match = own_server.create("ticgotac")
    before = stored(own_server)
    for path, key, body in _bad_bodies(match, random.Random(0)):
        text = body if isinstance(body, bytes) else json.dumps(body).encode()
        assert is_refused(own_server.post(path, text, key)), (path, text[:200])
    assert stored(own_server) == before


LINE = {"game": "ticgotac", "options": {}, "position": None, "moves": []}
SIGHT = LINE | {"seat": 0, "settings": {}, "since": 0, "kept": 0}
SOUND_BODIES = {
    "/api/matches": LINE | {"seats": ["human", "friend"]},
    "/api/study/frame": SIGHT,
    "/api/study/attempt": SIGHT | {"draft": "", "spot": "a1"},
    "/api/study/verdict": LINE | {"tried": ["pc3"]},
    "/api/exercises/ticgotac/lesson/1.1": {"moves": ["pa1"]},
    "/api/phones": {"open": False},
    "{}/join": {"invitation": "", "seat": 1, "name": ""},
    "{}/stand-in": {"seat": 0, "level": "club"},
    "{}/answer": {"kind": "draw", "agreed": True},
    "{}/coach/check": {"ply": 0, "moves": ["pc3"]},
}


@pytest.mark.parametrize("route", SOUND_BODIES)
def test_no_value_in_any_field_makes_the_server_fail(server, route):
    match = server.create("ticgotac", ["human", "friend"])
    sound = SOUND_BODIES[route] | ({"invitation": match.invitation} if "join" in route else {})
    for field in sound.keys() - {"open"} or [""]:
        for junk in JUNK:
            for value in (junk, [junk], {"warnings": junk}, {str(junk): "on"}):
                answer = server.post(
                    route.format(match.path), sound | {field: value}, match.keys[0]
                )
                assert answer.status < 500, (field, str(value)[:100])


@pytest.mark.parametrize(
    "template",
    [
        "/{}",
        "/static/{}",
        "/match/{}",
        "/new/{}",
        "/rules/{}",
        "/learn/{}",
        "/review/{}",
        "/api/exercises/tricala/{}/1.1",
        "/api/exercises/tricala/puzzles/{}",
        "/rules/tricala/{}",
        "/api/games/{}",
        "/api/games/tricala?{}=1",
        "/api/games/tricala?players={}",
        "/api/matches/{}",
        "/api/matches/{}/record",
        "/api/matches/{}/picture.svg",
        "/pictures/tricala/seat{}.svg",
        "/pictures/tricala/cover.svg?{}=1",
        "/pictures/tricala/print.svg?stones={}",
        "/pictures/tricala/rules/{}.svg",
        "/pictures/tricala/{}/1.json",
    ],
)
def test_bad_addresses_are_refused(server, template):
    for junk in [*JUNK, "request", "self", "name", "../__init__.py", 999]:
        path = template.format(quote(str(junk), safe="", errors="surrogatepass"))
        assert is_refused(server.get(path)), path[:200]


def test_any_place_in_the_list_of_matches_is_a_page(server):
    cookie = server.cookie()
    for junk in [*JUNK, 2**63, 2**63 - 1]:
        path = f"/matches?skip={quote(str(junk), errors='surrogatepass')}"
        assert server.get(path, Cookie=cookie).status == 200, path[:200]


@pytest.mark.parametrize("word", ["dr\x1baw", "9" * 5000], ids=["escape", "long"])
def test_an_unknown_word_cannot_garble_its_refusal(server, word):
    match = server.create("ticgotac")
    for refusal in (match.post("answer", 0, kind=word, agreed=True).json, match.frame(type=word)):
        assert refusal["code"] == "bad-request"
        assert refusal["message"].isprintable() and len(refusal["message"]) < 100


def test_bad_keys_and_methods_are_refused(server):
    match = server.create("ticgotac")
    for header in ("", "Bearer", "Basic a", "Bearer \xff", f"Bearer {match.keys[0]}x"):
        assert server.get(match.path, Authorization=header).refusal == (403, "bad-key")
    assert server.ask("PUT", match.path).refusal == (405, "wrong-method")


@pytest.mark.parametrize("path", ["/api/matches", "/api/imports"])
def test_a_huge_body_is_refused_unread(server, path):
    assert server.post(path, **{"Content-Length": "3000000"}).refusal == (413, "too-large")


@pytest.mark.parametrize("name", tablier.names())
def test_a_damaged_record_is_refused_or_makes_a_match_that_works(server, name):
    match, rng = server.create(name, names=["North"]), random.Random(name)
    match.step()
    match.post("resignation", 0)
    text = server.get(f"{match.path}/record").text + " {A comment}"
    for _each in range(40):
        slipped = damaged(text, rng, rng.choice([None, '\ud800\0\x1b\u2028"\\{}[]']))
        encoding = rng.choice(["utf-8", "utf-16"])
        answer = server.post("/api/imports", slipped.encode(encoding, "surrogatepass"))
        if answer.status == 201:
            path = f"/api/matches/{answer.json[0]['id']}"
            exported = server.get(f"{path}/record")
            assert server.get(path).status == 200
            assert exported.status == 409 or records.read(exported.body)
        else:
            assert is_refused(answer), slipped
