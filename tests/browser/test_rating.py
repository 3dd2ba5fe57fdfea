"""A playtester rates a designer's game, and sends the link."""

import random

import pytest

import tablier
from tablier.records import links, read

from support.browsing import PHONE
from support.designing import stones
from support.serving import serving

pytestmark = pytest.mark.needs_server

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
REMARK = 'Trop "court" \\ <b>é</b>\n{oui} 🎲'


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return stones(tmp_path_factory.mktemp("rated"))


@pytest.fixture(scope="module")
def host(path):
    with serving(path.parent, options=[f"--game={path}"]) as server:
        yield server


def linked(visitor, path):
    field = visitor.page.locator("#rating-link input")
    field.wait_for()
    return read(links.text_in(field.input_value()), games=[tablier.load(path)])[0]


def is_whole(visitor, selector):
    return visitor.page.locator(selector).evaluate(
        "(box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth"
        " && box.getBoundingClientRect().bottom <= innerHeight"
    )


def test_opinions_go_in_the_link_and_outlast_a_reload_on_a_french_phone(visit, host, path):
    visitor = visit(host, **SMALL, locale="fr-FR")
    match, page = visitor.start("stones", ["human", "human"]), visitor.page
    match.finish(random.Random(1))
    visitor.button("Donner mon avis").wait_for()
    assert is_whole(visitor, "#card")
    visitor.button("Donner mon avis").tap()
    visitor.role("radio", "4").tap()
    page.fill("#remark", REMARK)
    page.select_option("#rating-seat", "1")
    assert page.input_value("#remark") == ""
    visitor.role("radio", "2").tap()
    page.reload()
    visitor.button("Donner mon avis").tap()
    tags = linked(visitor, path).tags
    assert page.input_value("#remark") == REMARK
    assert (tags["Seat0Rating"], tags["Seat1Rating"]) == ("4", "2")
    assert tags["Seat0Remark"] == REMARK.replace("\n", " ")
    assert is_whole(visitor, "#rating") and visitor.barriers() == []
    visitor.role("radio", "5").tap()
    assert page.locator("#rating-link").is_hidden()
    visitor.button("Créer le lien").tap()
    assert linked(visitor, path).tags["Seat0Rating"] == "5"
    assert "Rating" not in match.record()


@pytest.mark.thorough
def test_a_spectator_is_not_asked(visit, host):
    player, watcher = visit(host), visit(host)
    match = player.start("stones", ["human", "novice"])
    player.play_out(player.click)
    player.button("Rate this game").wait_for()
    watcher.page.goto(f"/match/{match.id}")
    watcher.button("Review").wait_for()
    assert watcher.button("Rate this game").count() == 0
