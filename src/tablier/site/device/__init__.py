"""What runs in the browser's two workers."""
