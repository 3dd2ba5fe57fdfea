"""How the levels judge and play Trictrac."""
