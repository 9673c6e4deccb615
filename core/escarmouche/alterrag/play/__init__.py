"""Playing a game: a battle between two lists."""
