"""What the coach knows of Trictrac."""
