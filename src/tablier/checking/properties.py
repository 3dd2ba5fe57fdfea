"""Each property takes a line, and raises Broken unless it holds in the line's last state."""

import math
import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import Any

from tablier.checking.lines import Broken, CheckedLine, damaged
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Known, Screen
from tablier.core.drawing.scenes import Send
from tablier.core.errors import IllegalMove, InvalidPosition, quoted
from tablier.core.game import LONGEST_POSITION
from tablier.core.language import N_, _
from tablier.core.players import CHANCE, OVER
from tablier.core.rng import Rng
from tablier.core.state import State
from tablier.filegames.rules.game import PlainGame
from tablier.filegames.rules.tokens import TOKEN
from tablier.filegames.source import UNREPEATABLE

Property = Callable[[CheckedLine, Random], object]

WIDEST = 80
TRIED = 10  # of a position's moves, where trying all would be slow
SLIPS = 25


def demand(condition: object, sentence: str, **blanks: object) -> None:
    if not condition:
        raise Broken(_(sentence).format(**blanks))


def _facts(state: State[Any]) -> tuple[object, ...]:
    seen = [state.observation(seat) for seat in range(state.game.seats)]
    ending = state.winners, state.reason, state.points
    return state.player, state.legal_moves(), state.chances(), ending, seen


def _some(tokens: list[str], rng: Random) -> list[str]:
    return rng.sample(tokens, min(len(tokens), TRIED))


def _parsed(state: State[Any]) -> State[Any]:
    demand(
        len(state.position) <= LONGEST_POSITION,
        N_("The position cannot be read back: its text has over {most} characters. Keep less."),
        most=LONGEST_POSITION,
    )
    try:
        return state.game.parse(state.position)
    except InvalidPosition as error:
        sentence = _("The position cannot be read back from its text. {reason}")
        raise Broken(sentence.format(reason=error)) from error


def moves_have_one_token_and_one_id(line: CheckedLine, rng: Random) -> None:
    state, game = line.state, line.state.game
    tokens, actions = state.legal_moves(), state.board().actions()
    demand(tokens or state.player == OVER, N_("The game is not over, but there is no move."))
    demand(
        [*map(state.action, tokens)] == actions
        and [*map(state.move, actions)] == tokens
        and state.perft(1) == len(tokens),
        N_("A move is listed twice, or two moves have the same token."),
    )
    limit = game.chance_actions if state.player == CHANCE else game.actions
    for token, action in zip(tokens, actions, strict=True):
        sentence = N_("The action id of {move} is {action}, but the game declares {count} ids.")
        demand(0 <= action < limit, sentence, move=token, action=action, count=limit)
        demand(
            TOKEN.fullmatch(token) and game.normalise(f" {token.upper()} ") == token,
            N_("The token {move} cannot be typed or recorded. Use lower case, with no space."),
            move=quoted(token),
        )


def games_end_properly(line: CheckedLine, rng: Random) -> None:
    state, game, board = line.state, line.state.game, line.state.board()
    sentence = N_("The game has gone on for longer than its max_length, {count} moves.")
    demand(
        len(line.moves) + (state.player != OVER) <= game.max_length, sentence, count=game.max_length
    )
    demand(OVER <= state.player < game.seats, N_("A seat that does not exist is to move."))
    if state.player == OVER:
        demand(
            0 <= board.winners < 1 << game.seats and 0 <= board.ending < len(game.reasons),
            N_("The game has ended with a winner, or for a reason, that it does not declare."),
        )


def the_same_moves_give_the_same_game(line: CheckedLine, rng: Random) -> None:
    again = line.state.game.start()
    with suppress(IllegalMove):
        for token in line.moves:
            again = again.play(token)
    demand(again == line.state and again.legal_moves() == line.state.legal_moves(), UNREPEATABLE)


def the_position_holds_the_whole_state(line: CheckedLine, rng: Random) -> None:
    state, twin = line.state, _parsed(line.state)
    sentence = N_("Something is missing from the position's text: read back, it plays otherwise.")
    demand(twin.position == state.position and _facts(twin) == _facts(state), sentence)
    for token in _some(state.legal_moves(), rng)[:2]:
        demand(twin.play(token.upper()) == state.play(token), sentence)


def a_state_survives_a_pickle(line: CheckedLine, rng: Random) -> None:
    _parsed(line.state)
    twin = pickle.loads(pickle.dumps(line.state))
    demand(
        {twin} == {line.state} and twin.game.options == line.state.game.options,
        N_("A pickled state comes back as another, so workers would play a different game."),
    )


