"""The parts of a table, as a file declares them. Nothing here draws."""
