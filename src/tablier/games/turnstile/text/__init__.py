"""Texas Turnstile as text: tokens, positions, refusals and sentences."""
