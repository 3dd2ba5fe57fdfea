"""How much one client may ask for. docs/hosting.md lists these, and docs/limits.md the sizes."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from tablier.app.refusals import Refused
from tablier.core.language import _

# A household or a classroom shares one address, and a first page is some forty requests.
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 2000, 50
MATCHES_AT_ONCE, MATCHES_AN_HOUR = 1000, 200
SOCKETS_EACH, SOCKETS = 200, 10_000
MOST_QUEUED = 64  # hints, reviews and pictures that one client has waiting
REMEMBERED = 100_000  # clients; the one that has been quiet longest is forgotten

# Who is asking: an address, or None for the host's own computer, which has no limits.
client: ContextVar[str | None] = ContextVar("client", default=None)


def too_many(sentence: str, seconds: float) -> Refused:
    return Refused(429, "too-many", sentence, retry=math.ceil(seconds))


class Allowance:
    """A token bucket for each client."""

    def __init__(self, most: int, refill: float) -> None:
        self._most, self._refill = most, refill
        self._left: dict[str, tuple[float, float]] = {}  # how much, and when

    def spend(self, amount: int = 1) -> float:
        """Take from the client's bucket and return 0; or return the seconds until it could."""
        if (who := client.get()) is None:
            return 0
        now = monotonic()
        left, then = self._left.pop(who, (self._most, now))
        left = min(left + (now - then) * self._refill, self._most)
        self._left[who] = (left - amount if left >= amount else left), now
        if len(self._left) > REMEMBERED:
            del self._left[next(iter(self._left))]
        return max(amount - left, 0) / self._refill


class Limits:
    def __init__(self) -> None:
        self._requests = Allowance(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        self._matches = Allowance(MATCHES_AT_ONCE, MATCHES_AN_HOUR / 3600)
        self._sockets = Counter[str | None]()
        self.sockets = 0

    def request(self) -> None:
        if wait := self._requests.spend():
            sentence = _("Too many requests from your address: the limit is {count} a second.")
            raise too_many(sentence.format(count=REQUESTS_A_SECOND), wait)

    def new_matches(self, count: int) -> None:
        if wait := self._matches.spend(count):
            sentence = _("Too many new matches from your address: the limit is {count} an hour.")
            raise too_many(sentence.format(count=MATCHES_AN_HOUR), wait)

    @contextmanager
    def socket(self) -> Iterator[None]:
        who = client.get()
        if who and self._sockets[who] >= SOCKETS_EACH:
            sentence = _("Your address has {count} matches open, which is the limit. Close some.")
            raise too_many(sentence.format(count=SOCKETS_EACH), 10)
        if self.sockets >= SOCKETS:
            raise too_many(_("The server is full. Try again later."), 60)
        self._sockets[who] += 1
        self.sockets += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._sockets[who] -= 1
            if not self._sockets[who]:
                del self._sockets[who]
