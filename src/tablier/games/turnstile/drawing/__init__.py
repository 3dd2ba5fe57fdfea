"""The board of Texas Turnstile in pictures, and where each touch leads."""
