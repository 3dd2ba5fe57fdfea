"""Marks the sentences that players read, and translates them.

Mark whole sentences with named blanks, then fill them: `_("{seat} wins.").format(seat=name)`.
A sentence is looked up in `locale/CODE.po` of the package that marks it, or of the nearest one
above, so two games may translate the same English differently. With no entry, it stays English.
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
WORDINGS = 2048  # that `worded` keeps for one function

_language = ContextVar("language", default=ENGLISH)
_names = ContextVar[tuple[tuple[str, str], ...]]("names", default=())


class _Marked(str):
    """A sentence that remembers which file marked it, wherever it is shown."""

    source: str


class _Catalogue(NamedTuple):
    forms: Mapping[str, tuple[str, ...]]
    plural: Callable[[int], int]  # which form suits a count


def current() -> str:
    """Return the code of the reader's language. It is English outside `speaking`."""
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Translate into this language, in this thread or task and the tasks that it starts."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@contextmanager
def naming(names: Sequence[tuple[str, str]]) -> Iterator[None]:
    """Meanwhile, put a player's name wherever a seat's title is said. Each pair has the two.

    A title is known by its identity, so the same word as a colour or an option stays as it is.
    """
    token = _names.set(tuple(names) if any(name for _title, name in names) else ())
    try:
        yield
    finally:
        _names.reset(token)


def voice() -> Hashable:
    """Return all that a sentence depends on besides its blanks: the language, and the names."""
    return _language.get(), _names.get()


def worded(make: Callable[P, T]) -> Callable[P, T]:
    """Remember the latest results of a function that makes sentences, for each `voice`."""

    @lru_cache(WORDINGS)
    def remembered(_voice: Hashable, /, *args: Any, **kwargs: Any) -> T:
        return make(*args, **kwargs)

    return wraps(make)(lambda *args, **kwargs: remembered(voice(), *args, **kwargs))


def name_at(seat: int) -> str:
    """Return the name that `naming` has given to a seat, or nothing."""
    names = _names.get()
    return names[seat][1] if seat < len(names) else ""


@cache
def languages() -> tuple[str, ...]:
    """Return the codes of English and of each language that the core has a catalogue for."""
    found = Path(__file__).with_name("locale").glob("*.po")
    return ENGLISH, *sorted(path.stem for path in found)


def first_known(wishes: Iterable[str]) -> str:
    """Return the first language that we have of tags such as `fr-CA` or `fr_FR.UTF-8`."""
    known = {code.lower(): code for code in languages()}
    for wish in wishes:
        tag = wish.strip().lower().replace("-", "_").partition(".")[0].partition("@")[0]
        if code := known.get(tag) or known.get(tag.partition("_")[0]):
            return code
    return ENGLISH


def _(sentence: str) -> str:
    """Return the sentence in the reader's language."""
    for title, name in _names.get():
        if sentence is title and name:
            return name
    if _language.get() == ENGLISH:
        return str(sentence)
    return translated(sentence, _caller())


def ngettext(one: str, many: str, count: int) -> str:
    """Return the form of a sentence that suits `count`, in the reader's language."""
    if _language.get() == ENGLISH:
        return one if count == 1 else many
    return counted(one, many, count, _caller())


def N_(sentence: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a sentence in a constant. Pass it to `_`, as it is, when it is shown."""
    marked = _Marked(sentence)
    marked.source = _caller()
    return marked


def listed(items: list[str]) -> str:
    """Return "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def translated(sentence: str, source: str) -> str:
    """Return what `_` would in the file `source`, for sentences that come from data."""
    if isinstance(sentence, _Marked):
        source = sentence.source
    forms = _catalogue(source, _language.get()).forms.get(sentence)
    return forms[0] if forms else str(sentence)


def counted(one: str, many: str, count: int, source: str) -> str:
    """Return what `ngettext` would in the file `source`."""
    catalogue = _catalogue(source, _language.get())
    if forms := catalogue.forms.get(f"{one}\0{many}"):
        return forms[catalogue.plural(count)]
    return one if count == 1 else many


def _caller() -> str:
    source: str = sys._getframe(2).f_globals.get("__file__", "")
    return source


@cache
def _catalogue(source: str, code: str) -> _Catalogue:
    for folder in Path(source).parents if code != ENGLISH and code in languages() else ():
        if not (folder / "__init__.py").is_file():
            break
        if (path := folder / "locale" / f"{code}.po").is_file():
            return _read(path)
    return _Catalogue({}, int)


@cache
def _read(path: Path) -> _Catalogue:
    from gettext import c2py

    from babel.messages.pofile import read_po  # late: English needs none of it

    with path.open("rb") as file:
        messages = read_po(file)
    forms = {}
    for message in messages:
        key, found = message.id, message.string or ""
        strings = (found,) if isinstance(found, str) else tuple(found)
        if key and all(strings) and not message.fuzzy:
            forms[key if isinstance(key, str) else "\0".join(key)] = strings
    return _Catalogue(forms, c2py(messages.plural_expr))
