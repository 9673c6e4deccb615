"""A Warhammer campaign and its party."""
