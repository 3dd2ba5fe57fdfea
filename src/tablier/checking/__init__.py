"""What must hold in any game, and the search for the shortest game in which it does not."""
