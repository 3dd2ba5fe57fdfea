"""Whatever enters the library gets a result, or a TablierError of one short line."""

import random
from importlib.metadata import EntryPoint

import pytest

import tablier
from tablier.core import catalogue, registry
from tablier.core.options import read_pairs

from support.playing import damaged

ODD = [
    *(None, True, -1, 2, 10**5000, -(10**5000), 1.5, float("nan"), 1j, b"pb2", [], {}, object()),
    *("", " ", "\x1b[2J", "\0", "\ud800", "x" * 10_000, "9" * 5000, [10**5000], [[0]]),
    *("\N{ARABIC-INDIC DIGIT FIVE}", "\N{SUPERSCRIPT TWO}", "{0}", "a\nb"),
]
GAME = tablier.load("ticgotac")
STATE = GAME.start()
ENTRANCES = {
    "name": tablier.load,
    "option": lambda value: tablier.load("ticgotac", size=value),
    "option name": lambda value: (
        tablier.load("ticgotac", **{str(value)[:99]: 1})
        if isinstance(value, str)
        else tablier.load("ticgotac", line=value)
    ),
    "position": GAME.parse,
    "view": lambda value: GAME.sample(value, 0),
    "sample's seat": lambda value: GAME.sample(STATE.position, value),
    "sample's seed": lambda value: GAME.sample(STATE.position, 0, seed=value),
    "token": STATE.play,
    "action": STATE.move,
    "seat": STATE.view,
    "seen move": lambda value: STATE.seen(value, 0),
    "seen seat": lambda value: STATE.seen("pb2", value),
    "observer": STATE.observation,
    "depth": STATE.perft,
    "spec": tablier.bot,
    "seed": lambda value: tablier.bot("random", seed=value).choose(STATE),
}


def refusal(call, *arguments):
    """Return the message, or None if the call succeeds."""
    try:
        call(*arguments)
    except tablier.TablierError as error:
        assert str(error).isprintable() and 0 < len(str(error)) < 250
        return str(error)
    return None


@pytest.mark.parametrize("entrance", ENTRANCES)
def test_odd_values_are_refused_or_taken(entrance):
    messages = [refusal(ENTRANCES[entrance], value) for value in ODD]
    assert messages.count(None) <= 5  # only None and the whole numbers ever pass


@pytest.mark.parametrize("name", tablier.names())
def test_damaged_options_are_refused_or_load(name):
    rng, options = random.Random(1), tablier.load(name).options
    pairs = [f"{key}={value}" for key, value in options.items()] or ["size=5"]

    def load(pair):
        assert tablier.load(name, **read_pairs([pair])).start().legal_moves()

    assert any([refusal(load, damaged(rng.choice(pairs), rng)) for _ in range(300)])


def test_damaged_bot_specs_are_refused_or_build():
    rng = random.Random(2)
    specs = ["random", "mcts:simulations=20,threads=2", "mcts:seconds=0.5", "club:nodes=9,memory=1"]
    messages = [refusal(tablier.bot, damaged(rng.choice(specs), rng)) for _ in range(2000)]
    assert any(messages) and not all(messages)


@pytest.mark.parametrize(
    ("call", "value", "said"),
    [
        (tablier.load, "chess", "ticgotac, tricala"),
        (ENTRANCES["option"], 10, "3 to 9"),
        (ENTRANCES["option"], True, "3 to 9"),
        (ENTRANCES["option name"], "colour", "size, board"),
        (lambda size: tablier.load("ticgotac", size=size, SIZE=size), 4, "twice"),
        (tablier.bot, "deep-blue", "random, mcts"),
        (tablier.bot, "mcts:depth=3", "simulations"),
        (tablier.bot, "mcts:seconds=nan", "a number from"),
        (tablier.bot, "mcts:threads=0", "from 1"),
        (tablier.bot, "mcts:threads", "NAME=VALUE"),
        (ENTRANCES["seed"], "1", "whole number"),
        (STATE.view, 2, "0 to 1"),
        (STATE.view, -1, "0 to 1"),
    ],
)
def test_a_refusal_says_what_to_do_instead(call, value, said):
    assert said in refusal(call, value)


def test_a_broken_plug_in_hides_no_other_game(monkeypatch):
    working = tablier.names()
    entries = registry._entries() | {
        "gone": EntryPoint("gone", "tablier_gone:Game", "tablier.games"),
        "odd": EntryPoint("odd", "os:sep", "tablier.games"),
    }
    monkeypatch.setattr(registry, "_entries", lambda: entries)
    assert "could not be loaded" in refusal(tablier.load, "gone")
    assert "could not be loaded" in refusal(tablier.load, "odd")
    assert [game.name for game in catalogue.installed()] == working
