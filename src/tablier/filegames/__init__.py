"""Games and variants that are one file of plain Python, run by the same compiled searches."""
