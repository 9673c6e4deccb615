"""The latest round's clock, with its buttons. It is stored, so it runs on through a restart."""

import time
from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.running import clock_text, seconds_left, with_clock
from escarmouche.common.language import Message, tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.basics import action, label, row, tool

TICK_MS = 250


class RoundClock(QWidget):
    def __init__(self, editor: Editor[Event]) -> None:
        super().__init__()
        self._editor = editor
        self.time = label("", "figure", centred=True)
        self.time.setMinimumWidth(74)
        self.start = action(self, tr("Start the clock"), partial(self._run, "start"), "play")
        self.pause = action(self, tr("Pause the clock"), partial(self._run, "pause"), "pause")
        self.reset = action(self, tr("Reset the clock"), partial(self._run, "reset"), "restart")
        self.setLayout(row(self.time, *map(tool, (self.start, self.pause, self.reset)), spacing=0))
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        editor.watch(self._show)

    def _show(self, event: Event) -> None:
        clock = event.rounds[-1].clock if event.rounds else None
        is_running = clock is not None and clock.started is not None
        self.start.setEnabled(clock is not None and not is_running)
        self.pause.setEnabled(is_running)
        self.reset.setEnabled(clock is not None and (is_running or clock.spent > 0))
        (self._timer.start if is_running else self._timer.stop)()
        self._tick()

    def _tick(self) -> None:
        self.time.setText(clock_text(seconds_left(self._editor.document, time.time())))

    def _run(self, command: Literal["start", "pause", "reset"]) -> None:
        self._editor.attempt(
            Message("Clock"), with_clock(self._editor.document, command, time.time())
        )
