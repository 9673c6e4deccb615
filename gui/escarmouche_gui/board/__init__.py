"""The combat board: a square grid with tokens."""
