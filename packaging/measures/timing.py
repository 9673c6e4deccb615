"""A figure, and the ways to take one."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.alterrag.lists.army import Army
from escarmouche.common.language import Message
from escarmouche_gui.shell.application import AppController

# In switches of tabs, which take about 7 ms where a frame takes 16.
FRAME, BLINK = 2.3, 14
# Gestures come a few in a row, as they do from a user who stays in one window.
_BURST = 5


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None
    remark: str = ""


class Yardstick:
    """A switch between the tabs of two empty lists, in a window of its own."""

    def __init__(self, window: AppController) -> None:
        empty = Army(name="Empty", budget=1000, army_type="regimental", profiles=(), units=())
        self._window = window.window
        self._ids = cycle(window.store.add(Message("Import"), empty, empty))
        for _ in range(4):
            self.switch()
            assert self._window.tabs.editor

    def switch(self) -> None:
        self._window.open(next(self._ids))

    def times(self) -> list[float]:
        """In front of the other windows, since one that is covered has less to paint."""
        self._window.raise_()
        QTest.qWait(20)
        times = timed(lambda _: self.switch(), _BURST)
        self._window.lower()
        QTest.qWait(20)
        return times


YARDSTICKS: list[Yardstick] = []


def against_a_switch(
    name: str,
    gesture: Callable[[], object],
    target: float | None,
    runs: int = 40,
    tidy: Callable[[], object] = lambda: None,
) -> Figure:
    """A gesture as a multiple of the yardstick. They alternate, so a busy moment slows both.

    `tidy` ends, untimed, any work that the gestures have left running.
    """
    gestures, switches = list[float](), list[float]()
    for done in range(0, runs, _BURST):
        for _ in range(min(_BURST, runs - done)):
            gestures += timed(lambda _: gesture(), 1)
            tidy()
        switches += YARDSTICKS[0].times()
    one, other = statistics.median(gestures), statistics.median(switches)
    return Figure(name, one / other, "switches", target, f"{one:.1f} against {other:.1f} ms")


def alternated(
    one: Callable[[], object], other: Callable[[], object], runs: int
) -> tuple[float, float]:
    """Their median times. They alternate, so that a busy moment slows both."""
    pairs = [
        (timed(lambda _: one(), 1)[0], timed(lambda _: other(), 1)[0]) for _ in range(runs + 1)
    ]
    first, second = map(statistics.median, zip(*pairs[1:], strict=True))
    return first, second


def ratio(
    name: str,
    measured: Callable[[], object],
    base: Callable[[], object],
    target: float,
    runs: int = 5,
) -> Figure:
    one, other = alternated(measured, base, runs)
    return Figure(name, one / other, "×", target, f"{one:.1f} against {other:.1f} ms")


def memory_ratio(
    name: str, measured: Callable[[], object], base: Callable[[], object], target: float
) -> Figure:
    """Of the peaks of what Python allocates."""
    peaks = []
    for work in (measured, base):
        tracemalloc.start()
        work()
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    return Figure(
        name, peaks[0] / peaks[1], "×", target, f"{peaks[0]:.1f} against {peaks[1]:.1f} MB"
    )


def peak_memory(command: list[str]) -> float:
    """The most megabytes that a command held, as Linux counts them."""
    # From a small parent, since a child starts with its parent's peak.
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", watcher, *command])) / 1024


def timed(step: Callable[[int], object], runs: int) -> list[float]:
    """Each time includes the painting that the step asks for."""
    times = []
    for run in range(runs):
        start = time.perf_counter()
        step(run)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return times


def window_on(library: Path) -> AppController:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    controller = AppController(application, library, may_ask=False)
    controller.window.resize(1366, 730)
    QTest.qWaitForWindowExposed(controller.window)
    return controller
