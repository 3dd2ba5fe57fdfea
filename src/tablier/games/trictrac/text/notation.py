"""Trictrac's tokens: `o52`, `65`, `mark:4`, `hold`, `go`, `pass`, `1-12` and `6-12.7-12`."""

import re
from functools import lru_cache

from tablier.core.inputs import lower
from tablier.core.state import LONGEST_TOKEN
from tablier.games.trictrac.rules import geometry, plays
from tablier.games.trictrac.rules.board import TrictracBoard, declared
from tablier.games.trictrac.rules.geometry import CLAIM, MARK, OFF, OPEN, PLAY, ROLL

Part = tuple[int, int]  # where one checker starts and ends

OUTCOMES = [
    f"{'' if outcome < geometry.FIRST_OPENING else 'o'}{first}{second}"
    for outcome, (first, second) in enumerate(geometry.OUTCOMES)
]
ROLLS = dict(zip(OUTCOMES, geometry.ROLLS, strict=False))
MARKS = {move: f"mark:{declared(move)}" for move in range(geometry.FIRST_MARK, geometry.ACTIONS)}
DECISIONS = {geometry.HOLD: "hold", geometry.GO: "go", **MARKS}
FIXED_TOKENS = {*OUTCOMES, *DECISIONS.values()}  # all but the plays

POINT = r"(?:[1-9]|1[0-9]|2[0-4])"
LOOSE_PART = re.compile(rf"({POINT})(?:[-/]{POINT})?[-/]({POINT}|25|off)")
JOINT = re.compile(r"\s*(?:[-=]?>|[-/\u2013\u2192]|\b(?:to|[aà])\b)\s*")
AND = re.compile(r"(?<=[0-9f]) ?(?:[&+]|\b(?:and|et)\b) ?(?:de )?(?=[0-9])|^de ")
ODDLY_JOINED = re.compile(r"[*>(\u2013\u2192&+x\xd7aàt]|[-/]\s|\s[-/]")
TWICE = re.compile(r"([^\s,;.()]+)\s*(?:\(\s*2\s*\)|[x\xd7] ?2$)")
STANDSTILL = re.compile(r"(?<![0-9/-])([1-6])[-/]\1(?![0-9/-])")
LOOSE_DICE = re.compile(r"(o)?([1-6]) ?(?:([-&+x\xd7]|and|et) ?)?([1-6]) ?:?")
DICE_TOLD_AGAIN = re.compile(r"([1-6])(?:[- ]?([1-6]) ?:|([1-6]) ) ?(.+)")
LOOSE_MARK = re.compile(r"(?:(?:mark|claim)[ :=]*|(?=.* p))([0-9]{1,2})(?: (?:points?|pts))?")
SIDED_POINT = re.compile(rf"\b([bn])({POINT})\b")  # counted from the talon of Blanc, or of Noir


def unpack(parts: int) -> list[Part]:
    pairs = [(plays.start_of(parts, part), plays.end_of(parts, part)) for part in range(2)]
    return [(start, end) for start, end in pairs if start]


@lru_cache(maxsize=4096)
def play_token(steps: int) -> str:
    """Return the token of some packed steps or parts."""
    parts = unpack(plays.parts_of(steps))
    return ".".join(f"{start}-{'off' if end == OFF else end}" for start, end in parts) or "pass"


def token(board: TrictracBoard, action: int) -> str:
    if board.phase == PLAY:
        return play_token(board.parts(action))
    return OUTCOMES[action] if board.phase in (OPEN, ROLL) else DECISIONS[action]


def _loose_steps(text: str) -> int | None:
    """Return the steps of one or two words such as `1/7/12`, or None."""
    words = re.findall(r"[^\s,;.]+", text)
    if not 1 <= len(words) <= 2:
        return None
    points = []
    for word in words:
        match = LOOSE_PART.fullmatch(word)
        if match is None:
            return None
        points += [OFF if name == "off" else int(name) for name in match.groups()]
    return plays.pack(*[*points, 0, 0][:4])


def _rejoined(text: str) -> str:
    """Return parts as `1-7 1-6`, however their points are joined."""
    if len(text) > LONGEST_TOKEN or not ODDLY_JOINED.search(text):
        return text
    text = AND.sub(" ", text.replace("*", ""))  # a star is a hit
    return TWICE.sub(r"\1 \1", JOINT.sub("-", text))


def normalise(text: str) -> str:
    """Also take `7-12 6-12`, `1/7/12`, `8-10,5-8`, `19/25`, `1→7*`, `1 to 7` and `1/4(2)`."""
    text = lower(text.strip())
    steps = _loose_steps(_rejoined(text))
    return text if steps is None else play_token(steps)


def reading(board: TrictracBoard, text: str) -> str:
    """Also take what needs the board: dice as `5-6:`, `claim 4`, `B12-N7` and `65: 1/7 1/6`."""
    text = lower(text.strip())
    if board.phase in (MARK, CLAIM) and (mark := LOOSE_MARK.fullmatch(text)):
        return f"mark:{mark[1]}"
    if dice := LOOSE_DICE.fullmatch(text):
        opening, one, joint, other = dice.groups()
        if opening or (board.phase == OPEN and joint and one != other):
            return f"o{one}{other}"
        if board.phase == ROLL or joint != "-" or one >= other:
            return max(one, other) + min(one, other)
    told = board.phase == PLAY and DICE_TOLD_AGAIN.fullmatch(text)
    if told and sorted([int(told[1]), int(told[2] or told[3])]) == [board.low, board.high]:
        text = told[4]

    def own(point: re.Match[str]) -> str:
        return point[2] if "bn".index(point[1]) == board.turn else str(OFF - int(point[2]))

    parts = SIDED_POINT.sub(own, text) if "b" in text or "n" in text else text
    token = normalise(parts)
    # In `1-4 4-4` the second word is the next roll, which must not merge into the play.
    return text if token != parts and STANDSTILL.search(_rejoined(parts)) else token


def read_play(text: str) -> list[Part] | None:
    """Return the parts of a well-formed play token, or None."""
    steps = 0 if text == "pass" else _loose_steps(text)
    if steps is None or play_token(steps) != text:
        return None
    parts = unpack(steps)
    return parts if all(start < end for start, end in parts) else None
