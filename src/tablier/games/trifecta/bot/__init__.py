"""How the levels judge and play Trifecta."""
