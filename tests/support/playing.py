"""Games to test, and seeded ways to play them."""

import random

import tablier
from tablier.checking.lines import damaged as damaged, random_token as random_token

# Options that are changed together, since their games are long. `any_options` mixes them.
TOGETHER = {
    "trictrac": [
        {"partie": "ecrire", "quota": 1, "lead": "alternate", "queue": "off", "rencontre": "on"},
        {"rencontre": "on", "pile": "on", "margot": "on"},
    ]
}


def variants():
    """Return every registered game at its defaults, and with each option changed in turn."""
    games = []
    for name in tablier.names():
        default = tablier.load(name)
        games.append(default)
        together = TOGETHER.get(name, [])
        games += [tablier.load(name, **options) for options in together]
        for option in default.offered:
            if any(option.name in options for options in together):
                continue
            values = {*option.words, *option.numbers[:1], *option.numbers[-1:]} - {option.default}
            changes = [{**option.needs, option.name: value} for value in sorted(values, key=str)]
            games += [tablier.load(name, **change) for change in changes]
    return games


def label(game):
    changed = [
        f"{o.name}={game.options[o.name]}"
        for o in game.offered
        if o.default != game.options[o.name]
    ]
    return "-".join([game.name, *changed])


def any_options(name, rng):
    """Return the game under a random value for each option that can apply."""
    offered = tablier.load(name).offered
    chosen = {o.name: rng.choice([*o.words, *o.numbers]) for o in offered}
    applying = [o.name for o in offered if o.needs.items() <= chosen.items()]
    return tablier.load(name, **{each: chosen[each] for each in applying})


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


def before_a_showdown():
    """Return the record of a person against a bot, and the person's move that ends its round."""
    state, moves = tablier.load("turnstile").start(), []
    while True:
        move = next(move for move in state.legal_moves() if move != "fold")
        if state.player >= 0 and state.play(move).player < 0 and not move.startswith("meld"):
            return f'[Game "turnstile"][Seat{1 - state.player} "novice"] {" ".join(moves)}', move
        state = state.play(move)
        moves.append(move)
