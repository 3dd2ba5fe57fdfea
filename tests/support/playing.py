"""Games to test, and seeded ways to play them."""

import random

import tablier
from tablier.checking.lines import damaged as damaged, random_token as random_token


def variants():
    """Return every registered game at its defaults, and with each option changed in turn."""
    games = []
    for name in tablier.names():
        default = tablier.load(name)
        games.append(default)
        for option in default.offered:
            values = {*option.words, *option.numbers[:1], *option.numbers[-1:]} - {option.default}
            games += [tablier.load(name, **{option.name: v}) for v in sorted(values, key=str)]
    return games


def label(game):
    changed = [
        f"{o.name}={game.options[o.name]}"
        for o in game.offered
        if o.default != game.options[o.name]
    ]
    return "-".join([game.name, *changed])


def any_options(name, rng):
    """Return the game under a random value for each option."""
    offered = tablier.load(name).offered
    return tablier.load(name, **{o.name: rng.choice([*o.words, *o.numbers]) for o in offered})


def random_game(game, seed, pick=random_token):
    """Return the states of one game, the last included, and the moves between them."""
    rng = random.Random(seed)
    states, moves = [game.start()], []
    while states[-1].player != tablier.OVER:
        moves.append(pick(states[-1], rng))
        states.append(states[-1].play(moves[-1]))
    return states, moves


def some_states(game, count, seed=0):
    """Return states from all stages of random games, finished ones among them."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        states, _ = random_game(game, rng.random())
        found += [states[0], states[-1], *rng.sample(states, min(len(states), count // 2))]
    return found[:count]


def played(state, moves):
    """Return the state after moves joined by spaces."""
    for token in moves.split():
        state = state.play(token)
    return state
