"""A match as a value: no disk, and no tasks."""
