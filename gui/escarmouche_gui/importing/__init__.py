"""The import's preview."""
