"""The board of Tricala in pictures, and where each touch leads."""
