"""Lessons, puzzles and drills."""
