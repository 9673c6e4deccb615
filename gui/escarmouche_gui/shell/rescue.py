"""When things go wrong: a damaged library at the start, or an error that nothing foresaw."""

import sys
import threading
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from escarmouche.cli.crashes import log_crash, log_file
from escarmouche.common.language import tr
from escarmouche.common.settings import load_settings
from escarmouche.library.backups import latest_good
from escarmouche.library.faults import DamagedError, MissingError
from escarmouche.library.storage import Library
from escarmouche_gui.widgets.basics import action, button, label
from escarmouche_gui.widgets.dialogs import Dialog, Report

_AFRESH = 2  # a dialog's result, beside rejected and accepted


def rescued(error: DamagedError, path: Path) -> Library:
    """Ask to set the library aside. If the user would rather quit, the error goes on."""
    from escarmouche.library.restoring import replace_damaged
    from escarmouche_gui.shell.manual import Manual
    from escarmouche_gui.shell.restore_dialog import moment_text

    backup, is_missing = latest_good(path), isinstance(error, MissingError)
    dialog = Dialog(
        None, tr("The library is missing") if is_missing else tr("The library is damaged")
    )
    offer = (
        tr("The latest good backup is that of {date}.", date=moment_text(backup.made))
        if backup
        else tr("There is no backup yet.")
    )
    promise = tr("The damaged file will be set aside under another name, and never overwritten.")
    if backup:
        choices = [
            button(tr("Start a new library"), lambda: dialog.done(_AFRESH)),
            dialog.main_button(tr("Restore this backup"), dialog.accept),
        ]
    else:
        choices = [dialog.main_button(tr("Start a new library"), dialog.accept)]
    dialog.lay_out(
        label(str(path), "muted", wrap=True),
        label(offer if is_missing else f"{offer} {promise}", wrap=True),
        buttons=(button(tr("Quit"), dialog.reject), None, *choices),
    )
    # There is no window yet whose F1 could serve.
    action(
        dialog, tr("Manual"), lambda: Manual(dialog, "backups", load_settings()).open(), "", "F1"
    )
    dialog.setMinimumWidth(560)
    choices[-1].setFocus()
    if not (choice := dialog.exec()):
        raise error
    replace_damaged(path, None if choice == _AFRESH else backup)
    return Library(path)


def report_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if issubclass(kind, KeyboardInterrupt):
        QApplication.quit()
        return
    details = log_crash(error)
    is_on_screen = threading.current_thread() is threading.main_thread()
    if is_on_screen and not isinstance(QApplication.activeModalWidget(), Report):
        summary = tr(
            "Your stored work is safe, and you can carry on. The details are also in {path}.",
            path=log_file(),
        )
        Report(
            QApplication.activeWindow(), tr("Something went wrong"), summary, [details]
        ).open_alone()


def catch_crashes() -> None:
    sys.excepthook = report_crash
    threading.excepthook = lambda fault: fault.exc_value and log_crash(fault.exc_value)
