"""The board of Trifecta in pictures, and where each touch leads."""
