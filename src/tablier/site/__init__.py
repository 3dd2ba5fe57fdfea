"""The static site: the app on Pyodide, in the player's own browser."""
