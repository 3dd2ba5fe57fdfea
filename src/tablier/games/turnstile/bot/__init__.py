"""How the levels judge and play Texas Turnstile."""
