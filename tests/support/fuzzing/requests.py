"""Targets that are requests to every route of a server of the test's own, on loopback."""

import base64
import json
import re
import zlib
from contextlib import suppress
from urllib.parse import quote

from starlette.routing import Route
from websockets.exceptions import ConnectionClosed

from tablier.app import application
from tablier.app.views.packing import draft_name
from tablier.core.options import write_pairs
from tablier.server import sharing

from support.fuzzing import mutating, texts
from support.processes import PATIENCE
from support.serving import Browser, Match

STEPS = 12
HEADERS = {
    "Accept-Encoding": "gzip;q=0, identity",
    "Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5",
    "Cookie": f"tablier={'a' * 43}; language=fr",
    "If-None-Match": '"1a2b"',
    "Referer": "/rules/tricala?a=1",
}
ASKED = [
    (method, route.path_format)
    for route in [*application.ROUTES, *sharing.ROUTES]
    if isinstance(route, Route)
    for method in sorted(route.methods - {"HEAD"})
    if (method, route.path) != ("POST", "/api/phones")  # which would open another socket
]
ASKING = {"type": "choices"}
THINKS = re.compile("hint|threats|check|verdict|review/record")


def _some_line(rng):
    line = texts.some_line(rng)
    first = rng.choice([0, rng.randrange(len(line.moves))])
    start, moves = line.states[first], line.moves[first:][: rng.randrange(4)]
    facts = {"game": start.game.name, "options": start.game.options, "position": start.position}
    return facts | {"moves": list(moves)}, line.states[first + len(moves)]


def _some_match(server, rng):
    line, end = _some_line(rng)
    rival = rng.choice(["human", "random", "human" if end.game.hidden else "friend"])
    answer = server.post(
        "/api/matches", line | {"seats": ["human", rival, rival][: end.game.seats]}
    )
    assert answer.status == 201, answer.text
    return Match(server, **answer.json), end.game


def _sound_body(path, match, rng):
    """Return the fields of all the routes like this one, of which it reads its own."""
    if "{id}" in path:
        seen = match.look(0)
        move = {"ply": seen["ply"], "moves": [rng.choice(seen["legal"] or ["pass"])]}
        deed = {"seat": 1, "kind": "draw", "agreed": True, "anyones": True, "level": "novice"}
        joining = {"seat": 1, "invitation": match.invitation or "", "name": "North"}
        return (
            joining if "join" in path else move if re.search("moves|check", path) else move | deed
        )
    line, end = _some_line(rng)
    painter, legal = end.game.painter(), end.legal_moves() or ["pass"]
    if path == "/api/matches":
        settings = {each.name: each.default for each in painter.match_settings}
        seats = ["human", "novice:nodes=9", "human"][: end.game.seats]
        return line | {"seats": seats, "names": ["North"], "settings": settings}
    if re.search("frame|attempt", path):
        return line | _screen(end.game, rng) | _touch(legal, rng) | {"seat": 1, "kept": 1}
    return line | {"tried": [rng.choice(legal)]}


def _screen(game, rng):
    flags = "tall", "shared", "every_seat", "all_seeing", "acts", "roll", "board_first", "stories"
    settings = {each.name: str(each.default) for each in game.painter().screen_settings}
    return {"since": 0, "settings": settings} | {each: rng.random() < 0.5 for each in flags}


def _touch(legal, rng):
    return {"draft": draft_name(None), "spot": rng.choice(re.findall(r"\w\w?", rng.choice(legal)))}


def _changed(text, rng):
    return mutating.text(text, text, rng)[:8000].encode("utf-8", "surrogatepass")


def _some_link(rng):
    """Return a sound link to a record that may be changed, or a changed link."""
    text = texts.record_text(rng) if rng.random() < 0.6 else texts.written_record(rng)
    data = text if isinstance(text, bytes) else text.encode("utf-8", "surrogatepass")
    data = data.replace(b"[Game", rng.choice([b"[Game", b'[Analysis "1"]\n[Game']))
    made = "http://a/shared#1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()
    return rng.choice([made, made, made, mutating.text(made, made, rng)])


