"""Keeps the catalogues in step with the sentences in the source: `python -m tablier.translating`.

It rewrites each `locale/CODE.po`, and prints the sentences that still need a translation.
"""

import argparse
import ast
import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from tablier.core.language import languages

Sentence = str | tuple[str, str]  # a pair is the singular and the plural
Translation = str | Sequence[str]

PACKAGE = Path(__file__).parent
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are sentences
LESSON_KEYS = {"title", "say", "done", "why", "otherwise", "caption"}
# Where Babel has a form too many for us: French has one for whole millions.
PLURALS = {"fr": "nplurals=2; plural=(n > 1);"}
# What a keyboard makes hard to type, so that translators need not.
TYPOGRAPHY = {
    "fr": (
        (r"(?<=\w)'(?=[\w{«*])", "\N{RIGHT SINGLE QUOTATION MARK}"),
        (r"(?<=\S) (?=»|[:;!?%](?:[\s*).,]|$))|(?<=«) ", "\N{NO-BREAK SPACE}"),
    )
}


def folders() -> list[Path]:
    """Return Tablier's folders that have sentences of their own."""
    found = [*PACKAGE.glob("*/__init__.py"), *PACKAGE.glob("games/*/__init__.py")]
    packages = [path.parent for path in found if path.parent.name != "games"]
    return sorted(folder for folder in packages if sentences(folder))


def sentences(folder: Path) -> set[Sentence]:
    """Return all that a folder marks. The app's includes the templates that it fills."""
    found: set[Sentence] = set()
    for path in folder.rglob("*.py"):
        found.update(_in_python(path.read_text(encoding="utf-8")))
    for path in folder.rglob("lesson.toml"):
        found.update(_in_lesson(tomllib.loads(path.read_text(encoding="utf-8"))))
    for path in PACKAGE.glob("web/templates/*.html") if folder == PACKAGE / "app" else ():
        found.update(_in_template(path.read_text(encoding="utf-8")))
    return found - {""}


def _sentence(marker: str, arguments: Sequence[object]) -> Iterator[Sentence]:
    match arguments[: MARKERS[marker]]:
        case [str(one)]:
            yield one
        case [str(one), str(many)]:
            yield one, many


def _in_python(text: str) -> Iterator[Sentence]:
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Name(name), arguments) if name in MARKERS:
                values = [isinstance(each, ast.Constant) and each.value for each in arguments]
                yield from _sentence(name, values)


def _in_template(text: str) -> Iterator[Sentence]:
    for _line, name, found in extract_from_ast(Environment().parse(text), tuple(MARKERS)):
        yield from _sentence(name, found if isinstance(found, tuple) else [found])


def _in_lesson(value: object, spoken: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _in_lesson(inner, spoken or key in LESSON_KEYS)
    elif isinstance(value, list):
        for inner in value:
            yield from _in_lesson(inner, spoken)
    elif isinstance(value, str) and spoken:
        yield value


def entries(folder: Path, code: str) -> dict[Sentence, tuple[str, ...]]:
    """Return the forms of each translation in a folder's catalogue. A missing one is empty."""
    path = folder / "locale" / f"{code}.po"
    if not path.is_file():
        return {}
    found: dict[Sentence, tuple[str, ...]] = {}
    for message in read_po(BytesIO(path.read_bytes()), abort_invalid=True):
        key = message.id if isinstance(message.id, str) else (message.id[0], message.id[1])
        if key:
            found[key] = () if message.fuzzy else _forms(message.string or "")
    return found


def _forms(translation: Translation) -> tuple[str, ...]:
    forms = (translation,) if isinstance(translation, str) else tuple(translation)
    return forms if all(forms) else ()


def _singular(sentence: Sentence) -> str:
    return sentence if isinstance(sentence, str) else sentence[0]


def typeset(text: str, code: str) -> str:
    """Return the text with the language's own apostrophes and spaces."""
    for pattern, replacement in TYPOGRAPHY.get(code, ()):
        text = re.sub(pattern, replacement, text)
    return text


def update(folder: Path, code: str, given: Mapping[str, Translation]) -> list[Sentence]:
    """Rewrite a catalogue, with `given` in its gaps. Return the sentences still missing."""
    old, catalogue, missing = entries(folder, code), Catalog(code), []
    catalogue.mime_headers = [("Plural-Forms", PLURALS.get(code, catalogue.plural_forms))]
    for sentence in sorted(sentences(folder), key=_singular):
        forms = old.get(sentence) or _forms(given.get(_singular(sentence), ""))
        count = 1 if isinstance(sentence, str) else catalogue.num_plurals
        if len(forms) != count:
            missing.append(sentence)
            forms = ("",) * count
        forms = tuple(typeset(form, code) for form in forms)
        catalogue.add(sentence, forms[0] if isinstance(sentence, str) else forms).flags.clear()
    # Babel's own header has dates, which would make every update a conflict.
    header = (
        f'# Model-made. `make catalogues` keeps this file in order.\nmsgid ""\nmsgstr ""\n'
        f'"Language: {code}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    body = BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    (folder / "locale").mkdir(exist_ok=True)
    (folder / "locale" / f"{code}.po").write_bytes(header.encode() + body.getvalue()[:-1])
    return missing


def main() -> None:
    parser = argparse.ArgumentParser("python -m tablier.translating", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="packages (default: Tablier's)")
    parser.add_argument("--language", help="only this one, which may be new")
    parser.add_argument("--fill", type=Path, help="a JSON object from English to translations")
    asked = parser.parse_args()
    codes = [asked.language] if asked.language else languages()[1:]
    if asked.fill and len(codes) != 1:
        parser.error("say with --language which language the translations are in")
    given = json.loads(asked.fill.read_bytes()) if asked.fill else {}
    for folder in asked.folders or folders():
        for code in codes:
            if missing := update(folder.resolve(), code, given):
                print(f"{folder / 'locale' / code}.po lacks {len(missing)}:")
                gaps = {_singular(s): "" if isinstance(s, str) else ["", ""] for s in missing}
                print(json.dumps(gaps, ensure_ascii=False, indent=0))


if __name__ == "__main__":
    main()
