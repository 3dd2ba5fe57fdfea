"""The commands that run the app, publish it, or save its matches."""
