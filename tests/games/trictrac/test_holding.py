"""Properties of matches in which both sides always hold, and so reach the late rules."""

from collections import Counter
from functools import cache, partial

import pytest

import tablier

from support.playing import random_game, random_token

JANS = (1, 7, 19)
OPTIONS = {"learner": {}, "classical": {"marking": "manual", "contre": "on", "exit": "strict"}}
every_style = pytest.mark.parametrize("style", OPTIONS)


def hold_and_build(jan, state, rng):
    """Hold, mark rightly, and mostly work at one jan, which random plays would seldom fill."""
    board, phase = state.board(), state.position.split()[5]
    if phase == "choose":
        return "hold"
    if phase in ("mark", "claim"):
        return f"mark:{board.gain if phase == 'mark' else board.due}"
    if phase != "play" or rng.random() < 0.2:
        return random_token(state, rng)

    def progress(action):
        after = board.after(action)
        counts = [after.count(board.turn, jan + k) for k in range(6)]
        wanted = sum(min(2, count) - k * max(0, count - 2) for k, count in enumerate(counts))
        return wanted, after.paired[board.turn].bit_count(), rng.random()

    return state.move(max(board.actions(), key=progress))


@cache
def turns(style):
    """Return each roll's state before, its breakdown, and the state in which it is played."""
    game, found = tablier.load("trictrac", **OPTIONS[style]), []
    for seed in range(24):
        states, moves = random_game(game, f"{style}{seed}", partial(hold_and_build, JANS[seed % 3]))
        for state, token in zip(states, moves, strict=False):
            if " roll " in state.position:
                rolled = state, game.breakdown(state, token)
            elif " play " in state.position:
                found.append((*rolled, state))
    return found


def side(state, seat):
    stacks = state.position.split()[seat].split(",")
    return Counter({int(point): int(count) for point, count in (s.split(":") for s in stacks)})


def full_jans(checkers):
    return [jan for jan in JANS if all(checkers[jan + k] >= 2 for k in range(6))]


@every_style
def test_the_matches_reach_filling_conserving_and_bearing_off(style):
    reached = {(item.jan, item.at) for _before, items, _state in turns(style) for item in items}
    assert reached >= {(jan, at) for jan in ("fill", "conserve") for at in JANS}
    assert reached >= {("exit", None), ("helpless", None)}


@every_style
def test_a_play_moves_the_checkers_that_it_names_and_no_others(style):
    for _before, items, state in turns(style)[::3]:
        seat = state.player
        for token in state.legal_moves():
            expected, after = side(state, seat), state.play(token)
            for start, end in (part.split("-") for part in token.split(".") if token != "pass"):
                expected[int(start)] -= 1
                expected.update([] if end == "off" else [int(end)])
            assert ("exit" in str(items)) == (expected.total() == 0)
            if expected.total():
                assert (side(after, seat), side(after, 1 - seat)) == (
                    +expected,
                    side(state, 1 - seat),
                )
            else:
                assert after.position.startswith("1:15 1:15 ")


@every_style
def test_a_jan_scores_exactly_when_every_legal_play_leaves_it_full(style):
    for _before, items, state in turns(style):
        checkers = side(state, state.player)
        if sum(count >= 2 for count in checkers.values()) < 4:
            continue
        scored = [(item.jan, item.at) for item in items if item.jan in ("fill", "conserve")]
        for token in state.legal_moves():
            full = full_jans(side(state.play(token), state.player))
            assert scored == [("conserve" if full_jans(checkers) else "fill", at) for at in full]


@every_style
def test_the_breakdown_adds_up_to_what_the_rules_pay(style):
    for before, items, state in turns(style):
        assert (items.gain, items.gift) == (state.board().gain, state.board().gift)
        for item in items:
            assert len(item.starts) == len(item.targets) == item.ways > 0
            assert all(side(before, items.roller)[start] for way in item.starts for start in way)


@every_style
def test_every_position_reads_back_and_can_be_drawn_and_told(style):
    for before, _items, state in turns(style)[::4]:
        twin, token = state.game.parse(state.position), state.legal_moves()[0]
        assert twin.legal_moves() == state.legal_moves()
        assert twin.play(token) == state.play(token)
        assert max(map(len, str(state).splitlines())) <= 80
        told = before.describe(state.position.split()[6], None) + state.describe(token, None)
        assert all(sentence.endswith(".") and "{" not in sentence for sentence in told)
