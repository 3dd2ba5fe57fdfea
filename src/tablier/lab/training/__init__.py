"""Learns an evaluation by self-play."""
