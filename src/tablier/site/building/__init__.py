"""Writes the site. This runs on the publisher's computer."""
