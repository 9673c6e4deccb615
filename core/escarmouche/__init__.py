"""Rules, files, library, printing and commands of Escarmouche. No Qt.

Scripts should use `escarmouche.api`.
"""
