"""Warhammer editors."""
