"""A playtest's results as a page, as JSON and as CSV."""
