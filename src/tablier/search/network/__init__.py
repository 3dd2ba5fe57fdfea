"""Trained networks: their files, and running them within a search."""
