"""Secrets. The database holds only their hashes.

A key is a seat's, or the owner's. A browser has one lasting secret, in a cookie, from which its
own keys are derived: it can always ask for them again, though the server does not keep them.
"""

import hashlib
import hmac
import secrets

OWNER = -1  # in place of a seat


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def new_match_id() -> str:
    """Knowing the id lets one watch, so it cannot be guessed."""
    return secrets.token_hex(10)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived(secret: str, *purpose: object) -> str:
    """Return another secret, in hexadecimal, that tells nothing about the first."""
    return hmac.new(secret.encode(), ":".join(map(str, purpose)).encode(), "sha256").hexdigest()
