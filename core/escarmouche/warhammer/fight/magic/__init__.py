"""Spells in a fight, and what lies on a fighter for a time."""
