"""Twin deals: two matches that differ only in cards which the observer has never seen."""

import json

import pytest

import tablier

from support.playing import random_game
from support.twins import CARDS, twins


def everything_shown(match, seat):
    server, key, ply = match.server, match.key(seat), match.look()["ply"]
    routes = [match.path, f"{match.path}/picture.svg", f"{match.path}/record", f"/match/{match.id}"]
    answers = [server.get(route, key) for route in routes]
    legal = match.look(seat)["legal"]
    answers += [
        match.post("moves", seat, ply=ply, move=token)
        for card in (CARDS if key else CARDS[:1])
        if (token := f"load:{card}") not in legal
    ]
    answers.append(match.post("takeback", seat, ply=ply))
    shown = [f"{answer.status} {answer.headers['ETag']} {answer.text}" for answer in answers]
    for tall in (False, True):
        with match.socket() as socket:
            keys = [key] if key else []
            socket.send(json.dumps({"type": "look", "keys": keys, "tall": tall, "since": 0}))
            shown.append(socket.recv())
    return [text.replace(match.id, "ID") for text in shown]


@pytest.mark.parametrize(("seed", "share"), [(1, 0), (2, 0.3), (4, 0.8)])
@pytest.mark.parametrize("seat", [0, 1])
def test_twin_deals_give_a_seat_and_a_spectator_the_same_bytes(server, seat, seed, share):
    one, other = (
        server.imported(f'[Game "turnstile"]\n[Options "rounds=3"]\n\n{" ".join(moves)}')[0]
        for moves in twins(seat, seed, share)
    )
    for observer in (seat, None):
        assert everything_shown(one, observer) == everything_shown(other, observer)
    assert one.look(1 - seat)["moves"] != other.look(1 - seat)["moves"]


def test_the_owners_key_shows_no_card(server):
    match = server.create("turnstile")
    assert server.get(match.path, match.owner).json == match.look()
    assert server.get(f"{match.path}/record", match.owner).refusal == (409, "not-over")


def test_each_match_is_dealt_afresh(server):
    assert len({server.create("turnstile").look(0)["position"] for _each in range(3)}) == 3


def advice_given(match, seat):
    for each in range(2):
        match.post("coach/consent", each, agreed=True)
    seen = match.look(seat)
    asked = {"ply": seen["ply"], "moves": seen["legal"][:1]}
    answers = [match.post(f"coach/{deed}", seat, **asked) for deed in ("hint", "threats", "check")]
    assert {answer.status for answer in answers} == {200}
    return [answer.text for answer in answers], match.frame(seat, since=0)["coach"]


@pytest.mark.parametrize(("seed", "share"), [(1, 0), (2, 0.3), (3, 0.5), (4, 0.8)])
def test_twin_deals_get_the_same_advice(server, seed, share):
    states, _moves = random_game(tablier.load("turnstile", rounds=3), seed)
    movers = [state.player for state in states if state.player >= 0]
    seat = movers[int(share * len(movers))]
    one, other = (
        server.imported(f'[Game "turnstile"]\n[Options "rounds=3"]\n\n{" ".join(moves)}')[0]
        for moves in twins(seat, seed, share)
    )
    assert advice_given(one, seat) == advice_given(other, seat)


def test_a_refused_request_does_not_tell_whether_its_first_move_would_end_the_game(server):
    game, refusals, ends = tablier.load("turnstile"), set(), set()
    states = random_game(
        game, 1, lambda state, rng: rng.choice([t for t in state.legal_moves() if t != "fold"])
    )[0]
    for state in (states[-2], next(each for each in reversed(states[:-2]) if each.player >= 0)):
        (match,) = server.imported(f'[Game "turnstile"][Position "{state.position}"]')
        for token in set(state.legal_moves()) - {"fold"}:
            refusals.add(match.post("moves", state.player, ply=0, moves=[token, "fold"]).refusal)
            ends.add(state.play(token).player == tablier.OVER)
    assert (ends, refusals) == ({True, False}, {(403, "not-your-turn")})
