"""The contract between games, search and users. It names no game."""
