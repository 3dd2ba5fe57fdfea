"""What a file declares besides its moves: names, words, options and endings."""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from tablier.core.errors import quoted
from tablier.core.inputs import lower, slug
from tablier.core.language import N_, _
from tablier.core.options import Option, Value
from tablier.filegames import api
from tablier.filegames.api import USUAL_REASON, Declared
from tablier.filegames.source import MODULE, Breach, Source

MOST_SEATS = 8  # `MAX_SEATS` in core/evaluation.pxd
TRUTHS = {"yes": N_("Yes"), "no": N_("No")}
WORD = re.compile(r"[a-z0-9][a-z0-9._-]*")


def reason_code(text: str) -> str:
    """Return `no-room-left`. Letters with no likeness in ASCII stay, to keep reasons apart."""
    words = re.findall(r"[^\W_]+", text.lower())
    kept = [slug(word, "-") if len(slug(word, "")) >= len(word) else word for word in words]
    return "-".join(kept) or USUAL_REASON


def word_for(value: object) -> object:
    """Return an option's value as players give it."""
    return ("yes" if value else "no") if isinstance(value, bool) else value


class Finish(NamedTuple):
    """A call of `finish`, as the file's text has it."""

    named: tuple[str, ...]  # the code of each winner
    points: bool  # whether it may give any


class Declaration:
    """The class that a file defines, before any option is set. Methods raise Breach."""

    def __init__(self, source: Source, kind: type, about: str | None) -> None:
        """`about` is the file's docstring, which stands in for the class's."""
        self.source, self.kind = source, kind
        spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", " ", kind.__name__)
        self.title = str(getattr(kind, "title", spaced))
        self.text = inspect.cleandoc(kind.__doc__ or about or "")
        self.summary = " ".join(self.text.partition("\n\n")[0].split())
        self.hidden, self.varies = self.has("hide"), issubclass(kind, api.Variant)
        self.methods = api.VARIANT_METHODS if self.varies else api.RULES_METHODS
        settings = api.VARIANT_SETTINGS if self.varies else api.RULES_SETTINGS
        self.understood = (*self.methods, *settings)
        self._nodes = list(ast.walk(ast.parse(source.text)))
        self.rules_version = getattr(kind, "rules_version", 1)
        if type(self.rules_version) is not int or not 0 < self.rules_version < 10**9:
            raise Breach("", _("rules_version is a whole number from 1."))
        self._declared = {
            name: value
            for base in reversed(kind.__mro__)
            for name in vars(base)
            if isinstance(value := getattr(kind, name, None), Declared)
        }
        self.offered = tuple(_offered(name, each) for name, each in self._declared.items())
        taken = {"title", "player", "finish", *self.methods}
        taken |= {"original", "state", "played"} if self.varies else set()
        for option in self.offered:
            if option.name in taken:
                sentence = _("An option cannot be named {name} here. Choose another name.")
                raise Breach("", sentence.format(name=option.name))
            taken.add(option.name)

    def refuse_wrong_parameters(self) -> None:
        """Python's own error would come from our call, and so have no line of the file."""
        for method, parameters in self.methods.items():
            try:
                if self.has(method):
                    inspect.signature(getattr(self.kind, method)).bind("self", *parameters)
            except TypeError:
                heading = f"def {method}({', '.join(['self', *parameters])}):"
                sentence = _("This method must begin: {heading}")
                raise Breach(method, sentence.format(heading=heading)) from None

    def has(self, method: str) -> bool:
        """Return whether the file supplies a method."""
        found = getattr(self.kind, method, None)
        return callable(found) and not getattr(found, "__module__", "").startswith("tablier.")

    def mentions(self, attribute: str) -> bool:
        return any(isinstance(n, ast.Attribute) and n.attr == attribute for n in self._nodes)

    def offers(self, name: str) -> bool:
        return name in self._declared

    @cached_property
    def finishes(self) -> list[Finish]:
        return [
            Finish(
                tuple(map(ast.unparse, call.args)),
                any(each.arg in ("points", None) for each in call.keywords),
            )
            for call in self._nodes
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "finish"
        ]

    @cached_property
    def catches(self) -> bool:
        """Whether the file might catch an exception."""
        return any(isinstance(node, ast.Try | ast.TryStar | ast.With) for node in self._nodes)

    def unused(self) -> list[str]:
        """Return the names in the class that neither Tablier nor the file itself asks for."""
        read = [n.id for n in self._nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load]
        used = {*self.understood, *read}
        own = [
            name for base in self.kind.__mro__ if base.__module__ == MODULE for name in vars(base)
        ]
        return [
            name
            for name in dict.fromkeys(own)
            if not (name.startswith("_") or name in used or self.mentions(name))
        ]

    def configured(self, options: Mapping[str, Value]) -> Any:
        """Return the class with each option's value as an attribute."""
        chosen: dict[str, object] = {}
        for name, declared in self._declared.items():
            value = options[lower(name)]
            chosen[name] = value == "yes" if isinstance(declared.default, bool) else value
        return type(self.kind.__name__, (self.kind,), chosen)

    @cached_property
    def reasons(self) -> dict[str, str]:
        """The words of each ending, by its code. They are read from the text of the file, so that
        all are known, and numbered alike, before any game is played."""
        found, unnamed = [], False
        for call in self._nodes:
            if isinstance(call, ast.Call):
                given = [each.value for each in call.keywords if each.arg == "reason"]
                unnamed |= getattr(call.func, "attr", "") == "finish" and not given
                found += [text for value in given for text in _texts(value)]
        if unnamed or not found:
            found.append(USUAL_REASON)
        return {reason_code(text): text for text in sorted(found)}

    def ending(self, end: Any, seats: int, method: str) -> tuple[int, int]:
        """Return the winners as bits, and the reason's index, for what `finish` was given."""
        if len(end) > 2:
            raise Breach(method, _("A variant gives no points. Name the winners in finish()."))
        winners, reason = end
        for seat in winners:
            if type(seat) is not int or not 0 <= seat < seats:
                sentence = _(
                    "finish() takes the winning seats, from 0 to {last}, not {value}. "
                    'Write self.finish(0, reason="why"), or self.finish(*winners) for a list.'
                )
                raise Breach(method, sentence.format(last=seats - 1, value=quoted(seat)))
        if not (isinstance(reason, str) and reason in self._endings):
            code = reason_code(reason) if isinstance(reason, str) else ""
            if code not in self.reasons:
                sentence = _('Write the reason {value} out in the file, as reason="...".')
                raise Breach(method, sentence.format(value=quoted(reason)))
            self._endings[reason] = list(self.reasons).index(code)
        return sum(1 << seat for seat in set(winners)), self._endings[reason]

    @cached_property
    def _endings(self) -> dict[str, int]:
        return {}


