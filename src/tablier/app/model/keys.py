"""Secrets. The database holds only their hashes.

A key is a seat's, or the owner's. A browser's own keys are derived from its cookie, so it can ask
for them again though the server does not keep them. Cookies go to every port of a host, so it must
also show a secret that only its origin's pages can read.
"""

import hashlib
import hmac
import secrets
from collections.abc import Collection
from typing import NamedTuple

OWNER = -1  # in place of a seat
ID_LENGTH = 20  # of a match's, in hexadecimal


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def new_match_id() -> str:
    """Knowing the id lets one watch, so it cannot be guessed."""
    return secrets.token_hex(ID_LENGTH // 2)


def new_invitation() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived(secret: str, *purpose: object) -> str:
    """Return another secret, in hexadecimal, that tells nothing about the first."""
    words = ":".join(map(str, purpose))
    return hmac.new(secret.encode(), words.encode(errors="replace"), "sha256").hexdigest()


class Grant(NamedTuple):
    """One key, as it is stored. The rest is for a browser's own."""

    hash: str
    seat: int
    browser: str | None = None  # the hash of its cookie
    salt: str | None = None
    guard: str | None = None  # the hash of its origin's secret, once it has shown one


class Browser(NamedTuple):
    cookie: str
    secret: str | None
    place: str  # the server's port or public address: at another, pages have another secret
    at_host: bool  # whether it runs on the computer of a server that is not hosted

    @property
    def id(self) -> str:
        return hashed(self.cookie)

    @property
    def guard(self) -> str | None:
        return self.secret and hashed(self.secret)

    def new_grant(self, seat: int) -> Grant:
        salt = new_secret()
        return Grant(hashed(derived(self.cookie, salt)), seat, self.id, salt, self.guard)

    def keys_among(self, grants: Collection[Grant]) -> dict[int, str]:
        """Return its keys, by seat."""
        own = [each for each in grants if each.browser == self.id]
        return {
            grant.seat: derived(self.cookie, grant.salt)
            for grant in own
            if grant.guard in (None, self.guard)
        }
