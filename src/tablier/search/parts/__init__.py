"""What every search is made of: scores, clocks, tables of positions and threads."""
