"""Every language is complete, and says what the English says."""

import re

import pytest

import tablier
from tablier import translating
from tablier.core import pages
from tablier.core.language import languages, speaking

GAMES = sorted(path.parent.name for path in translating.PACKAGE.glob("games/*/game.py"))
every_language = pytest.mark.parametrize("code", languages()[1:])
every_folder = pytest.mark.parametrize("folder", translating.folders(), ids=lambda path: path.name)


def blanks(*forms):
    return {blank for form in forms for blank in re.findall(r"\{[^{}\s]*\}|[{}]", form)}


def test_french_is_one_of_the_languages():
    assert "fr" in languages()
    assert {"core", "server", "cli", *GAMES} <= {folder.name for folder in translating.folders()}


@every_language
@every_folder
def test_every_sentence_is_translated_and_no_other(folder, code):
    marked, entries = translating.sentences(folder), translating.entries(folder, code)
    assert [each for each in marked if not entries.get(each)] == [], "see docs/translating.md"
    assert [each for each in entries if each not in marked] == [], "run `make catalogues`"


@every_language
@every_folder
def test_a_translation_keeps_its_blanks_and_is_typeset(folder, code):
    for sentence, forms in translating.entries(folder, code).items():
        english = [sentence] if isinstance(sentence, str) else sentence
        assert not forms or blanks(*forms) == blanks(*english), sentence
        assert [translating.typeset(form, code) for form in forms] == list(forms)


def outline(page):
    """Return all of a page that no translation changes."""
    text, diagrams = pages.BLOCK.sub("", page), pages.BLOCK.findall(page)
    return (
        [re.sub(r"(?m)^caption:.*\n( .*\n)*", "", diagram) for diagram in diagrams],
        re.findall(r"(?m)^(?:#+|-|\d+\.|\|) ", text),
        re.findall(r"`[^`]+`", text),
        set(re.findall(r"\d+%", text.replace("\N{NO-BREAK SPACE}%", "%"))),
    )


@every_language
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("page", pages.PAGES)
def test_a_page_is_translated_with_the_same_diagrams_headings_and_moves(page, name, code):
    game = tablier.load(name)
    with speaking(code):
        translated = game.page(page)
    assert outline(translated) == outline(game.page(page))
    english = {*pages.parts(game, game.page(page))}
    assert [
        part for part in pages.parts(game, translated) if part in english and str(part).strip()
    ] == []
    assert translating.typeset(translated, code) == translated
