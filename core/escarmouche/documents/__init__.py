"""The kinds of document, and their JSON."""
