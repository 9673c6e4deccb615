"""Bloodlust editors."""
