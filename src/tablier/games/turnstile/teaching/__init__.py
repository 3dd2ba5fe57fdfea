"""What the coach knows of Texas Turnstile."""
