"""Games that people played: reading them, counting each once, and what they show."""
