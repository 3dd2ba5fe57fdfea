"""The rules of Trifecta, compiled."""