def link(server, case):
    """Whatever a link stores can be opened, drawn, shared again and exported."""
    browser = Browser(server)
    for _step in range(STEPS):
        case.note(text := _some_link(case.rng))
        _judge(server, case, answer := browser.post("/api/shared", {"link": text}))
        if answer.status == 200:
            match = Match(server, answer.json["id"], [], None)
            assert server.get(answer.json["path"]).status == 200
            assert match.frame()["type"] == "frame"
            if (again := server.get(f"{match.path}/share")).status != 413:
                assert browser.post("/api/shared", {"link": again.json["fragment"]}).status == 200
    assert server.get("/api/browser/export", **browser.headers).json["left_out"] == {}


def request(server, case):
    rng, (match, game) = case.rng, _some_match(server, case.rng)
    for _step in range(STEPS):
        method, template = rng.choices(ASKED, [0.2 if THINKS.search(p) else 1 for _, p in ASKED])[0]
        kind, name = rng.choice([("lesson", "1.1"), ("drill", "7"), ("puzzles", "1")])
        parts = {"id": match.id, "game": game.name, "kind": kind, "page": "rules", "code": "fr"}
        parts |= {"name": name if "{kind}" in template else "base.css", "seat": "1", "part": "1"}
        query = rng.choice(["", write_pairs(game.options).replace(" ", "&"), "skip=1&next=/"])
        headers = dict(rng.sample(sorted(HEADERS.items()), 2))
        headers["Authorization"] = f"Bearer {rng.choice([match.keys[0]] * 5 + [match.owner])}"
        body = json.dumps(_sound_body(template, match, rng)).encode() if method == "POST" else None

        where, blanks = rng.random(), re.findall(r"{(\w+)}", template)
        if template == "/api/imports":
            body = texts.record_text(rng)
            body = body if isinstance(body, bytes) else body.encode("utf-8", "surrogatepass")
        elif template == "/api/shared":
            body = json.dumps({"link": _some_link(rng)}).encode()
        elif body and where < 0.8:
            body = mutating.document(body, rng)
        elif blanks and where < 0.3:
            blank = rng.choice(blanks)
            parts[blank] = quote(_changed(parts.get(blank, "1"), rng)[:3000], safe="")
        elif where < 0.6:
            query = quote(_changed(query, rng)[:3000], safe="=&")
        else:  # within what HTTP allows in a header: the rest never reaches Tablier
            header = rng.choice(list(headers))
            headers[header] = re.sub(rb"[\0-\x1f\x7f]", b"", _changed(headers[header], rng)).strip()
        path = re.sub(r"{(\w+)}", lambda blank, parts=parts: parts.get(blank[1], "1"), template)
        headers.setdefault("Accept-Encoding", "identity")
        case.note(method, path, query, headers, body)
        _judge(server, case, server.ask(method, f"{path}?{query}", body, **headers))
        if method == "DELETE":
            break


def _judge(server, case, answer):
    assert answer.status < 500, server.complaints()[-2000:]
    if answer.status < 400:
        case.accepted()
    elif answer.headers["Content-Encoding"] or "html" in answer.headers["Content-Type"]:
        assert len(answer.body) < 20_000
        case.refused("A page says why.")
    else:
        assert re.fullmatch("[a-z-]+", answer.json["code"])
        case.refused(answer.json["message"])


def message(server, case):
    """A changed message gets the answer to the ping that follows it, or the reason for closing."""
    rng, (match, game) = case.rng, _some_match(server, case.rng)
    look = {"type": "look", "keys": match.keys[:1], "waiting": [], "serial": 1} | _screen(game, rng)
    attempt = {"type": "attempt"} | _touch(match.look(0)["legal"] or ["pass"], rng)
    with match.socket() as socket:
        socket.send(json.dumps(look))
        assert json.loads(socket.recv(PATIENCE))["type"] == "frame"
        for _step in range(STEPS):
            data = mutating.document(json.dumps(rng.choice([look, attempt, ASKING])).encode(), rng)[
                :15_000
            ]
            case.note(game, data)
            with suppress(ConnectionClosed):
                socket.send(data, text=data.isascii() and rng.random() < 0.8)
                socket.send('{"type": "ping"}')
            while (heard := json.loads(socket.recv(PATIENCE)))["type"] not in ("pong", "closed"):
                pass
            if heard["type"] == "closed":
                return case.refused(heard["message"])
            case.accepted()
