"""The rules of Texas Turnstile, compiled."""
