"""The board of Ticgotac in pictures, and where each touch leads."""
