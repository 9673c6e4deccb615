"""The printed pages of Alter'Rag."""
