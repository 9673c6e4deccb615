"""Long work as a generator, between whose steps the window goes on answering."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from escarmouche_gui.widgets.workers import collect_meanwhile, started

T = TypeVar("T")
# It yields None to let the window have a turn, or a job for another thread, whose result it gets.
Work = Generator[Callable[[], object] | None, Any, T]
NEXT_TURN_MS = 1  # with 0, Qt would come back before it has looked at the mouse and the keys


class Steps(QTimer):
    """It takes them while it is started. What a job raises is raised where it was yielded."""

    def __init__(self, parent: QObject, work: Work[None]) -> None:
        super().__init__(parent, interval=NEXT_TURN_MS)
        self._work = work
        self._job: Future[object] | None = None
        self._is_in_a_step = self.is_over = False
        self.timeout.connect(collect_meanwhile)
        self.timeout.connect(self._step)

    def finish(self) -> None:
        """Take all that are left, now."""
        while not (self.is_over or self._is_in_a_step):
            wait([self._job] if self._job else [])
            self._step()

    def abandon(self, then: Callable[[], object] = lambda: None) -> None:
        """Take no more. `then` is called once no job runs, perhaps in another thread."""
        self.stop()
        self.deleteLater()
        if self._job:
            self._job.add_done_callback(lambda _: then())
        else:
            then()

    def _step(self) -> None:
        if self._is_in_a_step or (self._job and not self._job.done()):
            return
        done, self._job = self._job, None
        if self.interval() != NEXT_TURN_MS:  # only the first step may be put off for longer
            self.setInterval(NEXT_TURN_MS)
        self._is_in_a_step = self.is_over = True
        try:
            if done and (error := done.exception()):
                job = self._work.throw(error)
            else:
                job = self._work.send(done.result() if done else None)
            self._job, self.is_over = started(job) if job else None, False
        except StopIteration:
            pass
        finally:
            self._is_in_a_step = False
            if self.is_over:
                self.stop()
