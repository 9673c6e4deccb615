"""Events and the tournament desk."""