def other_moves_are_refused(line: CheckedLine, rng: Random) -> None:
    state = line.state
    before, legal = state.position, state.legal_moves()
    pool = sorted({token for each in rng.choices(line.states, k=8) for token in each.legal_moves()})
    pool = pool or line.states[0].legal_moves()
    slips = [damaged(token, rng) for token in rng.choices(legal or pool, k=20)]
    tries: list[Any] = [*rng.choices(pool, k=20), *slips, "", None, 7]
    for token in (token for token in tries if token not in legal):
        refusal = None
        try:
            state.play(token)
        except IllegalMove as error:
            refusal = error
        demand(
            refusal
            and re.fullmatch(r"[a-z]+(-[a-z]+)*", refusal.code)
            and str(refusal).endswith(".")
            and (refusal.code == "game-over" or not (state.player == OVER and token in pool)),
            N_("{move} must be refused with a code and a sentence; after the end, as game-over."),
            move=quoted(token),
        )
    demand(state.game.write(state.board()) == before, N_("A refusal has changed the board."))


def _accepted(
    text: str, read: Callable[[str], State[Any]], rng: Random
) -> Iterator[tuple[str, State[Any]]]:
    for slip in [damaged(text, rng) for _slip in range(SLIPS)]:
        try:
            state = read(slip)
        except InvalidPosition:
            continue
        yield slip, state


def a_damaged_position_is_refused_or_plays_on(line: CheckedLine, rng: Random) -> int:
    """Return how many were refused. Rules in Python need no guard, and so have none to check."""
    game, refused = line.state.game, SLIPS
    if isinstance(game, PlainGame):
        return 0
    for text, other in _accepted(line.state.position, game.parse, rng):
        sentence = N_("read() accepts {position}, but that is no position that write() gives.")
        demand(other.position == text, sentence, position=text)
        for _move in range(20):
            str(other)
            if other.player != OVER:
                other = _parsed(other.play(rng.choice(other.legal_moves())))
        refused -= 1
    return refused


def a_damaged_view_is_refused_or_sampled(line: CheckedLine, rng: Random) -> None:
    game = line.state.game
    if isinstance(game, PlainGame):
        return
    for view, world in _accepted(line.state.view(0), lambda t: game.sample(t, 0, seed=1), rng):
        sentence = N_("read_view() accepts {view}, but no position gives that view.")
        demand(_parsed(world).view(0) == view, sentence, view=view)


def a_sample_agrees_with_the_view(line: CheckedLine, rng: Random) -> None:
    state, game = line.state, _parsed(line.state).game
    for seat in range(game.seats):
        view, seed, title = state.view(seat), rng.getrandbits(32), game.seat_title(seat)
        try:
            world = game.sample(view, seat, seed=seed)
        except InvalidPosition as error:
            sentence = _("No position is found for the view of {seat}. {reason}")
            raise Broken(sentence.format(seat=title, reason=error)) from error
        demand(
            world == _parsed(world) == game.sample(view, seat, seed=seed),
            N_("One seed gives two guesses at what is hidden. Use only the given generator."),
        )
        demand(
            world.view(seat) == view
            and (world.player, world.winners) == (state.player, state.winners)
            and (game.hidden or world == state),
            N_("A guess at what is hidden from {seat} changes what that seat knows."),
            seat=title,
        )
        demand(
            world.observation(seat) == state.observation(seat)
            and world.diagram([seat]) == state.diagram([seat])
            and (state.player != seat or world.legal_moves() == state.legal_moves()),
            N_("The diagram, observation or moves of {seat} depend on what is hidden from it."),
            seat=title,
        )


def moves_keep_secrets(line: CheckedLine, rng: Random) -> None:
    """Where two moves leave a seat the same view, it must not see both whole, nor hear of more
    than it sees. It may see what kind of move each is."""
    state, game = line.state, line.state.game
    after = {token: state.play(token) for token in _some(state.legal_moves(), rng) if game.hidden}
    for seat in sorted({*range(game.seats)} - {state.player}):
        views = {token: each.view(seat) for token, each in after.items()}
        for pair in combinations(sorted(after), 2):
            one, other = pair
            if views[one] != views[other] or after[one] == after[other]:
                continue
            seen = state.seen(one, seat), state.seen(other, seat)
            alike = seen[0] != seen[1] or state.describe(one, seat) == state.describe(other, seat)
            demand(
                alike and seen != pair,
                N_("{seat} can tell {one} from {other}, though its view hides the difference."),
                seat=game.seat_title(seat),
                one=one,
                other=other,
            )


