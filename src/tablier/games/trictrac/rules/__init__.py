"""The rules of Trictrac, compiled."""
