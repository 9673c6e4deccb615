"""Alter'Rag editors."""
