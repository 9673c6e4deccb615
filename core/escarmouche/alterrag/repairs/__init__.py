"""Changes that make a list legal, or spend what it has left."""
