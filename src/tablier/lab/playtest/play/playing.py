"""Plays one game, and notes all that a playtest wants to know of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tablier.bots.bot import Bot
from tablier.core.board import Board
from tablier.core.players import CHANCE, OVER, shares
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.lab.playtest.play.leads import Story, by_team, judged, story

ELIDED = "\N{HORIZONTAL ELLIPSIS}"
PLACES = re.compile(r"[a-z]?[0-9]+(?:\.[a-z]?[0-9]+(?:-[0-9]+)?)*")  # a list of them counts as one


@dataclass(frozen=True)
class Outcome:
    """One game. A *choice* is a seat's move that was not its only one."""

    moves: tuple[str, ...]  # chance's too
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    reason: str
    length: int  # in seats' moves
    choices: int
    branches: int  # the legal moves of all its choices
    opening: tuple[int, str] | None  # the first choice: its seat and its token
    offered: tuple[str, ...] = ()  # each move that was legal at some choice
    chosen: tuple[str, ...] = ()
    story: Story | None = None
    unaided: int = 0  # the choices since chance last moved
    points: tuple[float, ...] | None = None  # by side
    margin: float | None = None  # in points, between the best side and the next


def play(
    start: State[Any],
    bots: Sequence[Bot | None],
    seed: int,
    *,
    forced: str | None = None,
    random_choices: int = 0,
    followed: bool = False,
    told: bool = False,
    trained: bool = False,
) -> Outcome:
    """Play to the end. A seat with no bot moves at random, as all do for the first few choices.

    `forced` is the first choice. If `followed`, note the moves offered; if `told`, the story,
    as `trained` weights see it or the heuristic.
    """
    game, board, rng = start.game, start.board(), Rng(seed)
    moves: list[str] = []
    masked = game.hidden and any(bots)
    seen: list[list[str]] = [[] if masked else moves for _seat in bots]
    boards: list[Board] = []
    offered: set[str] = set()
    chosen: list[tuple[int, str]] = []
    branches = unaided = 0
    while (seat := board.player) != OVER:
        legal = [] if seat == CHANCE else board.actions()
        bot = bots[seat] if len(legal) > 1 and len(chosen) >= random_choices else None
        state = State(game, board)
        if forced is not None and len(legal) > 1 and not chosen:
            action = state.action(forced)
        elif bot:
            action = state.action(bot.choose(state, seen[seat]))
        else:
            action = board.random_action(rng)
        token = game.token(board, action)
        boards.append(board)
        unaided = 0 if seat == CHANCE else unaided + (len(legal) > 1)
        if len(legal) > 1:
            branches += len(legal)
            chosen.append((seat, token))
            offered.update(state.legal_moves() if followed else ())
        for viewer, history in enumerate(seen if masked else ()):
            history.append(game.mask_token(board, token, viewer))
        moves.append(token)
        board = board.after(action)
    end = State(game, board)
    assert end.scores is not None and end.winners is not None and end.reason is not None
    taken = {token for _seat, token in chosen} if followed else set()
    scores = end.scores if game.individual else shares(end.winners, game.seats, game.sides)
    points = game.side_points(board)
    ranked = sorted(points or (), reverse=not (game.stakes and game.stakes.sign < 0))
    return Outcome(
        tuple(moves),
        scores,
        end.winners,
        end.reason,
        sum(each.player != CHANCE for each in boards),
        len(chosen),
        branches,
        chosen[0] if chosen else None,
        tuple(sorted(offered)),
        tuple(sorted(taken)),
        story(judged(game, boards, rng.new_seed(), trained=trained), by_team(game, scores))
        if told and len(game.sides) > 1
        else None,
        unaided,
        points,
        abs(ranked[0] - ranked[1]) if len(ranked) > 1 else None,
    )


@lru_cache(maxsize=1 << 14)
def kind_of(token: str) -> str:
    """Return a token with its squares, numbers and cards left out: `fold`, `swap:…`, `…-…`."""
    verb, colon, _rest = token.partition(":")
    return f"{verb}:{ELIDED}" if colon and verb.isalpha() else PLACES.sub(ELIDED, token)
