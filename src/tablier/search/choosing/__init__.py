"""The searches that choose a move."""
