"""Changes that keep most of an input's structure, so that they get past the first checks."""

import json
import re
import struct

from tablier.checking.lines import damaged

EDGES = [0, 1, 2, 3, 4, 7, 8, 9, 12, 13, 15, 16, 21, 31, 32, 52, 63, 64, 99, 127, 128, 255, 256]
EDGES += [999, 2**15, 2**16, 10**9 - 1, 2**31 - 1, 2**31, 2**32, 2**63, 2**64, 10**40]
ODD_TEXT = [
    *"\0\t\r\n\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ud800\U0001f3b2\"'\\{}[]<>%&=,:;/?#.-+*",
    *"\N{KELVIN SIGN}\N{SUPERSCRIPT TWO}\N{ARABIC-INDIC DIGIT FIVE}\N{COMBINING ACUTE ACCENT}",
    *("", "{0}", "%s", "nan", "inf", "1e999", "-1", "00", "self", "..", "9" * 5000),
]
ODD_VALUES = [None, True, False, -1, 0.5, -1e30, 1e308, -(2**63) - 1, "", [], {}, [[]], {"": {}}]
ODD_WORDS = [
    *(struct.pack("<f", each) for each in (float("nan"), float("inf"), 3e38, -9e5, 9e5, 1e-44)),
    *(b"\xff\x7f", b"\0\x80", b"\xff\xff\xff\x7f", b"\0\0\0\x80", b"\0", b"\xff", b"\x80", b"\x7f"),
]
# From the coarsest: lines, fields, parts of a field, items of a list, runs, pairs and characters.
GRAINS = [r"[^\n]+", r"\S+", r"\S+", r"[^\s/]+", r"[^\s/,;]+", r"\d+|[A-Za-z]+", r"\w\w", r"\S"]


def text(sound, donor, rng):
    """Return the text with one change. `donor` is another text of the same kind."""
    change = rng.choices(
        [_spliced, _rearranged, _renumbered, _transferred, _salted, _pumped, _slipped],
        [6, 8, 4, 3, 2, 0.3, 2],
    )[0]
    return change(sound, donor, rng) or _salted(sound, donor, rng)


def _spans(whole, pattern):
    return [found.span() for found in re.finditer(pattern, whole, re.ASCII)]


def _replaced(whole, *changes):
    for (start, end), new in sorted(changes, reverse=True):
        whole = whole[:start] + new + whole[end:]
    return whole


def _spliced(sound, donor, rng):
    """Take some of the donor's parts, mostly from the same place."""
    grain = rng.choice(GRAINS)
    own, other = _spans(sound, grain), _spans(donor, grain)
    if own and other:
        places = {rng.randrange(len(own)) for _each in range(rng.choice([1, 1, 2, 3]))}
        pairs = [(at, at if rng.random() < 0.7 else rng.randrange(len(other))) for at in places]
        taken = [(own[at], donor[slice(*other[source % len(other)])]) for at, source in pairs]
        return _replaced(sound, *taken)


def _rearranged(sound, donor, rng):
    """Swapping and moving keep the number of cards or pieces, which readers check."""
    spans = _spans(sound, rng.choice(GRAINS))
    if len(spans) > 1:
        one, other = rng.sample(spans, 2)
        first, second = sound[slice(*one)], sound[slice(*other)]
        joined = second + rng.choice(["", "", sound[other[1] : other[1] + 1]]) + first
        return rng.choice(
            [
                _replaced(sound, (one, second), (other, first)),
                _replaced(sound, (one, second), (other, first)),
                _replaced(sound, (one, ""), (other, joined)),
                _replaced(sound, (other, joined)),
                _replaced(sound, (one, second)),
                _replaced(sound, (one, rng.choice(["-", first.swapcase()]))),
                _replaced(sound, ((one[0], one[1] + 1), "")),
            ]
        )


