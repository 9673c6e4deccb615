"""Encounters and fights on the board."""
