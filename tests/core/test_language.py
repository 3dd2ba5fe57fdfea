"""Choosing a language, and finding a sentence in it."""

import importlib
import json
import subprocess
import sys

import pytest

import tablier
from tablier import translating
from tablier.core.language import _, current, first_known, listed, speaking

WORDS = """
from tablier.core.language import N_, _, ngettext
PIECE = N_("Point")
def point(): return _("Point")
def holes(count): return ngettext("hole", "holes", count)
def untranslated(): return _("Only in English")
"""


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Return a function that makes a package with a catalogue, as its author would."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(name, french):
        (folder := tmp_path / name).mkdir()
        (folder / "__init__.py").write_text(WORDS)
        translating.update(folder, "fr", french)
        importlib.invalidate_caches()
        module = importlib.import_module(name)
        del sys.modules[name]
        return module

    return make


def test_the_library_speaks_english_unless_asked():
    with speaking("fr"):
        assert (current(), listed(["a", "b"])) == ("fr", "a et b")
    assert (current(), listed(["a", "b"])) == ("en", "a and b")


def test_two_packages_translate_one_sentence_each_in_its_own_way(plug_in):
    one, other = plug_in("one", {"Point": "Flèche"}), plug_in("other", {"Point": "Pointe"})
    with speaking("fr"):
        assert (one.point(), other.point()) == ("Flèche", "Pointe")
        assert (_(one.PIECE), _(other.PIECE)) == ("Flèche", "Pointe")
        assert one.untranslated() == "Only in English"
    assert type(_(one.PIECE)) is str


def test_zero_is_singular_in_french(plug_in):
    words = plug_in("counting", {"hole": ["trou", "trous"]})
    assert [*map(words.holes, range(3))] == ["holes", "hole", "holes"]
    with speaking("fr"):
        assert [*map(words.holes, range(3))] == ["trou", "trou", "trous"]


def test_a_game_translates_its_data_with_its_own_catalogue():
    with speaking("fr"):
        assert tablier.load("turnstile").translated("Board") == "Tableau"
        assert tablier.load("ticgotac").translated("Board") == "Plateau"


def test_an_unknown_language_gets_the_english():
    game = tablier.load("tricala")
    with speaking("xx"):
        said = game.seat_title(0), game.page("rules")
    assert said == ("Red", game.page("rules"))


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["fr-CA"], "fr"),
        (["FR_be.UTF-8@euro"], "fr"),
        (["xx", "en", "fr"], "en"),
        (["", "C"], "en"),
    ],
)
def test_the_first_known_wish_is_granted(wishes, code):
    assert first_known(wishes) == code


def test_an_update_takes_lessons_keeps_translations_and_drops_stale_ones(tmp_path):
    lesson = tmp_path / "lesson.toml"
    lesson.write_text('title = "Old"\n[[step]]\nsay = "Why?"\nmove = "a1"\nwhy = {a2 = ["No."]}')
    assert translating.update(tmp_path, "fr", {"Old": "Vieux", "Why?": "Qu'y a-t-il ?"}) == ["No."]
    lesson.write_text('say = "Why?"')
    assert translating.update(tmp_path, "fr", {}) == []
    typeset = "Qu\N{RIGHT SINGLE QUOTATION MARK}y a-t-il\N{NO-BREAK SPACE}?"
    assert translating.entries(tmp_path, "fr") == {"Why?": (typeset,)}


def test_the_command_prints_what_is_missing_as_json(tmp_path):
    (tmp_path / "words.py").write_text(WORDS)
    (given := tmp_path / "given.json").write_text('{"Point": "Punkt"}')
    command = [sys.executable, "-m", "tablier.translating", tmp_path, "--language", "de"]
    printed = subprocess.check_output([*command, "--fill", given], text=True)
    assert json.loads(printed.partition("\n")[2]) == {"Only in English": "", "hole": ["", ""]}
