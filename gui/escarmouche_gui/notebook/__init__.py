"""The notebook and the journal, which the campaigns of every game share."""
