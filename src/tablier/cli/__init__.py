"""The `tablier` command: one module a subcommand."""
