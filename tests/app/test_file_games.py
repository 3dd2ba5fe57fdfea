"""The app with games from files, which only its command line may name."""

import random
import re

import pytest

from support.designing import EXAMPLES, stones
from support.serving import Server, serving


def offering(*paths):
    return [word for path in paths for word in ("--game", str(path))]


def test_a_file_is_played_drawn_and_kept_and_no_request_loads_another(tmp_path):
    trap = tmp_path / "trap.py"
    trap.write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    with serving(tmp_path, options=offering(EXAMPLES / "sealed_bids.py")) as server:
        match = server.create("sealed_bids", ["human", "human"])
        assert match.look(0)["position"].count("?") == 4
        assert len(match.frame(0)["scenes"]) == 1
        match.finish(random.Random(1))
        for path in ("/", "/new/sealed_bids", "/rules/sealed_bids", "/analysis/sealed_bids"):
            assert server.get(path).status == 200
        assert server.imported(server.get(f"{match.path}/record").text)
        asked = {"game": str(trap), "seats": ["human", "human"]}
        assert server.post("/api/matches", asked).status == 422
        assert server.post("/api/imports", f'[Game "{trap}"]'.encode()).status == 422
    assert not (tmp_path / "sprung").exists()
    with serving(tmp_path) as server:  # without the file
        assert server.get(match.path).refusal == (409, "damaged-match")
        assert server.get("/matches").status == 200


@pytest.mark.parametrize("method", ["play(self, move): self.take(move);", "diagram(self):"])
def test_a_fault_is_told_to_the_host_alone(method, tmp_path):
    ending = "" if "play" in method else "; return ''"
    path = stones(tmp_path, f"def {method} 1 / (self.left - 5){ending}")
    server = Server(tmp_path, options=offering(path))
    server.start()
    try:
        match = server.create("stones", ["human", "human"])
        answer = match.post("moves", 0, ply=0, move="2")
        told = match.frame(0) if answer.status == 200 else answer.json
    finally:
        server.kill()
    assert (told["code"], "stones" in told["message"]) == ("faulty-game", False)
    assert "stones.py, line 14: ZeroDivisionError" in server.complaints()
    assert "Traceback" not in server.complaints()


def test_a_variants_rules_show_diagrams_with_moves_that_it_forbids(tmp_path):
    with serving(tmp_path, options=[f"--game={EXAMPLES / 'ticgotac_edge_start.py'}"]) as server:
        page = server.get("/rules/ticgotac_edge_start")
        pictures = re.findall(r'src="(/pictures/[^"]+)"', page.text)
        assert page.status == 200 and len(pictures) > 2
        assert {server.get(path).status for path in pictures} == {200}
