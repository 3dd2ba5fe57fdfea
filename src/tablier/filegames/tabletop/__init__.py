"""What a file lays out in `tabletop`, and how that is drawn. Only such games import it."""
