"""Rules, files, library, printing and commands of Escarmouche. No Qt."""
