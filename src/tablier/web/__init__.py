"""The browser client: page templates, and ES modules that need no build step."""