def seat_names(kind: Any) -> tuple[int, tuple[str, ...]]:
    """Return the number of seats, and their names if the file gives any."""
    seats = kind.seats
    named = isinstance(seats, list | tuple) and all(type(name) is str and name for name in seats)
    count = len(seats) if named and len(set(seats)) == len(seats) else seats
    if type(count) is not int or not 1 <= count <= MOST_SEATS:
        sentence = _(
            "seats is a number from 1 to {most}, or a different name for each, not {value}."
        )
        raise Breach("", sentence.format(most=MOST_SEATS, value=quoted(seats)))
    return count, tuple(seats) if named else ()


def _texts(value: ast.expr) -> list[str]:
    if isinstance(value, ast.IfExp):
        return _texts(value.body) + _texts(value.orelse)
    return [value.value] if isinstance(value, ast.Constant) and isinstance(value.value, str) else []


def _offered(name: str, declared: Declared) -> Option:
    default: Any = word_for(declared.default)
    title, given = name.replace("_", " ").capitalize(), declared.choices
    if isinstance(declared.default, bool):
        meaning = given if isinstance(given, str) else declared.meaning
        return Option(lower(name), default, title, str(meaning), words=TRUTHS)
    choices = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    numbers = sorted({each for each in choices if type(each) is int and abs(each) < 10**9})
    words = {each: each for each in choices if type(each) is str and WORD.fullmatch(each)}
    if default not in choices or len(numbers) + len(words) < len(set(map(repr, choices))):
        sentence = _(
            "The option {name} needs a default and choices that include it: whole numbers, "
            'or words in lower case. Write tablier.option(3, range(2, 9), "What it means.").'
        )
        raise Breach("", sentence.format(name=name))
    allowed = given if isinstance(given, range) and given.step > 0 else tuple(numbers)
    return Option(lower(name), default, title, str(declared.meaning), allowed, words)
