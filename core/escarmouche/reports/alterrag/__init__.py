"""What follows from the documents of Alter'Rag, as JSON and in words."""
