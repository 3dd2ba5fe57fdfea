"""The board of Trictrac in pictures, and where each touch leads."""
