"""A fight in words, for the game master and for the players."""
