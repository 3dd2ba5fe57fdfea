"""The application: matches, their store and their routes. It runs wherever a `Host` does."""
