"""A match as JSON, holding only what its reader may know."""
