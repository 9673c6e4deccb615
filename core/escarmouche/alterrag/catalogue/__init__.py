"""Factions, their profiles, and the tables that a player fills in."""
