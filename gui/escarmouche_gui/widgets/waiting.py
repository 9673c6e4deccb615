"""Waiting for work in another thread, with progress and Cancel once it has lasted."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QDeadlineTimer, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QProgressBar, QProgressDialog, QWidget

from escarmouche.common.language import tr
from escarmouche.common.progress import CancelledError, Progress
from escarmouche_gui.widgets.workers import collect_meanwhile, started

T = TypeVar("T")
_AT_ONCE_SECONDS, _UNNOTICED_MS = 0.008, 250


def front_window() -> QWidget | None:
    """None of them is active when files are dropped from another program."""
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    main = next((each for each in shown if isinstance(each, QMainWindow)), None)
    return QApplication.activeModalWidget() or QApplication.activeWindow() or main


def in_background(parent: QWidget, title: str, work: Callable[[], T]) -> T | None:
    """The result of work that touches no widget, or None if the user cancels."""
    return with_progress(parent, title, lambda _: work())


def with_progress(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T | None:
    """The same, for work that reports its advance. Cancelling stops it at its next report."""
    try:
        return waited_for(parent, title, work)
    except CancelledError:
        return None


def waited_for(
    parent: QWidget, title: str, work: Callable[[Progress], T], *, may_cancel: bool = True
) -> T:
    """It raises CancelledError if the user cancels."""
    advance, stop = [0, 0], Event()

    def report(done: int, total: int) -> None:
        if stop.is_set():
            raise CancelledError
        advance[:] = done, total

    result = started(lambda: work(report))
    if not _ends_unnoticed(result) and not _watched(parent, title, result, advance, may_cancel):
        stop.set()
        raise CancelledError
    return result.result()


def _ends_unnoticed(result: Future[Any]) -> bool:
    """The window is painted meanwhile. Clicks and keys are kept, where a dialog would drop them.

    In a loop of its own: `processEvents` would delete a dialog whose button is still at work.
    """
    if not wait([result], _AT_ONCE_SECONDS).done:
        loop, deadline = QEventLoop(), QDeadlineTimer(_UNNOTICED_MS)
        poll = QTimer(loop, interval=2)
        poll.timeout.connect(
            lambda: loop.quit() if result.done() or deadline.hasExpired() else None
        )
        poll.timeout.connect(collect_meanwhile)
        poll.start()
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        poll.stop()
        loop.deleteLater()
    return result.done()


def _watched(
    parent: QWidget, title: str, result: Future[Any], advance: list[int], may_cancel: bool
) -> bool:
    """Whether the user has waited to the end."""
    if not parent.window().isVisible():  # a dialog that is still being filled
        parent = parent.window().parentWidget() or parent
    progress, bar = QProgressDialog(title, tr("Cancel"), 0, 0, parent), QProgressBar()
    progress.setWindowTitle("Escarmouche")
    progress.setBar(bar)
    if not may_cancel:
        progress.setCancelButton(None)

    def follow() -> None:
        bar.setRange(0, advance[1])
        bar.setValue(advance[0])
        if result.done():
            progress.accept()

    poll = QTimer(progress, interval=15)
    poll.timeout.connect(follow)
    poll.timeout.connect(collect_meanwhile)
    poll.start()
    progress.exec()
    poll.stop()
    progress.deleteLater()
    return not may_cancel or (result.done() and not progress.wasCanceled())


@contextmanager
def progress_here(parent: QWidget, title: str) -> Iterator[Progress]:
    """For work that must stay on the window's thread. The window answers at each report."""
    dialog = QProgressDialog(title, tr("Cancel"), 0, 0, parent)
    dialog.setWindowTitle("Escarmouche")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(_UNNOTICED_MS)

    def report(done: int, total: int) -> None:
        dialog.setMaximum(total)
        dialog.setValue(done)
        if dialog.wasCanceled():
            raise CancelledError

    try:
        with suppress(CancelledError):
            yield report
    finally:
        dialog.reset()
        dialog.deleteLater()
