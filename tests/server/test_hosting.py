"""Running a server for others: proxies, phones, limits, logs, backups and stopping."""

import asyncio
import json
import shutil
import stat
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tablier.app.refusals import Refused
from tablier.server import limits
from tablier.server.threads import FairPool

from support.processes import PATIENCE, run
from support.serving import SECOND_ADDRESS, Server, serving

PUBLIC = "https://games.example.org"
PROXIED = {"Host": "games.example.org", "Origin": PUBLIC, "X-Forwarded-For": "203.0.113.7"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    options = ["--public-url", "HTTPS://Games.Example.org:443/", "--log-level", "warning"]
    with serving(tmp_path_factory.mktemp("hosted"), options=options) as running:
        yield running


def as_phone(server, method, path, body=None):
    with closing(HTTPConnection(SECOND_ADDRESS, server.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body and json.dumps(body))
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_phones_can_join_only_while_the_host_lets_them(own_server):
    match = own_server.create("ticgotac", ["human", "friend"])
    address = f"http://{SECOND_ADDRESS}:{own_server.port}/"
    for _again in range(2):
        with pytest.raises(ConnectionRefusedError):
            as_phone(own_server, "GET", "/")
        assert own_server.post("/api/phones", {"open": True}).json["addresses"] == [address]
        links = own_server.get(f"{match.path}/links", match.owner).json
        assert links["reachable"] and links["table"]["url"].startswith(address)
        status, home = as_phone(own_server, "GET", "/")
        assert status == 200 and "Let phones join" not in home
        assert as_phone(own_server, "POST", "/api/phones", {"open": False})[0] == 403
        with connect(f"ws{address[4:-1]}{match.path}/socket", proxy=None) as socket:
            assert own_server.post("/api/phones", {"open": False}).json["open"] is False
            with pytest.raises(ConnectionClosed):
                socket.recv(PATIENCE)
    assert match.step()["ply"] == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"X-Real-IP": "127.0.0.1"},
        {"Via": "1.1 proxy"},
        {"Host": "games.example.org"},
        {"Origin": PUBLIC},
    ],
)
def test_phones_are_never_let_in_through_a_proxy(server, hosted, headers):
    assert "Let phones join" in server.get("/").text
    assert "Let phones join" not in server.get("/", **headers).text + hosted.get("/").text
    for each in (server, hosted):
        assert each.post("/api/phones", {"open": True}, **headers).status == 403
    assert server.get("/api/phones").json["open"] is False


@pytest.mark.parametrize("host", ["games.example.org", "127.0.0.1"])
def test_behind_a_proxy_links_and_cookies_are_the_public_addresss(hosted, host):
    match, headers = hosted.create("ticgotac", ["human", "friend"]), PROXIED | {"Host": host}
    links = hosted.get(f"{match.path}/links", match.keys[0], **headers).json
    assert links["own"]["url"] == f"{PUBLIC}/match/{match.id}#key={match.keys[0]}"
    assert "Secure" in hosted.get("/", **headers).headers["Set-Cookie"]
    for origin in ("http://games.example.org", f"{PUBLIC}:8443", "https://example.org"):
        assert hosted.get("/health", **headers | {"Origin": origin}).status == 403
    with match.socket(origin=PUBLIC) as socket:
        socket.send('{"type": "ping"}')
        assert json.loads(socket.recv(PATIENCE)) == {"type": "pong"}


@pytest.mark.parametrize(
    "option",
    [
        ["--public-url", "games.example.org"],
        ["--public-url", f"{PUBLIC}/tablier"],
        ["--public-url", f"{PUBLIC}:port"],
        ["--proxy", "nginx"],
        ["--lan-address", "wifi"],
    ],
)
def test_a_bad_address_gets_one_message(tmp_path, option):
    done = run("serve", "--port", "0", "--no-browser", "--data-dir", tmp_path, *option)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert option[1][:20].encode() in done.stderr


def test_one_clients_requests_are_limited_whatever_it_claims_and_no_others(hosted):
    def status(connection, forwarded):
        connection.request("GET", "/static/none", headers={"X-Forwarded-For": forwarded})
        response = connection.getresponse()
        return response.status, response.getheader("Retry-After"), response.read()

    with closing(HTTPConnection("127.0.0.1", hosted.port, timeout=PATIENCE)) as connection:
        tries = range(3 * limits.REQUESTS_AT_ONCE)
        answers = (status(connection, f"10.0.0.{n % 250}, 2001:db8::{n:x}") for n in tries)
        count, (_status, retry, body) = next(p for p in enumerate(answers) if p[1][0] == 429)
        assert count >= limits.REQUESTS_AT_ONCE and retry == "1" and b"50 a second" in body
        assert status(connection, "2001:db8:0:1::1")[0] == 404


