"""Army lists and factions."""
