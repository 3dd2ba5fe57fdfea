"""The coach's routes: who may ask, and what a board with no match behind it accepts."""

import pytest

import tablier

THROWN = '[Game "ticgotac"]\n[Options "size=3"]\n\npa1 pa3 pb1 pb3 bc2 pc3'


def test_between_people_the_coach_is_off_until_all_agree_and_while_they_do(own_server):
    match = own_server.create("ticgotac", size=3)

    def helps():
        statuses = {match.post(f"coach/{deed}", 0, ply=0).status for deed in ("hint", "threats")}
        assert statuses == ({200} if match.frame(0)["coach"]["tips"] else {403})
        return statuses == {200}

    assert match.post("coach/consent", None, agreed=True).status == 403
    match.post("coach/consent", 0, agreed=True)
    assert not helps()
    match.post("coach/consent", 1, agreed=True)
    own_server.kill()
    own_server.start()
    assert helps()
    assert match.post("coach/hint", 1, ply=0).refusal == (403, "not-your-turn")
    assert match.post("coach/hint", 0, ply=1).refusal == (409, "stale-ply")
    match.post("coach/consent", 1, agreed=False)
    assert not helps()


def test_checking_a_move_does_not_play_it(server):
    (match,) = server.imported(THROWN.replace(" bc2 pc3", "").replace("\n\n", '[Seat1 "club"]'))
    assert match.post("coach/check", 0, ply=4, moves=["block c2"]).json["grade"] == "blunder"
    assert match.post("coach/check", 0, ply=4, moves=["pa1"]).refusal == (422, "occupied")
    assert match.look()["ply"] == 4


def test_a_match_in_play_cannot_be_reviewed_but_an_import_can_by_its_owner(server):
    match = server.create("turnstile")
    (imported,) = server.imported('[Game "turnstile"]')
    for part in ("", "/verdicts", "/record"):
        assert server.get(f"{match.path}/review{part}", match.owner).refusal == (409, "not-over")
        assert server.get(f"{imported.path}/review{part}").refusal == (409, "not-over")
        assert server.get(f"{imported.path}/review{part}", imported.owner).status == 200
    # The cards that the server has dealt since are no part of it.
    assert imported.look()["ply"] > 0
    assert server.get(f"{imported.path}/review", imported.owner).json["line"]["moves"] == []


def test_a_review_that_the_server_has_forgotten_midway_still_ends(own_server):
    (match,) = own_server.imported(THROWN)
    answers = (own_server.get(f"{match.path}/review/verdicts?skip=6").json for _ask in range(7))
    assert next(each for each in answers if each["standings"])["verdicts"] == []


def test_one_review_is_told_in_each_readers_language(server):
    (match,) = server.imported(THROWN)
    said = []
    for language in ("en", "fr"):
        answer = server.get(f"{match.path}/review/verdicts?skip=4", **{"Accept-Language": language})
        said.append(answer.json["verdicts"][0]["fault"]["text"])
    assert said == ["Light then completes a line at c3.", "Clair achève ensuite une ligne en c3."]


@pytest.mark.parametrize("name", tablier.names())
def test_a_pasted_position_is_read_like_a_clean_one(server, name):
    clean = server.post("/api/study/frame", {"game": name, "roll": True, "all_seeing": True}).json
    position = clean["match"]["position"]
    pasted = (
        "\ufeff “" + position.replace(" ", "\N{NO-BREAK SPACE}", 1).replace(" ", "\r\n") + "”\n"
    )
    asked = {"game": name, "position": pasted, "all_seeing": True}
    assert server.post("/api/study/frame", asked).json["match"]["position"] == position


@pytest.mark.parametrize(
    ("route", "more", "refusal"),
    [
        ("study/frame", {"position": "x"}, (422, "bad-input")),
        ("study/frame", {"moves": ["pa1", "pa1"]}, (422, "occupied")),
        ("study/frame", {"seat": 2}, (422, "bad-input")),
        ("study/frame", {"moves": ["pa1"] * 10_001}, (400, "bad-request")),
        ("study/hint", {"game": "trictrac"}, (409, "no-choice")),
        ("study/verdict", {"tried": ["pc3"]}, (422, "centre-first")),
        ("exercises/ticgotac/lesson/99.1", {"moves": ["pa1"]}, (404, "not-found")),
        ("exercises/ticgotac/lesson/1.1", {"moves": ["zz"]}, (422, "unknown-move")),
        ("exercises/ticgotac/drill/1", {"moves": ["pa1"]}, (404, "not-found")),
        ("matches", {"seats": ["human"] * 2, "moves": ["pc3"]}, (422, "centre-first")),
    ],
)
def test_a_bad_line_is_refused(server, route, more, refusal):
    assert server.post(f"/api/{route}", {"game": "ticgotac"} | more).refusal == refusal


def test_a_match_can_start_from_any_line(server):
    position = "P../.../... l 3,4 4,4"
    asked = {"game": "ticgotac", "options": {"size": 3}, "position": position, "moves": ["pb2"]}
    made = server.post("/api/matches", asked | {"seats": ["human", "club"]}).json
    shown = server.get(f"/api/matches/{made['id']}").json
    assert (shown["position"], shown["moves"]) == ("P../.p./... d 3,4 3,4", ["pb2"])


def test_the_frame_that_ends_a_match_has_only_the_tips_of_its_ending(server):
    position = "./.,./.,.,./r,.,.,./.,s,.,.,./.,.,.,.,s,. r 7,8 0 -"
    (match,) = server.imported(f'[Game "tricala"][Position "{position}"][Seat1 "club"] d1-e2')
    assert set(match.frame(0, since=0)["coach"]["tips"]) == {"goals-first", "capture"}


def test_a_seat_whose_choices_did_not_matter_has_no_accuracy(server):
    (match,) = server.imported(THROWN)
    answers = (server.get(f"{match.path}/review/verdicts?skip=6").json for _ask in range(99))
    assert next(each for each in answers if each["standings"])["standings"][1]["accuracy"] is None
