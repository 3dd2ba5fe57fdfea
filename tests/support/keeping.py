"""Writes what a release stores, for all later ones to open: `python -m support.keeping FOLDER`.

Run it in tests/, once for each new version of the database or of records. What it wrote for a
release is never written again.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import tablier

from support.processes import run
from support.serving import SHORT, serving

KEPT = ("ply", "player", "position", "moves", "legal", "winners", "reason", "vacant", "proposal")
TRAINING = ["ticgotac", "-o", "size=3", "--games", 20, "--hidden", 32, "--seed", 1, "--jobs", 1]
IMPORT = (
    '[Game "ticgotac"][Position "P../.../... l 3,4 4,4"][Options "size=3"][Event "Été"] pb2 {Hm}'
)


def facts(match):
    """Return what each seat, and a spectator, is shown."""
    seats = [None, *(seat for seat, key in enumerate(match.keys) if key)]
    seen = [match.look(seat) for seat in seats]
    return {
        "names": [seat["name"] for seat in seen[-1]["seats"]],
        "views": [{key: each[key] for key in KEPT} for each in seen],
    }


def matches_of_every_kind(server, cookie):
    rng = random.Random(1)
    for name, options in SHORT.items():
        finished, begun = (server.create(name, cookie=cookie, **each) for each in (options, {}))
        finished.finish(rng)
        for _move in range(5):
            begun.step(rng.choice)
        yield from (finished, begun)
    invited = server.create("trifecta", ["human", "friend", "friend"], ["Zoé"], cookie)
    invited.join(1, "Ada")
    invited.step()
    invited.post("takeback", 0, ply=1)
    invited.post("coach/consent", 1, agreed=True)
    stood_in = server.create("ticgotac", ["human", "friend"], cookie=cookie)
    stood_in.post("stand-in", 0, seat=1, level="novice")
    reopened = server.create("ticgotac", ["human", "friend"], ["Ann"], cookie)
    reopened.join(1, "Bob")
    reopened.step()
    reopened.post("stand-in", 0, seat=1, level="novice")
    reopened.until(lambda seen: seen["ply"] == 2)
    reopened.invite_again(0, 1)
    reopened.keys[1] = None
    drawn, resigned = (server.create("tricala", cookie=cookie) for _each in range(2))
    for seat in range(2):
        drawn.post("draw", seat)
    resigned.post("resignation", 1)
    rematch = resigned.post("rematch", 0).json["id"]
    yield type(resigned)(server, rematch, resigned.keys[::-1], resigned.owner)
    yield server.create("ticgotac", ["human", "club"], cookie=cookie)
    declared = server.imported('[Game "tricala"][Result "0-1"] c2', cookie)
    yield from (reopened, *declared, invited, stood_in, drawn, resigned)
    yield from server.imported(IMPORT, cookie)


def other_things(server, cookie):
    """Store what is no match. Return some requests, each with the answer that it gets."""
    line = {"game": "trictrac", "moves": ["o52", "65"]}
    board = server.post("/api/study/boards", line, Cookie=cookie).json
    server.post(f"/api/study/boards/{board['id']}", line | {"moves": ["o31"]}, board["owner"])
    server.post("/api/browser/progress/trictrac/drill", {"best": 5}, Cookie=cookie)
    asked = [
        ("GET", f"/api/study/boards/{board['id']}"),
        ("POST", "/api/browser/progress/trictrac/drill"),
    ]
    return [[*each, server.ask(*each, Cookie=cookie).json] for each in asked]


def broken_series(server):
    """Return the live match of a series whose first has been deleted, and that one's id."""
    first = server.create("ticgotac")
    first.post("resignation", 0)
    second = first.rematch()
    server.ask("DELETE", first.path, key=first.owner)
    return {
        "match": [second.id, second.keys, second.owner],
        "score": second.frame()["series"],
        "deleted": first.id,
    }


def trained_chances(folder):
    bot = tablier.bot(f"master:nodes=1,weights={folder / 'trained.network'}", seed=1)
    return bot.chances(tablier.load("ticgotac", size=3).start())


def keep(folder):
    folder.mkdir(parents=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch), options=["--abandoned-after", "0"]) as server,
    ):
        cookie = server.cookie()
        matches = [*matches_of_every_kind(server, cookie)]
        run("export", folder / "matches.tablier", "--data-dir", server.folder).check_returncode()
        others = {"answers": other_things(server, cookie), "series": [broken_series(server)]}
        run("backup", folder / "matches.sqlite3", "--data-dir", server.folder).check_returncode()
        kept = [
            {"match": [match.id, match.keys, match.owner, match.invitation], **facts(match)}
            for match in matches
        ]
        for match, entry in zip(matches, kept, strict=True):  # with the dice that are to come
            rolls = match.look()["player"] >= 0 and match.look()["game"] == "trictrac"
            entry["next"] = [match.step()["moves"] for _move in range(2)] if rolls else []
    records = json.loads(run("replay", folder / "matches.tablier", "--json").stdout)
    expected = {"cookie": cookie, "matches": kept, "records": records, **others}
    run("train", *TRAINING, "--rounds", 1, "--out", folder / "trained.network").check_returncode()
    expected["chances"] = trained_chances(folder)
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    keep(Path(sys.argv[1]))
