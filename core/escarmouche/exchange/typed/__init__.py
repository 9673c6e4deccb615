"""Text as people type it or copy it out of a book."""
