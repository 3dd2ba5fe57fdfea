"""Texas Turnstile (Myles Wallace, 2011): poker for two, with the cards as the stakes."""
