"""Bloodlust, first edition, with its alternative combat rules."""
