"""A figure, and the ways to take one."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None
    remark: str = ""


def duration(name: str, times: list[float], target: float | None = None) -> Figure:
    return Figure(name, statistics.median(times), "ms", target, f"slowest {max(times):.0f} ms")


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
