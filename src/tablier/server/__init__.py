"""The app: matches, their store, and the HTTP and WebSocket routes. It names no game."""
