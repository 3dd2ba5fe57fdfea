"""How the levels judge and play Ticgotac."""
