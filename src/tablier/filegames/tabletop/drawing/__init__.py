"""A declared table in SVG: its layout, art, touches and stories."""
