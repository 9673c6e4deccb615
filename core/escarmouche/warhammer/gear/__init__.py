"""Items, armour, missile weapons and money."""
