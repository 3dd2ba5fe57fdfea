"""The matches in memory: their changes one at a time, their bots and their series."""
