"""Each visitor's language."""

import html
import json
import re

import pytest

import tablier

from support.french import vocabulary, words
from support.processes import PATIENCE

FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9"}


def language_of(answer):
    return re.search(r'<html lang="(\w+)">', answer.text)[1]


@pytest.mark.parametrize(
    ("header", "cookie", "code"),
    [
        ("", "", "en"),
        ("fr-CA", "", "fr"),
        ("xx, fr;q=0.8, en;q=0.7", "", "fr"),
        ("en;q=0.5, fr", "", "fr"),
        ("en-US,en;q=0.9,fr;q=0.8", "", "en"),
        ("fr;q=0", "", "en"),
        ("fr;q=much, ;;, *", "", "en"),
        ("fr", "language=en", "en"),
        ("en", "language=fr", "fr"),
        ("fr", "language=xx", "fr"),
    ],
)
def test_the_cookie_comes_before_the_browsers_wishes(server, header, cookie, code):
    answer = server.get("/", Cookie=cookie, **{"Accept-Language": header})
    assert language_of(answer) == code
    assert {"en": "Matches", "fr": "Parties"}[code] in answer.text


def test_the_switch_keeps_the_choice_and_returns_to_the_page(server):
    answer = server.get("/language/fr", Referer=f"{server.address}/matches?skip=30")
    assert (answer.status, answer.headers["Location"]) == (303, f"{server.address}/matches?skip=30")
    cookie = answer.headers["Set-Cookie"].partition(";")[0]
    assert language_of(server.get("/", Cookie=cookie)) == "fr"


def test_the_switch_leads_to_no_other_site_and_no_unknown_language(server):
    answer = server.get("/language/fr", Referer=f"{server.address}.example/")
    assert answer.headers["Location"] == "/"
    assert server.get("/language/xx").status == 404


def test_a_refusal_changes_its_words_but_not_its_code(server):
    match = server.create("tricala")
    asked = (f"{match.path}/moves", {"ply": 0, "move": "a1"}, match.key(0))
    english, french = server.post(*asked).json, server.post(*asked, **FRENCH).json
    assert english["code"] == french["code"]
    assert english["message"] == (
        "'a1' is refused. Stones cannot be placed in a corner. Write a move such as b1."
    )
    assert french["message"] == (
        "'a1' est refusé. On ne pose pas de pierre dans un coin. Écrivez un coup tel que b1."
    )


def next_frame(socket):
    while (message := json.loads(socket.recv(PATIENCE)))["type"] != "frame":
        pass
    return message


def test_two_people_in_one_match_each_hear_their_own_language(server):
    match = server.create("tricala")
    with match.socket() as red, match.socket(additional_headers=FRENCH) as silver:
        for seat, socket in enumerate((red, silver)):
            socket.send(json.dumps({"type": "look", "keys": [match.key(seat)]}))
            next_frame(socket)
        match.post("moves", 0, ply=0, move="c2")
        english, french = (str(next_frame(socket)) for socket in (red, silver))
    assert "Red places a stone in c2." in english and "Rouge" not in english
    assert "Rouge pose une pierre en c2." in french and "Red" not in french


def test_a_record_is_the_same_in_every_language(server):
    match = server.create("tricala", ["human", "novice"])
    english, french = (server.get(f"{match.path}/record", **each) for each in ({}, FRENCH))
    assert english.status == 200
    assert english.text == french.text


def test_a_picture_with_words_is_not_taken_from_another_languages_cache(server):
    english = server.get("/pictures/trifecta/print.svg")
    cached = {"If-None-Match": english.headers["ETag"]}
    french = server.get("/pictures/trifecta/print.svg", **cached, **FRENCH)
    assert (french.status, "Braise" in french.text) == (200, True)
    assert {"Accept-Language", "Cookie"} <= set(french.headers["Vary"].split(", "))


@pytest.mark.parametrize("name", ["ticgotac", "tricala", "trictrac", "trifecta", "turnstile"])
def test_no_english_is_left_on_a_games_screens(server, name):
    known = vocabulary("core", "bots", "app", "server", f"games/{name}")
    names = words(f"Tablier English Français {tablier.load(name).title}")
    for path in (f"/new/{name}", f"/match/{server.create(name).id}", "/matches"):
        page = server.get(path, **FRENCH).text
        shown = re.findall(r'>([^<>]+)<|(?:label|title|alt|placeholder)="([^"]+)"', page)
        assert words(html.unescape(" ".join(map("".join, shown)))) - known - names == set(), path
