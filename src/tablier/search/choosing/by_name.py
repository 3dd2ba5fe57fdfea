"""The searches, by the names that a game's `Strategy` gives them."""

from collections.abc import Callable

from tablier.search.choosing.deepening import by_alphabeta, by_maxn
from tablier.search.choosing.question import Question, Ranking
from tablier.search.choosing.worlds_root import by_worlds

SEARCHES: dict[str, Callable[[Question], Ranking]] = {
    "alphabeta": by_alphabeta,
    "best-reply": by_alphabeta,
    "maxn": by_maxn,
    "worlds": by_worlds,
}
