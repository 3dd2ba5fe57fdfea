"""Making the 64-bit keys that searches know positions by. Compiled callers get keys.pxd instead."""


def mixed(key: int, word: int) -> int:
    """Return a key with one more word stirred in."""
    return hash((key, word)) % 2**64
