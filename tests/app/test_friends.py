"""Invitations, and keeping people apart on a shared server."""

from concurrent.futures import ThreadPoolExecutor

from tablier.app.model.setups import LONGEST_NAME


def test_a_friend_gets_the_seat_and_the_host_never_its_key_or_its_cards(server):
    host, guest, stranger = (server.cookie() for _each in range(3))
    match = server.create("turnstile", ["human", "friend"], cookie=host)
    assert (match.keys[1], match.look()["vacant"]) == (None, [1])
    assert server.get(match.path, match.invitation).refusal == (403, "bad-key")
    assert match.join(1, "  Ada  <b> ", guest).status == 201
    assert match.look()["seats"][1]["name"] == "Ada <b>"
    assert match.join(1, cookie=host).refusal == match.join(0).refusal == (409, "seat-taken")

    def held(cookie):
        found = server.post(f"{match.path}/keys", Cookie=cookie).json
        return [seat for seat, key in enumerate(found["keys"]) if key], bool(found["owner"])

    assert [*map(held, (host, guest, stranger))] == [([0], True), ([1], False), ([], False)]
    lists = [server.get("/matches", Cookie=each).text for each in (host, guest, stranger)]
    assert [match.id in each for each in lists] == [True, True, False]
    assert ['data-do="delete"' in each for each in lists] == [True, False, False]
    assert server.ask("DELETE", match.path, key=match.keys[1]).refusal == (403, "not-owner")
    assert match.look(0)["position"] != match.look(1)["position"]


def test_only_the_invitation_opens_a_vacant_seat(server):
    match, other = (server.create("ticgotac", ["friend", "human"]) for _each in range(2))
    assert match.join(0, "x" * (LONGEST_NAME + 1)).refusal == (422, "bad-input")
    assert match.join(7).refusal == (409, "seat-taken")
    assert server.get(f"{match.path}/links").refusal == (403, "not-your-seat")
    for wrong in ("", "é", other.invitation, match.keys[1]):
        match.invitation = wrong
        assert match.join(0).refusal == (403, "bad-invitation")


def test_one_code_serves_a_table_and_each_seat_goes_to_one_person(server):
    match = server.create("trifecta", ["friend", "club", "friend"])
    links = server.get(f"{match.path}/links", match.owner).json
    page = f"{server.address}/match/{match.id}"
    assert links["table"]["url"] == f"{page}#invitation={match.invitation}"
    assert [seat for seat, _link in links["seats"]] == [0, 2]
    assert (links["spectators"]["url"], links["own"]) == (page, None)
    with ThreadPoolExecutor(6) as pool:
        statuses = [answer.status for answer in pool.map(match.join, [0, 2] * 3)]
    assert sorted(statuses) == [201] * 2 + [409] * 4
    assert server.get(f"{match.path}/links", match.keys[2]).json["table"] is None


def test_a_friend_is_not_invited_to_cards_that_the_host_has_chosen(server):
    asked = {"game": "turnstile", "seats": ["human", "friend"], "moves": ["deal:as"]}
    assert server.post("/api/matches", asked).refusal == (422, "bad-input")


def test_home_says_your_turn_to_the_one_whose_turn_it_is(server):
    cookies = server.cookie(), server.cookie()
    match = server.create("ticgotac", ["human", "friend"], cookie=cookies[0])
    match.join(1, "Ada", cookies[1])
    for mover in (0, 1):
        pages = [server.get("/", Cookie=cookie).text for cookie in cookies]
        assert ["<title>(1) Your turn" in page for page in pages] == [mover == 0, mover == 1]
        assert "Your turn" not in pages[1 - mover]
        match.step()


def test_the_table_hears_who_comes_and_goes(server):
    match = server.create("ticgotac")
    with match.watched(0) as heard:
        assert heard(presence=True)["present"] == [0]
        with match.watched(1), match.watched():
            while (news := heard(presence=True))["present"] != [0, 1] or news["spectators"] != 1:
                pass
        while (news := heard(presence=True))["present"] != [0] or news["spectators"]:
            pass


def test_a_rematch_carries_everyone_along(server):
    guest = server.cookie()
    match = server.create("tricala", ["human", "friend", "friend"], players=3)
    match.join(1, "Ada", guest)
    match.post("resignation", 0)
    with match.watched() as heard:
        assert heard(presence=True)["rematch"] is None
        made = {match.post("rematch", seat).json["id"] for seat in (0, 1)}
        assert {heard(presence=True)["rematch"]} == made
    path = f"/api/matches/{made.pop()}"
    assert [server.get(path, match.keys[seat]).json["seat"] for seat in (0, 1)] == [2, 0]
    assert server.get(path).json["vacant"] == [1]
    assert server.post(f"{path}/keys", Cookie=guest).json["keys"][0]
