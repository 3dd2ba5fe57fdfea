"""The app with a researcher's agent, which only its command line may name."""

from support.designing import written
from support.serving import Server, eventually, serving


def test_an_agent_is_offered_and_plays_and_no_request_runs_another(tmp_path):
    text = "GAMES = ['ticgotac']\ndef act(turn): return turn.mask.argmax()"
    agent = written(tmp_path, text, "My <b>.py")
    trap = written(tmp_path, f"open({str(tmp_path / 'sprung')!r}, 'w')", "trap.py")
    with serving(tmp_path, options=["--agent", str(agent)]) as server:
        assert "My &lt;b&gt;.py</option>" in server.get("/new/ticgotac").text
        assert 'value="agent:my_b"' in server.get("/new/ticgotac").text
        assert "agent:" not in server.get("/new/tricala").text
        match = server.create("ticgotac", ["agent:my_b", "human"], size=3)
        eventually(lambda: match.look()["moves"] == ["pa1"])
        assert match.frame(1)["scenes"]
        assert server.get(f"/match/{match.id}").status == 200
        for player in (str(trap), f"{trap}:act", f"agent:{trap}", "agent:trap", str(agent)):
            asked = {"game": "ticgotac", "seats": ["human", player]}
            assert server.post("/api/matches", asked).status == 422
            (imported,) = server.imported(f'[Game "ticgotac"]\n[Seat0 "{player}"]')
            assert imported.look()["ply"] == 0
        asked = {"game": "tricala", "seats": ["human", "agent:my_b"]}
        assert "does not play tricala" in server.post("/api/matches", asked).json["message"]
    assert not (tmp_path / "sprung").exists()
    with serving(tmp_path) as server:  # without the agent
        assert server.get(match.path).json["moves"][0] == "pa1"


def test_a_fault_is_told_to_the_host(tmp_path):
    server = Server(tmp_path, options=["--agent", str(written(tmp_path, "act = lambda t: 1 / 0"))])
    server.start()
    try:
        match = server.create("ticgotac", ["agent:mine", "human"])
        eventually(lambda: "mine.py, line 1: ZeroDivisionError" in server.complaints())
        assert match.look()["ply"] == 0
    finally:
        server.kill()
    assert "Traceback" not in server.complaints()
