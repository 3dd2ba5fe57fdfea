"""`tablier playtest`: bots play a game many times, and a report says what that shows."""
