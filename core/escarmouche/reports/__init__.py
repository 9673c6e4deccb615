"""What follows from a document, as JSON and as plain text."""
