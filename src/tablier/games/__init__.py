"""One folder a game. Each is reached through the `tablier.games` entry point alone."""
