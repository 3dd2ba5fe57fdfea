"""A roll counted aloud, and the drill that asks for it on a position from quick play."""

import random
from collections.abc import Iterator

from tablier.core.evaluation import Evaluation
from tablier.core.game import Game
from tablier.core.language import _, listed
from tablier.core.tutor import Drill
from tablier.games.trictrac.bot.strategy import ORDINARY
from tablier.games.trictrac.rules import geometry, scoring
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import (
    CLAIM,
    COIN_HIT,
    CONSERVE,
    EXIT,
    FALSE_HIT,
    FILL,
    HELPLESS,
    HIT,
    MEZEAS,
    MOST_ROLLS,
    ROLL,
    ROLLS,
    SIX_TABLES,
    TWO_TABLES,
)
from tablier.games.trictrac.teaching.reasons import tokens
from tablier.games.trictrac.teaching.roll_odds import settled, true_mark
from tablier.games.trictrac.text import jans, words
from tablier.games.trictrac.text.breakdown import Item, break_down

OPENING_JANS = (SIX_TABLES, TWO_TABLES, MEZEAS)
# What a drill sets out to ask about, and how often. None is a roll that scores nothing.
TOPICS = {HIT: 8, COIN_HIT: 3, FILL: 5, CONSERVE: 3, FALSE_HIT: 4, HELPLESS: 2, EXIT: 2, None: 2}
TOPICS |= dict.fromkeys(OPENING_JANS, 1)
PLAYED_ROLLS = 160  # about two settings played to the last checker
ENOUGH = 40  # rolls to choose among


def working(thrown: TrictracBoard, high: int, low: int, receiver: int) -> str:
    """Say what a roll gives one side, item by item."""
    items = break_down(thrown, high, low).received_by(receiver)
    total, seat = sum(item.points for item in items), words.title(receiver)
    if not items:
        return _("This roll scores nothing for {seat}.").format(seat=seat)
    if len(items) == 1:
        return jans.explain(items[0], thrown.turn)
    return " ".join([_("{total} points in all.").format(total=total), *map(_briefly, items)])


def _briefly(item: Item) -> str:
    """Several whole explanations would not fit on a phone."""
    starts = [str(start) for way in item.starts for start in way]
    sentence = _("{item}, from {starts}: {points}.") if starts else _("{item}: {points}.")
    return sentence.format(item=jans.label(item), starts=listed(starts), points=item.points)


def drill(game: Game[TrictracBoard], seed: int) -> Drill:
    """`game` must have manual marking."""
    rng, judge = random.Random(seed), ORDINARY.evaluation(ORDINARY.weights())
    [topic] = rng.choices([*TOPICS], [*TOPICS.values()])
    boards = _positions(game, judge, rng, opening=topic in OPENING_JANS)
    board, outcome, topic = _chosen(boards, topic, rng)
    high, low = ROLLS[outcome]
    line, seat = [outcome], board.turn
    question = _("You are {seat}, and roll {high} and {low}. Mark what that scores for you.")
    asked = board.after(outcome)
    if topic in (FALSE_HIT, HELPLESS):
        thrown, line = settled(board, line)
        line.append(_sensible(judge, thrown))
        asked, seat = thrown.after(line[-1]), 1 - seat
        question = _(
            "You are {seat}, and {rival} has rolled {high} and {low}. Claim what that gives you."
        )
    *intro, answer = tokens(board, [*line, true_mark(asked)])
    told = working(board, high, low, seat)
    if asked.phase != CLAIM and asked.gift:
        aside = _("The {points} points that it gives away are for {rival} to claim.")
        told += " " + aside.format(points=asked.gift, rival=words.title(1 - seat))
    text = question.format(seat=words.title(seat), rival=words.title(1 - seat), high=high, low=low)
    return Drill(game.parse(game.write(board)), tuple(intro), text, answer, told)


def _chosen(
    boards: Iterator[TrictracBoard], topic: int | None, rng: random.Random
) -> tuple[TrictracBoard, int, int | None]:
    """Return a board and a roll on the topic, or on another if play brings none; and its topic."""
    found: dict[int | None, list[tuple[TrictracBoard, int]]] = {}
    for board in boards:
        for outcome, dice in enumerate(ROLLS):
            scored = {way[0] for way in scoring.ways(board, board.turn, *dice)}
            if not scored and min(board.rolls) < MOST_ROLLS:
                continue  # too plainly nothing
            for jan in scored or [None]:
                found.setdefault(jan, []).append((board, outcome))
        if topic not in (HIT, FALSE_HIT, None) and len(found.get(topic, ())) >= ENOUGH:
            break
    if topic not in found:
        topic = rng.choice([*found])
    return *rng.choice(found[topic]), topic


def _positions(
    game: Game[TrictracBoard], judge: Evaluation, rng: random.Random, *, opening: bool
) -> Iterator[TrictracBoard]:
    """Yield boards that wait for a roll, with no score, so that the token starts from home."""
    board = start = game.opening()
    start.enter(ROLL, rng.randrange(2))
    for _roll in range(PLAYED_ROLLS):
        yield board
        thrown = settled(board, [rng.choice(geometry.THROWS)])[0]
        board = settled(thrown, [_sensible(judge, thrown)])[0]
        board.holes, board.points, board.bredouille = [0, 0], [0, 0], [False, False]
        if opening and min(board.rolls) == MOST_ROLLS:
            board = start


def _sensible(judge: Evaluation, thrown: TrictracBoard) -> int:
    return max(thrown.actions(), key=lambda each: judge.chances(thrown.after(each))[thrown.turn])