def observations_fill_their_shape(line: CheckedLine, rng: Random) -> None:
    game = line.state.game
    for numbers in map(line.state.observation, range(game.seats)):
        demand(
            len(numbers) == math.prod(game.observation_shape)
            and 0 <= min(numbers) <= max(numbers) <= 1,
            N_("An observation must fill observation_shape with numbers from 0 to 1."),
        )


def the_quick_random_move_has_the_right_odds(line: CheckedLine, rng: Random) -> None:
    state, tokens = line.state, line.state.legal_moves()
    if not tokens or isinstance(state.game, PlainGame):  # which has no quick way of its own
        return
    odds = dict(state.chances()) or dict.fromkeys(tokens, 1 / len(tokens))
    board, draws, dice = state.board(), 100 * len(tokens), Rng(rng.getrandbits(64))
    counts = Counter(board.random_action(dice) for _draw in range(draws))
    expected = {state.action(token): draws * odd for token, odd in odds.items()}
    chi_squared = sum((counts[action] - each) ** 2 / each for action, each in expected.items())
    demand(
        counts.keys() <= expected.keys()
        and all(counts[action] or each < 20 for action, each in expected.items())
        and chi_squared < len(tokens) + 6 * math.sqrt(2 * len(tokens)) + 6,
        N_("random_move() does not pick the legal moves with their true odds."),
    )


def all_can_be_told_and_drawn(line: CheckedLine, rng: Random) -> None:
    state, game, past = line.state, line.state.game, line.states[:-1]
    told = [game.verdict(state.board())] if state.player == OVER else []
    for token in _some(state.legal_moves(), rng)[:1]:
        told += state.describe(token, rng.randrange(game.seats), past) + state.describe(token, None)
        if state.player >= 0:
            own = state.describe(token, state.player, past)
            demand(
                state.seen(token, state.player) == token and (own or isinstance(game, PlainGame)),
                N_("A seat is not told of its own move, {move}."),
                move=token,
            )
            told.append(game.prompt(state.board()))
    for sentence in told:
        message = N_("A sentence is empty, or has a blank that is not filled in: {text}")
        demand("{" not in sentence and sentence.strip(), message, text=quoted(sentence))
    for viewers in [range(game.seats), *([[], [rng.randrange(game.seats)]] if game.hidden else [])]:
        width = max(map(len, state.diagram(viewers).splitlines()), default=0)
        message = N_("The diagram is {count} columns wide, and a terminal has {most}.")
        demand(width <= WIDEST, message, count=width, most=WIDEST)


def every_move_can_be_made_in_the_browser(line: CheckedLine, rng: Random) -> None:
    state, game = line.state, line.state.game
    boards, seat = [each.board() for each in line.states], max(state.player, 0)
    painter = game.painter()(
        Known(game, boards, line.moves, len(line.moves), Screen(seat, seat, True))
    )
    scenes = pictures.reachable(painter).values()
    pictures.picture(painter.table(), painter.scene(None))
    leads = [lead for s in scenes for lead in (*s.touches.values(), *s.buttons.values(), s.auto)]
    sent = {token for lead in leads if isinstance(lead, Send) for token in lead.tokens}
    for token in state.legal_moves() if state.player >= 0 else ():
        demand(token in sent, N_("No touch or button plays {move} in the browser."), move=token)


def the_position_can_be_judged(line: CheckedLine, rng: Random) -> None:
    board = line.state.board()
    if board.player != OVER and (strategy := line.state.game.strategy()):
        evaluation = strategy.evaluation(strategy.weights())
        chances = evaluation.chances(board) if evaluation.rests(board) else []
        board.check()
        demand(all(0 <= each <= 1 for each in chances), N_("The evaluation gives no number."))


# These two are quick, and others rely on them: they are asked of every position that is met.
BASIC: tuple[Property, ...] = (games_end_properly, moves_have_one_token_and_one_id)
FURTHER: tuple[Property, ...] = (
    the_same_moves_give_the_same_game,
    the_position_holds_the_whole_state,
    a_state_survives_a_pickle,
    other_moves_are_refused,
    a_sample_agrees_with_the_view,
    moves_keep_secrets,
    observations_fill_their_shape,
    all_can_be_told_and_drawn,
    the_position_can_be_judged,
    every_move_can_be_made_in_the_browser,
    the_quick_random_move_has_the_right_odds,
    a_damaged_position_is_refused_or_plays_on,
    a_damaged_view_is_refused_or_sampled,
)
