"""Compiled searches that play any game without the GIL."""
