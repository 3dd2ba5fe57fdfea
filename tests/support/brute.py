"""Wins in a few turns, by trying every move through the public API. It shares nothing with the
coach. With dice, a result counts only if it follows from every roll."""

from functools import lru_cache

from tablier import CHANCE, OVER


def _children(state):
    return (state.play(token) for token in state.legal_moves())


def can_win(state, seat, rolls=1):
    """Return whether the seat wins alone before another seat moves."""
    if state.player == OVER:
        return state.winners == (seat,)
    if state.player == CHANCE:
        return rolls > 0 and all(can_win(each, seat, rolls - 1) for each in _children(state))
    return state.player == seat and any(can_win(each, seat, rolls) for each in _children(state))


def must_lose(state, seat, rolls=1):
    """Return whether the seat loses in its turn, or the next seat can win, whatever it does."""
    if state.player == OVER:
        return bool(state.winners) and seat not in state.winners
    if state.player == CHANCE:
        return rolls > 0 and all(must_lose(each, seat, rolls - 1) for each in _children(state))
    if state.player == seat:
        return all(must_lose(each, seat, rolls) for each in _children(state))
    return can_win(state, state.player, rolls)


def oversight(state, token):
    """Return "missed" or "allowed" for a move that overlooks an avoidable win in one."""
    seat, after = state.player, state.play(token)
    if can_win(state, seat):
        return None if can_win(after, seat) else "missed"
    return "allowed" if must_lose(after, seat) and not must_lose(state, seat) else None


@lru_cache(maxsize=2**16)
def loses_within(state, seat, turns):
    """In a game for two, return whether the rival can force a win in so many turns of its own."""
    if state.player == OVER:
        return state.winners == (1 - seat,)
    if not turns:
        return False
    if state.player == seat:
        return all(loses_within(each, seat, turns) for each in _children(state))
    return any(loses_within(each, seat, turns - (each.player == seat)) for each in _children(state))
