"""A simulation under way: its progress, and the button that starts or cancels it."""

import gc
from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.simulation.running import Run, available_cores
from escarmouche.warhammer.simulation.trials import Setup, Tally
from escarmouche_gui.widgets.basics import button, label, row


class RunBar(QWidget):
    """`plan` gives the setups and the number of fights for each. Cancelling keeps the results."""

    advanced = Signal()

    def __init__(self, verb: str, plan: Callable[[], tuple[Sequence[Setup], int]]) -> None:
        super().__init__()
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
        self._timer = QTimer(self, interval=60)
        self._timer.timeout.connect(self._follow)

    def start(self) -> None:
        self.stop()
        self.setups, fights = self._plan()
        gc.disable()  # a collection in the pool's threads would destroy widgets outside theirs
        self._run = Run(self.setups, fights, available_cores())
        self.tallies = self._run.tallies
        self.bar.setRange(0, self._run.total)
        self.cancel.show()
        self.cancel.setFocus()
        self.go.hide()
        self._timer.start()
        self._follow()

    def stop(self) -> None:
        if self._run:
            self._timer.stop()
            self._run.close()
            self._run = None
            gc.enable()
            self.go.show()
            if self.cancel.hasFocus():
                self.go.setFocus()
            self.cancel.hide()

    def _follow(self) -> None:
        if (run := self._run) is None:
            return
        try:
            run.advance(0)
        except Exception:
            self.stop()
            raise
        gc.collect(1)
        self.bar.setValue(run.done)
        self.count.setText(tr("{done} / {total} fights", done=run.done, total=run.total))
        if run.is_done:
            self.stop()
        self.advanced.emit()
