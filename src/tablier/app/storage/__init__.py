"""Matches, keys and progress in SQLite."""
