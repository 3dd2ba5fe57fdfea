"""Whole moves chosen in compiled code, for batches and for self-play."""
