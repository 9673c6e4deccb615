"""The user's documents in SQLite, with their undo history."""
