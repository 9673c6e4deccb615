"""Rules, files, library, printing and commands of Escarmouche. No Qt.

Scripts should use `escarmouche.api`.
"""

from escarmouche import _moved

_moved.install()
