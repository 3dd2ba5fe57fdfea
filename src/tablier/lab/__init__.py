"""Games in bulk, and what they show."""
