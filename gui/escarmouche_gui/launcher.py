"""The `escarmouche` program. Qt is imported only if the window is to open."""

import builtins
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from escarmouche.cli.main import run
from escarmouche.cli.parser import requested_language
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.files import blaming

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def _open_window(library: Path, quit_after_start: bool, *files: Path) -> int:
    # Without this check Qt aborts the process.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise InputError(
            Message("There is no display for the window. See --help for the commands.")
        )
    for path in files if quit_after_start else ():  # nobody would see the window's report
        with blaming(path):
            path.stat()
    gc.disable()  # a start makes little garbage, and looking for it takes a tenth of the time
    plain_import = builtins.__import__
    try:
        import_module("PySide6.QtWidgets")
        # Its own reads the source of every later module, for an option that is not used here.
        builtins.__import__ = plain_import
        from escarmouche_gui.shell.application import run_application
    except ImportError as error:
        raise InputError(
            Message(
                "Qt cannot load ({reason}). Run packaging/run.py to install what it needs.",
                reason=error,
            )
        ) from error
    return run_application(
        library,
        files,
        quit_after_start=quit_after_start,
        has_language=requested_language(sys.argv[1:]) is not None,
    )


def main() -> int:
    if getattr(sys, "frozen", False):  # in a bundle, the simulator's processes start here too
        from multiprocessing import freeze_support

        freeze_support()
    return run(sys.argv[1:], _open_window)
