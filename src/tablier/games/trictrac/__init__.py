"""Grand trictrac (France, since about 1500): each roll scores for what it could do."""
