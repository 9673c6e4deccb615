"""Table entries and packs, in any game."""
