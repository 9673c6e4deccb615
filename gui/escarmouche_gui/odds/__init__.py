"""Exact odds for the three games, and the Warhammer simulator."""
