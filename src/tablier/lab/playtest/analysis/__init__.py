"""What the counts show, and how surely."""
