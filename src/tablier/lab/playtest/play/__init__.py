"""Plans a playtest's games, plays them and counts what happens."""
