"""Released names that nothing replaces one for one. Only `_moved` leads here."""
