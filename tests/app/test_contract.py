"""The routes that outside programs rely on."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablier
from tablier import records

from support.playing import played
from support.serving import SHORT


def test_the_games_are_listed_with_their_options(server):
    games = {game["name"]: game for game in server.get("/api/games").json}
    assert list(games) == tablier.names()
    assert "holes" in str(games["trictrac"]["options"])


def test_a_new_match_has_a_key_for_each_person_and_none_for_bots(server):
    asked = {"game": "trifecta", "options": {}, "seats": ["human", "novice", "human"]}
    answer = server.post("/api/matches", asked)
    first, bot, third = answer.json["keys"]
    assert (answer.status, bot) == (201, None)
    assert first != third
    assert min(len(first), len(third)) >= 32


@pytest.mark.parametrize("name", SHORT)
def test_a_whole_match_agrees_with_the_library(server, name):
    match = server.create(name, **SHORT[name])
    last = match.finish(random.Random(1))
    (record,) = records.read(server.get(f"{match.path}/record").body)
    state = played(tablier.load(name, **SHORT[name]).start(), " ".join(record.moves))
    assert last["ply"] == len(last["moves"]) == len(record.moves)
    assert (last["player"], last["legal"]) == (tablier.OVER, [])
    assert (tuple(last["winners"]), last["reason"]) == (state.winners, state.reason)
    assert last["position"] == state.view(last["seat"])
    late = match.post("moves", 0, ply=last["ply"], move=record.moves[-1])
    assert late.refusal == (422, "game-over")


def test_only_the_seat_to_move_has_legal_moves(server):
    match = server.create("ticgotac")
    assert match.look(0)["legal"] == tablier.load("ticgotac").start().legal_moves()
    assert match.look(1)["legal"] == match.look()["legal"] == []
    assert (match.look()["winners"], match.look()["reason"]) == (None, None)


def test_a_move_that_is_not_the_callers_gets_403(server):
    match, other = server.create("ticgotac"), server.create("ticgotac")
    before = match.look(0)
    move = {"ply": 0, "move": before["legal"][0]}
    for key in (None, match.keys[1], match.owner, other.keys[0], "nonsense"):
        assert server.post(f"{match.path}/moves", move, key).refusal[0] == 403
    assert match.look(0) == before


def test_a_spectator_can_change_nothing(server):
    match = server.create("ticgotac")
    match.step()
    for deed in ("takeback", "resignation", "rematch"):
        assert match.post(deed, None, ply=1).refusal[0] == 403
    for key in (None, match.keys[0]):
        assert server.ask("DELETE", match.path, key=key).refusal[0] == 403
    assert (match.look()["ply"], match.look()["winners"]) == (1, None)


@pytest.mark.parametrize("ply", [0, 2])
def test_a_stale_ply_gets_409(server, ply):
    match = server.create("ticgotac")
    match.step()
    answer = match.post("moves", 1, ply=ply, move=match.look(1)["legal"][0])
    assert answer.refusal == (409, "stale-ply")


def test_an_illegal_move_gets_422_with_the_games_own_code(server):
    match = server.create("ticgotac")
    (taken,) = match.step()["moves"]
    with pytest.raises(tablier.IllegalMove) as refusal:
        played(tablier.load("ticgotac").start(), f"{taken} {taken}")
    answer = match.post("moves", 1, ply=1, move=taken)
    assert answer.status == 422
    message = f"'{taken}' is refused. {refusal.value.message} Write a move such as pb1."
    assert answer.json == {"code": refusal.value.code, "message": message}


@pytest.mark.parametrize("name", SHORT)
def test_the_same_move_again_changes_nothing_whatever_its_case(server, name):
    match = server.create(name)
    seat = match.look()["player"]
    before = match.look(seat)
    token = before["legal"][-1]
    first = match.post("moves", seat, ply=before["ply"], move=token.upper())
    again = match.post("moves", seat, ply=before["ply"], move=token)
    assert (first.status, again.status) == (200, 200)
    assert again.json == first.json
    assert first.json["moves"][before["ply"]] == token


def test_repeating_a_rivals_hidden_move_does_not_confirm_it(server):
    match = server.create("turnstile")
    seat = match.look()["player"]
    before = match.look(seat)
    match.step()
    answers = {
        match.post("moves", 1 - seat, ply=before["ply"], move=token).body
        for token in before["legal"]
    }
    assert len(answers) == 1


def _two_moves_by_one_seat(match):
    """Play on until a seat has two moves in a row. Return it, the ply and the moves."""
    rng, state = random.Random(0), tablier.load("tricala").start()
    while True:
        token = rng.choice(state.legal_moves())
        after = state.play(token)
        if after.player == state.player:
            return state.player, match.look()["ply"], [token, after.legal_moves()[0]]
        match.step(lambda legal, token=token: token)
        state = after


def test_several_moves_are_played_all_or_none(server):
    match = server.create("tricala")
    seat, ply, moves = _two_moves_by_one_seat(match)
    assert match.post("moves", seat, ply=ply, moves=[moves[0], "nonsense"]).refusal[0] == 422
    assert match.look()["ply"] == ply
    for _again in range(2):
        assert match.post("moves", seat, ply=ply, moves=moves).status == 200
        assert match.look()["moves"][ply:] == moves


def test_several_moves_may_not_run_into_a_rivals_turn(server):
    match, start = server.create("ticgotac"), tablier.load("ticgotac").start()
    first = start.legal_moves()[0]
    moves = [first, start.play(first).legal_moves()[0]]
    assert match.post("moves", 0, ply=0, moves=moves).refusal == (403, "not-your-turn")
    assert match.look()["ply"] == 0


def test_of_different_moves_at_once_for_one_ply_one_is_stored(server):
    match = server.create("ticgotac")
    tokens = match.look(0)["legal"][:8]
    with ThreadPoolExecutor(8) as pool:
        statuses = [*pool.map(lambda t: match.post("moves", 0, ply=0, move=t).status, tokens)]
    assert sorted(statuses) == [200] + [409] * 7
    assert match.look()["moves"] == [tokens[statuses.index(200)]]


def test_play_starts_without_anyone_joining(server):
    match = server.create("trictrac", ["random", "random"], holes=1)
    assert match.until(lambda seen: seen["winners"])["reason"] == "holes"
