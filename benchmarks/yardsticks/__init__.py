"""Simple players of known make, to measure the levels against. Each module has a `Yardstick`."""
