"""What the coach knows of Trifecta."""
