"""The rules of Ticgotac, compiled."""
