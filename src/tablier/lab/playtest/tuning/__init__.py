"""Finds the value of an option that evens the seats, or gives a game a chosen difficulty."""
