"""Ticgotac (2010): tic-tac-toe with the captures of Go."""
