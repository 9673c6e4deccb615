"""Playing an encounter many times, through the fight's own engine."""

MOST_FIGHTS = 1_000_000
