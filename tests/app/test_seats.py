"""Nobody is locked out of their seat, and a cookie alone opens none."""

import re

import pytest

from tablier import records

from support.serving import Browser, Match, serving

FRIENDS = ["human", "friend"]
HTML = {"Accept": "text/html"}


def with_friend(server, game="turnstile"):
    host, friend = Browser(server), Browser(server)
    match = host.create(game, FRIENDS, ["Ada"])
    match.keys[1] = friend.join(match, 1, "Bob").json["key"]
    friend.keys(match)
    return match, host, friend


@pytest.mark.parametrize("secret", [{}, {"Tablier-Secret": "a guess"}])
def test_another_server_that_is_sent_the_cookie_gets_no_key(server, secret):
    match, host, friend = with_friend(server)
    alone = host.create("ticgotac", ["human", "novice"])
    for browser, each in ((host, match), (friend, match), (host, alone)):
        stolen = {"Cookie": browser.cookie, **secret}
        server.post("/api/browser", {"voucher": ""}, **stolen)
        held = server.post(f"{each.path}/keys", **stolen).json
        assert (held["keys"], held["owner"]) == ([], None)
        assert len(browser.keys(each)) == 1
    asked = {"invitation": match.invitation, "seat": 1}
    retried = server.post(f"{match.path}/join", asked, Cookie=friend.cookie, **secret)
    assert retried.refusal == (409, "seat-taken")


def test_keys_from_before_there_were_secrets_take_the_first_one_shown(server):
    browser = Browser(server)
    match = server.create("turnstile", cookie=browser.cookie)
    browser.post("/api/browser")
    assert server.post(f"{match.path}/keys", Cookie=browser.cookie).json["keys"] == []
    assert [*browser.keys(match)] == [0, 1]


@pytest.mark.parametrize("change", ["seen = seen - 8 * 24 * 3600", "place = 'another port'"])
def test_a_secret_that_cannot_be_shown_is_replaced_only_where_no_friend_plays(own_server, change):
    match, host, _friend = with_friend(own_server)
    alone = host.create("ticgotac", ["human", "novice"])
    own_server.query(f"UPDATE browsers SET {change}")
    host.secret = "new"
    assert ([*host.keys(alone)], host.keys(match)) == ([0], {})
    assert host.post(f"{match.path}/keys").json["lost"]


def test_at_a_new_port_the_printed_link_takes_the_hosts_seats_along(tmp_path):
    with serving(tmp_path) as server:
        match, host, _friend = with_friend(server)
        server.query("UPDATE browsers SET place = 'another port'")
        server.stop()
        server.start()
        lines = [server.process.stdout.readline().decode() for _line in range(2)]
        host.secret = "new"
        host.post("/api/browser", {"voucher": re.search(r"/#host=(\w+)", lines[1])[1]})
        assert [*host.keys(match)] == [0]


def test_a_seat_that_is_offered_again_changes_hands_and_all_are_told(impatient):
    first, host, friend = with_friend(impatient)
    first.post("resignation", 0)
    match, old_invitation, again = first.rematch(), first.invitation, Browser(impatient)
    old_keys = match.keys[0], friend.keys(match)[0]
    match.invite_again(1, 0)
    for each in (first, match):
        assert {impatient.get(each.path, key).refusal for key in old_keys} == {(403, "bad-key")}
        assert friend.keys(each) == {}
    asked = {"invitation": old_invitation, "seat": 1}
    assert again.post(f"{first.path}/join", asked).refusal == (409, "seat-taken")
    assert match.post("takeback", 1, ply=match.look()["ply"]).refusal == (409, "seat-empty")
    assert again.join(match, 0, "Rob").status == 201
    assert ([*again.keys(first)], [*again.keys(match)], [*host.keys(match)]) == ([1], [0], [1])
    told = "The seat of Bob changed hands, by a new invitation. Rob has it now."
    assert [told] in [entry["lines"] for entry in match.frame()["log"]]
    match.post("resignation", 1)
    assert [text for _ply, text in records.read(match.record())[0].comments] == [told]


def test_a_seat_is_not_offered_again_while_its_player_is_there_or_just_gone(server, impatient):
    match, _host, _friend = with_friend(server)
    match.look(1)
    assert match.post("invite-again", 0, seat=1).refusal == (409, "not-absent")
    match, _host, _friend = with_friend(impatient)
    with match.watched(1) as heard:
        heard()
        for seat in (0, 1, 9, -1):
            assert match.post("invite-again", 0, seat=seat).refusal == (409, "not-absent")
        for key in (None, match.owner):
            assert impatient.post(f"{match.path}/invite-again", {"seat": 0}, key).status == 403


