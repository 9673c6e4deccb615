"""A simulation under way: its progress, and the button that starts or cancels it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial

from PySide6.QtCore import QElapsedTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.simulation.running import Run, available_cores
from escarmouche.warhammer.simulation.trials import Setup, Tally
from escarmouche_gui.widgets.basics import button, label, row
from escarmouche_gui.widgets.steps import Steps, Work
from escarmouche_gui.widgets.workers import note_end, note_start

_SECONDS_AT_A_TIME, _MS_BETWEEN_PICTURES, _MS_TO_BE_PAINTED = 0.03, 200, 40


class RunBar(QWidget):
    """`plan` gives the setups and the number of fights for each. Cancelling keeps the results."""

    advanced = Signal()

    def __init__(self, verb: str, plan: Callable[[], tuple[Sequence[Setup], int]]) -> None:
        super().__init__()
        self.stops_early = False
        self._plan = plan
        self._run: Run | None = None
        self.setups: Sequence[Setup] = ()
        self.tallies: Sequence[Tally] = ()
        self.bar, self.count = QProgressBar(), label("", "muted")
        self.bar.setAccessibleName(tr("Progress"))
        self.go, self.cancel = (
            button(verb, self.start, "play", primary=True),
            button(tr("Cancel"), self.stop),
        )
        self.setLayout(row(self.go, self.cancel, (self.bar, 1), self.count))
        self.cancel.hide()
        self._following: Steps | None = None
        self._last_shown = QElapsedTimer()

    def start(self) -> None:
        self.stop()
        self.setups, fights = self._plan()
        note_start(self)  # the pool has threads of its own
        self._run = Run(
            self.setups, fights, available_cores(), stops_early=self.stops_early, quick_start=True
        )
        self.bar.setRange(0, self._run.total)
        self.cancel.show()
        self.cancel.setFocus()
        self.go.hide()
        self._following = Steps(self, self._follow(self._run))
        self._show(self._run)
        self._following.start(_MS_TO_BE_PAINTED)

    def stop(self) -> None:
        if self._run and self._following:
            self._following.abandon(self._run.close)
            self._run = self._following = None
            note_end(self)
            self.go.show()
            if self.cancel.hasFocus():
                self.go.setFocus()
            self.cancel.hide()

    def _follow(self, run: Run) -> Work[None]:
        """In another thread, since one large fight takes longer than the window may wait."""
        while run is self._run:
            try:
                yield partial(run.advance, _SECONDS_AT_A_TIME)
            except Exception:
                self.stop()
                raise
            is_first = run.done > 0 and not self.bar.value()
            if run.is_done or is_first or self._last_shown.hasExpired(_MS_BETWEEN_PICTURES):
                self._show(run)

    def _show(self, run: Run) -> None:
        self._last_shown.start()
        self.tallies = deepcopy(run.tallies)  # which the other thread goes on adding to
        self.bar.setValue(run.total if run.is_done else run.done)
        self.count.setText(tr("{done} / {total} fights", done=run.done, total=run.total))
        if run.is_done:
            self.stop()
            if run.done < run.total:
                self.count.setText(tr("Precise enough after {done} fights", done=run.done))
        self.advanced.emit()
