"""What the coach knows of Ticgotac."""
