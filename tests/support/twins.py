"""Twin deals: two matches that differ only in cards which the observer has never seen."""

import itertools
import random
import re

import tablier

from support.playing import random_game

CARDS = [rank + suit for rank in "23456789tjqka" for suit in "cdhs"]


def _swapped(token, one, other):
    verb, colon, cards = token.partition(":")
    swap = {one: other, other: one}
    return verb + colon + re.sub(f"{one}|{other}", lambda card: swap[card[0]], cards)


def _knowledge(game, moves, seat):
    state, known = game.start(), []
    for token in moves:
        seen = state.seen(token, seat)
        state = state.play(token)
        known += [seen, state.view(seat)]
    return known


def twins(seat, seed, share):
    """Return two lists of moves that `seat` cannot tell apart, and its rival can."""
    game = tablier.load("turnstile", rounds=3)
    states, moves = random_game(game, seed)
    turns = [ply for ply, state in enumerate(states) if state.player >= 0]
    moves = moves[: turns[int(share * len(turns))]]
    own, rivals = _knowledge(game, moves, seat), _knowledge(game, moves, 1 - seat)
    pairs = [*itertools.combinations(CARDS, 2)]
    for pair in random.Random(seed).sample(pairs, len(pairs)):
        other = [_swapped(token, *pair) for token in moves]
        try:
            if _knowledge(game, other, seat) == own and _knowledge(game, other, 1 - seat) != rivals:
                return moves, other
        except tablier.IllegalMove:
            continue
    raise AssertionError("this deal has no twin")
