"""What each release stored opens whole. `support/keeping.py` wrote the folders in releases/."""

import json
import shutil
from pathlib import Path

import pytest

import tablier
from tablier import records

from support.keeping import TRAINING, facts, trained_chances
from support.processes import run
from support.serving import Match, serving

RELEASES = Path(__file__).parents[1] / "releases"


@pytest.fixture(params=sorted(each.name for each in RELEASES.iterdir()))
def release(request):
    folder = RELEASES / request.param
    return folder, json.loads((folder / "expected.json").read_text())


def test_its_database_opens_with_every_match_key_and_roll_to_come(release, tmp_path):
    folder, expected = release
    (tmp_path / "data").mkdir()
    shutil.copyfile(folder / "matches.sqlite3", tmp_path / "data" / "matches.sqlite3")
    with serving(tmp_path) as server:
        listed = server.get("/matches", Cookie=expected["cookie"]).text
        for kept in expected["matches"]:
            match = Match(server, *kept["match"])
            assert facts(match) == {"names": kept["names"], "views": kept["views"]}
            assert f"/match/{match.id}" in listed
            assert server.post(f"{match.path}/keys", Cookie=expected["cookie"]).json["owner"]
            assert [match.step()["moves"] for _move in kept["next"]] == kept["next"]
            for seat in match.look()["vacant"]:
                assert match.join(seat).status == 201
        for method, path, answer in expected.get("answers", ()):
            if "start" in answer:  # an option that is newer than the release has its default
                start = answer["start"]
                start["options"] = tablier.load(start["game"]).options | start["options"]
            assert server.ask(method, path, Cookie=expected["cookie"]).json == answer
        for kept in expected.get("series", ()):
            match = Match(server, *kept["match"])
            assert match.frame()["series"] == kept["score"]
            assert server.get(f"/match/{kept['deleted']}").headers["Location"].endswith(match.id)


def test_its_records_replay_and_keep_their_tags_and_comments(release):
    folder, expected = release
    path = folder / "matches.tablier"
    replayed = json.loads(run("replay", path, "--json").stdout)
    assert len(replayed) == len(expected["matches"])
    # Release 1's `replay` missed resignations and agreed draws, which its app had stored.
    stored = {
        kept["views"][0]["reason"]: kept["views"][0]["winners"] for kept in expected["matches"]
    }
    for old, new in zip(expected["records"], replayed, strict=True):
        conceded = new["reason"] in ("resignation", "agreement")
        ending = {"reason": new["reason"], "winners": stored[new["reason"]]} if conceded else {}
        assert (old | ending).items() <= new.items()
    assert {"resignation", "agreement"} <= {each["reason"] for each in replayed}
    last = records.read(path.read_bytes())[-1]
    assert (last.tags["Event"], last.comments) == ("Été", ((1, "Hm"),))


def test_its_trained_weights_play_as_they_did_and_go_on_training(release, tmp_path):
    folder, expected = release
    assert trained_chances(folder) == pytest.approx(expected["chances"], abs=0.002)
    shutil.copyfile(folder / "trained.network.checkpoint", tmp_path / "kept.checkpoint")
    done = run("train", *TRAINING, "--rounds", 2, "--out", tmp_path / "kept", "--json")
    assert b"Going on" in done.stderr and len(json.loads(done.stdout)["rounds"]) == 2
