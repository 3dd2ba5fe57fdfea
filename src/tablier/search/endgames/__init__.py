"""Endgame tables: filling them, probing them and keeping them on disk."""
