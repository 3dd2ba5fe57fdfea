"""Ticgotac as text: tokens, positions, refusals and sentences."""
