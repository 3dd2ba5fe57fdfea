"""The rules of Tricala, compiled."""
