"""The habits of each desktop. In Qt's key names, Ctrl is a Mac's Command, and Meta its Control."""

import sys
from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

Keys = str | QKeySequence.StandardKey | QKeySequence
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def runs_on(system: str) -> bool:
    return system == SYSTEM


def keys(*usual: Keys, **by_system: Sequence[Keys]) -> Sequence[Keys]:
    """The usual keys, unless `windows` or `macos` names others."""
    return by_system.get(SYSTEM, usual)


def remove_keys() -> Sequence[Keys]:
    """Not Qt's standard Delete, which on Linux also takes Ctrl+D, the key that duplicates."""
    return keys("Del", macos=["Backspace", "Ctrl+Backspace", "Del"])


def key_text(chord: str) -> str:
    """As the keyboard shows it: ⌘V on a Mac."""
    return QKeySequence(chord).toString(QKeySequence.SequenceFormat.NativeText)
