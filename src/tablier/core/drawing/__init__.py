"""How a game draws itself: scenes in SVG, made from what one seat knows."""
