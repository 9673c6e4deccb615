"""The Escarmouche window."""
