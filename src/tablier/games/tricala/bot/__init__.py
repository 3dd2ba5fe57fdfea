"""How the levels judge and play Tricala."""