def test_a_page_left_open_in_an_earlier_match_loses_the_seat_too(impatient):
    first, _host, _friend = with_friend(impatient)
    first.post("resignation", 0)
    with first.watched(1) as heard:
        heard()
        first.rematch().invite_again(1, 0)
        assert heard()["code"] == "bad-key"


def test_a_seats_link_follows_its_rematches_even_past_a_deleted_match(server):
    first, _host, friend = with_friend(server, "ticgotac")
    link, elsewhere, later = friend.keys(first)[1], Browser(server), Browser(server)
    first.post("resignation", 0)
    second = first.rematch()
    assert ([*elsewhere.keys(first, link)], [*elsewhere.keys(second)]) == ([1], [0])
    server.ask("DELETE", first.path, key=first.owner)
    assert server.get(f"/match/{first.id}").headers["Location"] == f"/match/{second.id}"
    assert [*later.keys(second, link)] == [0]


def test_an_invitation_to_a_finished_match_leads_to_the_live_one(server):
    host, friend = Browser(server), Browser(server)
    first = host.create("ticgotac", FRIENDS)
    first.post("resignation", 0)
    second = first.rematch()
    led = friend.post(f"{first.path}/invitation", {"invitation": first.invitation, "seat": 1}).json
    assert (led["id"], led["seat"]) == (second.id, 0)
    joined = friend.join(first, 1).json
    assert (joined["id"], joined["seat"], second.look()["vacant"]) == (second.id, 0, [])
    assert Browser(server).join(first, 1).refusal == (409, "seat-taken")


def test_a_join_whose_answer_was_lost_can_be_sent_again(server):
    match, friend = server.create("trifecta", ["human", "friend", "friend"]), Browser(server)
    friend.join(match, 1)
    assert server.get(match.path, friend.join(match, 1).json["key"]).json["seat"] == 1
    asked = {"invitation": match.invitation, "seat": 2, "attempt": "a" * 32}  # with cookies off
    assert len({server.post(f"{match.path}/join", asked).json["key"] for _ in range(2)}) == 1
    other = server.post(f"{match.path}/join", asked | {"attempt": "b" * 32})
    assert other.refusal == (409, "seat-taken")


def test_the_hosts_computer_recovers_what_has_no_friend_in_it_and_no_phones_match(own_server):
    shared, host, _friend = with_friend(own_server)
    waiting = host.create("ticgotac", FRIENDS)
    own = [host.create("turnstile", ["human", rival]) for rival in ("human", "novice")]
    host.post("/api/browser/progress/tricala/drill", {"best": 7})
    phone, fresh, far = Browser(own_server), Browser(own_server), {"X-Forwarded-For": "10.0.0.9"}
    made = phone.post("/api/matches", {"game": "ticgotac", "seats": ["human", "club"]}, **far)
    phone.post(f"{Match(own_server, **made.json).path}/keys", **far)
    assert phone.post("/api/browser/recovery", **far).refusal == (403, "not-the-host")
    assert fresh.post("/api/browser", {"recovering": True}).json["recoverable"]
    assert fresh.post("/api/browser/recovery").json == {"matches": 2}
    assert set(fresh.listed()) == {match.id for match in own}
    assert fresh.keys(shared) == fresh.keys(waiting) == {}
    assert own_server.get(own[0].path, fresh.keys(own[0])[1]).json["seat"] == 1
    assert fresh.post("/api/browser/progress/tricala/drill").json["best"] == 7
    assert not fresh.post("/api/browser", {"recovering": True}).json["recoverable"]


def test_localhost_leads_to_where_the_matches_are_unless_it_has_its_own(server):
    named = {"Host": f"localhost:{server.port}"}
    led = server.get("/matches?skip=3", **named, **HTML)
    assert (led.status, led.headers["Location"]) == (303, f"{server.address}/matches?skip=3")
    assert server.get("/", **named, **HTML, Cookie=server.cookie()).status == 200
    assert server.get("/api/games", **named).status == 200


def test_progress_only_grows_and_holds_only_exercises(server):
    browser, path = Browser(server), "/api/browser/progress/ticgotac/puzzles"
    one, two = re.findall(r'data-names="(\S+)"', server.get("/puzzles/ticgotac").text)[:2]
    browser.post(path, {"at": two, "done": [one, "nonsense"]})
    browser.secret = "as after Safari's week"
    assert sorted(browser.post(path, {"done": [two]}).json["done"]) == sorted([one, two])
    assert browser.post(path).json["at"] == two
    assert Browser(server).post(path).json["done"] == []


def test_the_host_is_told_that_a_restart_has_switched_phones_off(own_server):
    def cut_off():
        own_server.stop()
        own_server.start()
        return own_server.get("/api/phones").json["cut_off"]

    assert not own_server.post("/api/phones", {"open": True}).json["cut_off"]
    assert cut_off() and cut_off()
    own_server.post("/api/phones", {"open": False})
    assert not cut_off()
