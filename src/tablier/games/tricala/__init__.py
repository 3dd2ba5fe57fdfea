"""Tricala (Myles Wallace, 2011): sowing on a triangle, for two or three."""
