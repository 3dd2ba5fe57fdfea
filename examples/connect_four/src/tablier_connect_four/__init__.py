"""Connect Four, a model of a compiled plug-in game for Tablier."""
