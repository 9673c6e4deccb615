"""Army lists: building one, and judging it."""
