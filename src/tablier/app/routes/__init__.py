"""The only modules that see a request."""
