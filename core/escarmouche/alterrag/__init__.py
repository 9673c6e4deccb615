"""Alter'Rag 2, the house rules for Rag'Narok."""
