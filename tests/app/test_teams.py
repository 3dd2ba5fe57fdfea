"""The app with games of teams, of points and for one."""

import random

import pytest

from support.serving import serving
from support.small_games import TOGETHER, small_game


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teams")
    paths = [
        small_game(folder, name, TOGETHER * (name == "fuse")) for name in ("fuse", "nim", "throws")
    ]
    with serving(folder, options=[f"--game={path}" for path in paths]) as running:
        yield running


def test_a_seat_resigns_for_its_team(server):
    match = server.create("nim", ["human"] * 4)
    assert [seat["team"] for seat in match.look()["seats"]] == ["Team 1", "Team 2"] * 2
    assert server.get("/api/games/nim").json["partners"][0] == "with South"
    match.post("resignation", 2)
    text = server.get(f"{match.path}/record").text
    assert match.look()["winners"] == [1, 3] and '[Result "0-1-0-1"]' in text
    assert match.frame(0)["series"] == ["0", "1", "0", "1"]
    assert server.imported(text)[0].look()["reason"] == "resignation"


def test_partners_lose_together_and_cannot_draw(server):
    match = server.create("fuse", ["human", "human"])
    assert match.post("draw", 0).refusal == (409, "no-draw")
    match.post("resignation", 0)
    frame, text = match.frame(0), server.get(f"{match.path}/record").text
    assert (frame["headline"], frame["result"]["verdict"]) == ("You lose", "The game is given up.")
    assert '[Result "0-0"]' in text and server.imported(text)[0].look()["reason"] == "resignation"


def test_a_solo_game_ends_with_its_points(server):
    match = server.create("throws", ["human"], bonus=-10)
    match.finish(random.Random(1))
    seen = match.look()
    points = int(seen["moves"][-2]) - 10
    assert seen["points"] == [points] and match.frame(0)["headline"] == f"Points: {points}"
    assert f'[Points "{points}"]' in server.get(f"{match.path}/record").text
    for path in ("/new/throws", "/analysis/throws", "/rules/throws", "/matches"):
        assert server.get(path).status == 200
