"""Runs a Python file, and finds the game in it. Only a path that the user gives may come here."""

import builtins
import os
import sys
from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from tablier.core import registry
from tablier.core.errors import RulesError
from tablier.core.game import Game
from tablier.core.inputs import slug
from tablier.core.language import N_, _
from tablier.core.options import Value
from tablier.filegames.api import Rules, Variant
from tablier.filegames.declaration import Declaration
from tablier.filegames.digests import digest_of
from tablier.filegames.rules.game import PlainGame
from tablier.filegames.source import MODULE, Breach, Source, text_of
from tablier.filegames.variants import game

MOST_PRINTS = 20
CREDIT = N_("Written in one file of plain Python.")


def kind_in(path: str | os.PathLike[str]) -> type[Game[Any]]:
    """Return the class of the game that a file defines, or raise TablierError."""
    file = Path(path).expanduser()
    name = slug(file.stem, "_") or "game"
    if registry.is_installed(name):  # or its records would pass for the installed game's
        name += "_py"
    return _kind(name, Source(file.name, text_of(file)))


def rebuilt(name: str, file: str, text: str, options: tuple[tuple[str, Value], ...]) -> Game[Any]:
    """Return a pickled game. A worker that gets it with each task builds it once."""
    return _kind(name, Source(file, text))(**dict(options))


@cache  # for ever, since games are equal only if their classes are the same
def _kind(name: str, source: Source) -> type[Game[Any]]:
    module = _run(source)
    kind = None
    try:
        design = Declaration(source, kind := _class_in(module), module.__doc__)
        design.refuse_wrong_parameters()
        if design.varies:
            borrowed = game.facts(design)
        else:
            _refuse_gaps(design)
    except Breach as error:
        raise RulesError(source.explain(error, kind)) from None
    facts = {
        "design": design,
        "rebuilt": staticmethod(rebuilt),
        "name": name,
        "title": design.title,
        "summary": design.summary or CREDIT,
        "credit": CREDIT,
        "offered": design.offered,
        "hidden": design.hidden,
        "rules_version": design.rules_version,
        "digest": digest_of(source.text),
        "reasons": tuple(design.reasons),
    }
    if design.varies:
        return type(design.kind.__name__, (game.VariantGame,), facts | borrowed)
    return type(design.kind.__name__, (PlainGame,), facts)


def _run(source: Source) -> ModuleType:
    module = sys.modules[MODULE] = ModuleType(MODULE)  # a dataclass looks its module up
    vars(module)["print"] = _printer(source)
    try:
        exec(compile(source.text, source.name, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename == source.name:
            problem = f"{type(error).__name__}: {error.msg}"
            raise RulesError(source.quote(error.lineno, problem)) from error
        problem = source.explain(error)
        if isinstance(error, ModuleNotFoundError):
            problem += "\n" + _("A game may import installed packages, but not a file beside it.")
        raise RulesError(problem) from error
    return module


def _printer(source: Source) -> Callable[..., None]:
    """Return a `print` that spoils no JSON, and does not repeat itself for each simulation."""
    calls = count(1)

    def printed(*words: object, **settings: Any) -> None:
        if settings.get("file") not in (None, sys.stdout, sys.stderr):
            builtins.print(*words, **settings)
        elif (number := next(calls)) <= MOST_PRINTS:
            place = source.place(sys._getframe(1).f_lineno)
            builtins.print(f"{place}:", *words, file=sys.stderr)
        elif number == MOST_PRINTS + 1:
            sentence = _("{file} prints no more from here: its rules run thousands of times.")
            builtins.print(sentence.format(file=source.name), file=sys.stderr)

    return printed


def _class_in(module: ModuleType) -> type:
    """Return the one class of the file that no other builds on."""
    found = {
        each: None
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Rules | Variant)
        and each.__module__ == MODULE
    }
    last = [each for each in found if not any(each in other.__mro__[1:] for other in found)]
    if len(last) == 1:
        return last[0]
    sentence = _("This file defines several games: {names}. Keep one in each file.")
    if not last:
        sentence = _(
            "There is no game in this file. It needs a class such as `class Mine(tablier.Rules):`. "
            "`tablier new NAME` writes one to start from."
        )
    raise Breach("", sentence.format(names=", ".join(each.__name__ for each in last)))


def _refuse_gaps(design: Declaration) -> None:
    secrets = ["hide", "guess", "seen"]
    needed = ["start", "moves", "play", *(secrets if any(map(design.has, secrets)) else [])]
    if missing := [method for method in needed if not design.has(method)]:
        sentence = _("The class {name} has no method {method}(). It needs: {methods}.")
        name, methods = design.kind.__name__, ", ".join(needed)
        raise Breach("", sentence.format(name=name, method=missing[0], methods=methods))
    if design.has("__init__") and "__init__" in vars(design.kind):
        raise Breach("", _("__init__() is never called. Set the attributes in start()."))