def test_behind_a_proxy_that_adds_nothing_the_cookie_is_still_secure(hosted, server):
    headers = hosted.get("/").headers
    assert "Secure" in headers["Set-Cookie"]
    assert hosted.post("/api/browser/recovery", Cookie=hosted.cookie()).status == 403
    # Before 16.4, Safari's 'self' leaves out sockets.
    assert headers["Content-Security-Policy"].endswith("connect-src 'self' wss://games.example.org")
    policy = server.get("/").headers["Content-Security-Policy"]
    assert policy.endswith(f"connect-src 'self' ws://127.0.0.1:{server.port}")


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "203.0.113.8"}, {}])
def test_new_matches_are_limited_but_for_an_unhosted_servers_own_computer(
    tmp_path, server, headers
):
    records = b'[Game "ticgotac"]\n\n' * 500
    with serving(tmp_path, options=["--public-url", PUBLIC, "--log-level", "warning"]) as hosted:
        answers = [hosted.post("/api/imports", records, **headers) for _each in range(3)]
    assert [answer.status for answer in answers] == [201, 201, 429]
    assert "200 an hour" in answers[-1].json["message"]
    assert {server.post("/api/imports", records).status for _each in range(3)} == {201}


def test_one_clients_sockets_are_limited(hosted):
    match = hosted.create("ticgotac")

    def open_from(address):
        return opened.enter_context(match.socket(additional_headers={"X-Forwarded-For": address}))

    with ExitStack() as opened:
        for address in ["203.0.113.9"] * limits.SOCKETS_EACH + ["203.0.113.10"]:
            socket = open_from(address)
            socket.send('{"type": "ping"}')
            assert json.loads(socket.recv(PATIENCE)) == {"type": "pong"}
        heard = json.loads(open_from("203.0.113.9").recv(PATIENCE))
        assert (heard["code"], heard["retry"]) == ("too-many", 10)


def test_clients_take_turns_in_a_queue_however_much_one_asks_for():
    async def scenario():
        pool, order, gate = FairPool("test", 1, 0, most=5), [], threading.Event()

        async def ask(who):
            limits.client.set(who)
            await pool.run(lambda: gate.wait(PATIENCE) and order.append(who))

        tasks = [asyncio.create_task(ask(who)) for who in "aaaaaaabbcc"]
        await asyncio.sleep(0)
        tasks[-1].cancel()
        gate.set()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        pool.close()
        return "".join(order), [end.status for end in ends if isinstance(end, Refused)]

    assert asyncio.run(scenario()) == ("aabcabaaa", [429])


def test_the_log_tells_what_happens_and_holds_no_secret(tmp_path):
    server = Server(tmp_path, options=["--log-level", "debug"])
    server.start()
    try:
        cookie = server.cookie()
        match = server.create("ticgotac", ["human", "friend"], cookie=cookie)
        match.join(1)
        server.get(f"{match.path}/links?key={match.keys[0]}", match.keys[0])
        server.get("/", Host="elsewhere.example")
        with match.watched(0) as heard:
            heard()
            match.post("resignation", 1)
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
    finally:
        server.kill()
    log = server.complaints()
    for told in (
        "of ticgotac began",
        "moves: resignation",
        "foreign-host",
        "/join: 201",
        "Stopped",
    ):
        assert told in log
    secrets = [*match.keys, match.owner, match.invitation, match.id, cookie.partition("=")[2]]
    assert [secret for secret in secrets if secret in log] == []
    assert {path.name for path in server.folder.iterdir()} == {"matches.sqlite3", "server.lock"}


def test_a_backup_of_a_running_server_is_one_file_that_serves_the_same_matches(
    own_server, tmp_path
):
    match, copy = own_server.create("turnstile"), tmp_path / "restored" / "data"
    seen = match.step()
    done = run("backup", tmp_path / "copy.db", "--data-dir", own_server.folder)
    assert (done.returncode, stat.S_IMODE((tmp_path / "copy.db").stat().st_mode)) == (0, 0o600)
    match.step()
    copy.mkdir(parents=True)
    shutil.copy(tmp_path / "copy.db", copy / "matches.sqlite3")
    with serving(copy.parent) as match.server:
        assert match.look(seen["seat"]) == seen


def test_a_backup_that_cannot_be_made_gets_one_message(own_server, tmp_path):
    cases = [
        (own_server.folder / "matches.sqlite3", own_server.folder, b"database itself"),
        (tmp_path / "no" / "copy", own_server.folder, b"No such file"),
        (tmp_path / "copy", tmp_path / "empty", b"No matches"),
    ]
    for path, folder, cause in cases:
        done = run("backup", path, "--data-dir", folder)
        assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and cause in done.stderr
    assert own_server.get("/health").status == 200


def test_a_second_server_on_one_folder_is_told_where_the_first_is(server):
    done = run("serve", "--port", "0", "--no-browser", "--data-dir", server.folder)
    assert done.returncode == 2 and server.address.encode() in done.stderr