def _renumbered(sound, donor, rng):
    if spans := _spans(sound, r"\d{1,18}"):
        span = rng.choice(spans)
        near = int(sound[slice(*span)]) + rng.choice([-2, -1, 1, 2])
        return _replaced(sound, (span, str(rng.choice([near, rng.choice(EDGES)]))))


def _transferred(sound, donor, rng):
    """Move an amount from one number to another, which keeps their sum."""
    if len(spans := _spans(sound, r"\d{1,18}")) > 1:
        one, other = rng.sample(spans, 2)
        first, second = int(sound[slice(*one)]), int(sound[slice(*other)])
        amount = rng.choice([first, rng.randint(0, first)])
        return _replaced(sound, (one, str(first - amount)), (other, str(second + amount)))


def _salted(sound, donor, rng):
    at = rng.randint(0, len(sound))
    span = rng.choice([(at, at), *_spans(sound, rng.choice(GRAINS))[at % 9 :][:1]])
    return _replaced(sound, (span, rng.choice(ODD_TEXT)))


def _pumped(sound, donor, rng):
    at = rng.randint(0, len(sound))
    piece = rng.choice([sound[at : at + rng.randint(1, 4)], rng.choice(ODD_TEXT)[:4]])
    return sound[:at] + piece * rng.choice([40, 900, 5000]) + sound[at:]


def _slipped(sound, donor, rng):
    return damaged(sound, rng)


def value(sound, rng):
    """Return JSON data with one change, at any depth."""
    if rng.random() < 0.1:
        return rng.choice([*ODD_VALUES, *ODD_TEXT, [sound]])
    if isinstance(sound, dict) and sound:
        key = rng.choice(list(sound))
        others = {name: each for name, each in sound.items() if name != key}
        if rng.random() < 0.15:
            return rng.choice([others, others | {text(key, key, rng): sound[key]}])
        return sound | {key: value(sound[key], rng)}
    if isinstance(sound, list) and sound:
        at = rng.randrange(len(sound))
        items = rng.choice([[], [sound[at]] * rng.choice([2, 70]), *[[value(sound[at], rng)]] * 4])
        return [*sound[:at], *items, *sound[at + 1 :]]
    if isinstance(sound, bool):
        return not sound
    if isinstance(sound, int | float):
        return rng.choice([sound - 1, sound + 1, sound * 2, -sound, 9e5, *rng.sample(EDGES, 3)])
    return text(sound, sound, rng) if isinstance(sound, str) else rng.choice(EDGES)


def document(sound, rng):
    """Return a line of JSON with a change to its data or, now and then, to its syntax."""
    if rng.random() < 0.1:
        return rng.choice([data(sound, rng), data(sound, rng), sound[:-1] + b',"a":' + b"[" * 9000])
    return json.dumps(value(json.loads(sound), rng), separators=(",", ":")).encode()


def numbers(sound, rng):
    """Return packed arrays of the same length, with a stretch of extreme or random values."""
    start = rng.choice([0, rng.randint(0, len(sound)) & -4, max(len(sound) - 400, 0) & -4])
    size = min(rng.choice([4, 4, 400, len(sound)]), len(sound) - start)
    filling = rng.choice([rng.choice(ODD_WORDS) * size, rng.randbytes(size)])
    return sound[:start] + filling[:size] + sound[start + size :]


def data(sound, rng):
    """Return bytes as a failing disk or transfer leaves them."""
    at = rng.choice([rng.randint(0, len(sound)), rng.randint(0, min(len(sound), 300))])
    flipped = bytes(each ^ 1 << rng.randrange(8) for each in sound[at : at + 1])
    return rng.choice(
        [
            sound[:at],
            sound[:at] + flipped + sound[at + 1 :],
            sound[:at] + flipped + sound[at + 1 :],
            sound[:at] + rng.randbytes(rng.randint(1, 8)) + sound[at:],
            sound[:at] + sound[at + rng.randint(1, 40) :],
            sound + sound[at:],
            sound.replace(b"\n", b"\r\n"),
        ]
    )
