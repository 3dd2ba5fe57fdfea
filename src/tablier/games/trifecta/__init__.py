"""Trifecta: three factions of creatures press on one another in a triangle of tiles."""
