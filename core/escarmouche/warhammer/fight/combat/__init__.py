"""Blows, wounds and states of mind."""
