"""What the coach knows of Tricala."""
