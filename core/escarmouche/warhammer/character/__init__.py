"""A character: what is stored, how one is made, and all that follows from it."""
