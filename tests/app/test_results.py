"""A result, once reached, stays: through records, edited rules, deletions and rematches."""

import json
import random

import pytest

import tablier
from tablier import records

from support.processes import run
from support.serving import Browser, serving

PILE = """
import tablier

class Pile(tablier.Rules):
    "Take one or two."
    def start(self):
        self.left = 3
    def moves(self):
        return [str(n) for n in (1, 2) if n <= self.left]
    def play(self, move):
        self.left -= int(move)
        if not self.left:
            self.finish(self.player)
        else:
            self.player = 1 - self.player
"""
MISERE = PILE.replace("finish(self.player)", "finish(1 - self.player)")
UNSTAMP = "UPDATE matches SET setup = json_remove(setup, '$.digest', '$.rules_version')"


@pytest.mark.parametrize(
    ("text", "winners", "reason"),
    [
        ('[Result "1-0"] pa1 pd4 pa2', [0], "declared"),
        ("pa1 pd4 pa2 0-1", [1], "declared"),
        ('[Result "½-½"] pa1', [], "declared"),
        ('[Result "1-0"][Termination "time forfeit"] pa1', [0], "declared"),
        ('[Result "0-1"][Termination "Resignation"] pa1', [1], "resignation"),
        ('[Result "1/2-1/2"][Termination "agreement"] pa1', [], "agreement"),
    ],
)
def test_the_library_and_the_app_read_a_declared_result_alike(server, text, winners, reason):
    text = f'[Game "ticgotac"]{text}'
    (match,) = server.imported(text)
    seen, written = match.look(), match.record()
    assert (seen["winners"], seen["reason"], seen["player"]) == (winners, reason, -2)
    for each in (text, written):
        ending = records.read(each)[0].ending()
        assert ([*ending.winners], ending.reason) == (winners, reason)
    assert match.post("moves", 1, ply=seen["ply"], move="pc2").refusal == (422, "game-over")


@pytest.mark.parametrize("stamped", [True, False])
def test_under_edited_rules_a_match_keeps_its_result_and_is_exported_as_played(tmp_path, stamped):
    (path := tmp_path / "pile.py").write_text(PILE)
    with serving(tmp_path, options=["--game", str(path)]) as server:
        browser = Browser(server)
        match = browser.create("pile", ["human", "human"], ["Ann", "Bob"])
        winner = ["Ann", "Bob"][(winners := match.finish(random.Random(0))["winners"])[0]]
        played = match.record()
        if not stamped:  # as release 1 stored it
            server.query(UNSTAMP)
            played = played.replace('[RulesVersion "1"]\n', "")
            played = played.replace(tablier.load(path).digest, "unknown")
        path.write_text(MISERE)
        server.stop()
        server.start()
        assert server.get(match.path).refusal == (409, "other-rules")
        page = server.get(f"/match/{match.id}").text
        assert "not judged again" in page and f"{match.path}/record" in page
        assert f"Won by {winner}" in server.get("/matches", **browser.headers).text
        assert match.record() == played
        assert "contradicts the moves" in server.post("/api/imports", played.encode()).text
        done = run("export", tmp_path / "all", path, "--data-dir", server.folder)
        assert not done.returncode and match.id in str(done.stderr)
        assert "under other rules" in str(done.stderr)
        assert (tmp_path / "all").read_text() == played
        path.write_text(f"# Comments and words change no rule.\n{PILE.replace('one or', '1 or')}")
        server.stop()
        server.start()
        assert match.look()["winners"] == winners


def test_a_match_under_another_version_of_the_rules_is_not_judged(own_server):
    match = own_server.create("ticgotac")
    match.step()
    own_server.kill()
    own_server.query("UPDATE matches SET setup = json_set(setup, '$.rules_version', 7)")
    own_server.start()
    assert "version 7 of the rules" in own_server.get(match.path).json["message"]
    assert '[RulesVersion "7"]' in match.record()


def series_of_three(server):
    """Ann wins the first two, and the third is live."""
    first = server.create("ticgotac", names=["Ann", "Bob"])
    first.post("resignation", 1)
    second = first.rematch()
    second.post("resignation", 0)
    return first, second, second.rematch()


def test_deleting_a_match_does_not_change_its_series_score(server):
    first, second, third = series_of_three(server)
    for match in (second, first):
        assert server.ask("DELETE", match.path, key=match.owner).status == 204
        assert third.frame()["series"] == ["2", "0"]


def test_a_series_goes_on_in_its_order_after_its_latest_matches_are_deleted(server):
    first, second, third = series_of_three(server)
    for match in (third, second):
        server.ask("DELETE", match.path, key=match.owner)
    frame = first.rematch().frame()
    assert [seat["name"] for seat in frame["match"]["seats"]] == ["Ann", "Bob"]
    assert frame["series"] == ["2", "0"]


def test_rematch_on_an_early_match_leads_to_the_one_live_match(server):
    first, second, third = series_of_three(server)
    assert first.rematch().id == third.id
    server.ask("DELETE", second.path, key=second.owner)
    assert first.rematch().id == third.id
    third.post("resignation", 0)
    fourth = first.rematch()
    assert fourth.id == third.rematch().id != third.id and fourth.look()["winners"] is None


def test_no_move_is_taken_back_in_a_finished_match_even_against_a_bot(server):
    text = '[Game "ticgotac"][Options "size=3"][Seat1 "novice"] pa1 bb2 pb1 bc3 pc1'
    (match,) = server.imported(text)
    assert match.post("takeback", 0, ply=5).refusal == (409, "game-over")


def test_the_analysis_board_keeps_every_line_in_whatever_order_tabs_save_them(own_server):
    browser, lines = Browser(own_server), ["o52 65 1-6.1-7 21", "o52 65 1-6.1-7 43", "o31", "o52"]
    made = browser.post("/api/study/boards", {"game": "trictrac", "moves": ["o52"]}).json
    path = f"/api/study/boards/{made['id']}"
    for line in [*lines, f"{lines[1]} 1-4.1-5"]:
        asked = {"game": "trictrac", "moves": line.split()}
        assert own_server.post(path, asked).status == 403
        assert browser.post(path, asked, made["owner"]).status == 200
    assert browser.post(path, asked | {"moves": ["pa1"]}, made["owner"]).status == 422
    own_server.kill()
    own_server.start()
    kept = [" ".join(line) for line in own_server.get(path).json["lines"]]
    assert kept == [f"{lines[1]} 1-4.1-5", lines[0], "o31"]
    text = own_server.get(f"/api/matches/{made['id']}/record").text
    assert [" ".join(record.moves) for record in records.read(text)] == kept
    assert len(json.loads(run("replay", "-", "--json", typed=text.encode()).stdout)) == 3
    assert browser.listed() == [made["id"]]
    assert browser.post(f"/api/matches/{made['id']}/rematch", key=made["owner"]).status == 409


def test_a_finished_game_on_the_analysis_board_stays_the_game(server):
    browser, won = Browser(server), ["pa1", "bb2", "pb1", "bc3", "pc1"]
    asked = {"game": "ticgotac", "options": {"size": "3"}, "moves": won}
    made = browser.post("/api/study/boards", asked).json
    longer = [*won[:4], "pa3", "bc1"]
    saved = browser.post(
        f"/api/study/boards/{made['id']}", asked | {"moves": longer}, made["owner"]
    )
    assert saved.json["lines"] == [won, longer]
