"""From a document to its editor and back: the store, fields, models and views."""
