"""The searches that prove a result."""
