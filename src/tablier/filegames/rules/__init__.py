"""A game that is a subclass of `Rules`."""
