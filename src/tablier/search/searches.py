"""The searches, by the names that a game's `Strategy` gives them."""

from collections.abc import Callable

from tablier.search.deepening import by_alphabeta, by_maxn
from tablier.search.racing import by_worlds
from tablier.search.ranking import Question, Ranking

SEARCHES: dict[str, Callable[[Question], Ranking]] = {
    "alphabeta": by_alphabeta,
    "best-reply": by_alphabeta,
    "maxn": by_maxn,
    "worlds": by_worlds,
}
