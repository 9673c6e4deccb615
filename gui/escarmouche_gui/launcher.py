"""The `escarmouche` program. Qt is imported only if the window is to open."""

import os
import sys
from pathlib import Path

from escarmouche.cli.main import run
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def _open_window(library: Path, quit_after_start: bool) -> int:
    # Without this check Qt aborts the process.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise InputError(
            Message("There is no display for the window. See --help for the commands.")
        )
    try:
        from escarmouche_gui.shell.application import run_application
    except ImportError as error:
        raise InputError(
            Message(
                "Qt cannot load ({reason}). Run packaging/run.py to install what it needs.",
                reason=error,
            )
        ) from error
    return run_application(library, quit_after_start=quit_after_start)


def main() -> int:
    return run(sys.argv[1:], _open_window)
