"""Sharing the fights of one or several setups between the processor's cores."""

import gc
import math
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import lru_cache
from itertools import chain, islice

import msgspec
from msgspec.structs import replace

from escarmouche.common.chances import Estimate
from escarmouche.common.progress import Progress, unwatched
from escarmouche.warhammer.simulation.trials import Setup, Simulator, Tally

_BATCH = 25
_MOST_CORES = 8
_FEWEST, _PRECISION, _LOSSES_OF_AN_UNEVEN_FIGHT = 100, 0.044, 2
# Fights make countless objects and hardly a cycle, so searching for those often is wasted.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# The place of a setup, the setup, and the numbers of the fights.
_Batch = tuple[int, bytes, range]


@lru_cache(maxsize=64)
def _simulator(setup: bytes) -> Simulator:
    return Simulator(msgspec.msgpack.decode(setup, type=Setup))


def _tally(setup: bytes, numbers: range) -> Tally:
    return _simulator(setup).tally(numbers)


def _start_worker() -> None:
    """Make a worker ignore Ctrl+C, and exit when its parent does."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    threading.Thread(target=follow_parent, daemon=True).start()


def _without_picture(setup: Setup) -> Setup:
    """It would be sent to a worker with every batch."""
    return replace(setup, encounter=replace(setup.encounter, backdrop=None))


def available_cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(_MOST_CORES, count or 1)


def is_precise(tally: Tally) -> bool:
    """Whether each side's chance is known as well as 2,000 fights tell that of an even fight."""
    intervals = (Estimate(count, tally.fights).interval for count in tally.wins.values())
    return tally.fights >= _FEWEST and all(high - low <= _PRECISION for low, high in intervals)


class Run:
    """Call `advance` until it `is_done`, then `close`. With 0 cores it all runs in this process.

    Fights are numbered from 1, and counted in that order, so that a seed always gives one result.
    The setups advance together, so that a curve firms up as a whole. One that `stops_early` ends
    once it `is_precise`. With a `quick_start`, this process plays until the others are ready, and
    only starts them for a run that looks long.
    """

    def __init__(
        self,
        setups: Sequence[Setup],
        fights: int,
        cores: int,
        *,
        stops_early: bool = False,
        quick_start: bool = False,
    ) -> None:
        self.tallies = [Tally() for _ in setups]
        self.total = fights * len(setups)
        encoded = [msgspec.msgpack.encode(_without_picture(each)) for each in setups]
        self._batches: Iterator[_Batch] = (
            (at, setup, range(start, min(start + _BATCH, fights + 1)))
            for start in range(1, fights + 1, _BATCH)
            for at, setup in enumerate(encoded)
        )
        self._pending: deque[tuple[_Batch, Future[Tally]]] = deque()
        self._cores, self._stops_early, self._quick_start = cores, stops_early, quick_start
        self._pool: ProcessPoolExecutor | None = None
        self._ready: Future[Tally] | None = None
        self._warm_up = encoded[0]

    @property
    def done(self) -> int:
        return sum(each.fights for each in self.tallies)

    @property
    def is_done(self) -> bool:
        is_enough = self._stops_early and self.done % _BATCH == 0
        return self.done >= self.total or (is_enough and all(map(is_precise, self.tallies)))

    @property
    def plays_here(self) -> bool:
        """Whether `advance` plays in this process, rather than waits for others."""
        return self._ready is None or (self._quick_start and not self._ready.done())

    def advance(self, patience: float | None = None) -> None:
        """For about that many seconds at most."""
        try:
            if self._cores and self._pool is None and self._looks_long():
                # Not forked, since the window's process has threads.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self._cores, context, _start_worker)
                self._ready = self._pool.submit(_tally, self._warm_up, range(1, 2))
            if self._pool is None or self.plays_here:
                self._play_here(patience)
            else:
                self._share(self._pool, patience)
        except (BrokenProcessPool, OSError):  # where processes are not to be had, do without
            self.close()
            self._batches = chain([batch for batch, _ in self._pending], self._batches)
            self._cores, self._pool, self._ready = 0, None, None

    def _looks_long(self) -> bool:
        if not (self._quick_start and self._stops_early):
            return True
        losses = self.done - sum(max(each.wins.values(), default=0) for each in self.tallies)
        return losses > _LOSSES_OF_AN_UNEVEN_FIGHT

    def _play_here(self, patience: float | None) -> None:
        deadline = math.inf if patience is None else time.monotonic() + patience
        for at, setup, numbers in islice(self._batches, 1):
            for place, number in enumerate(numbers, 1):
                self.tallies[at].add(_tally(setup, range(number, number + 1)))
                if numbers[place:] and time.monotonic() > deadline:
                    self._batches = chain([(at, setup, numbers[place:])], self._batches)
                    return

    def _share(self, pool: ProcessPoolExecutor, patience: float | None) -> None:
        for batch in islice(self._batches, 6 * self._cores - len(self._pending)):
            self._pending.append((batch, Future()))  # so that it is not lost if the pool is broken
            self._pending[-1] = batch, pool.submit(_tally, *batch[1:])
        wait([future for _, future in islice(self._pending, 1)], patience)
        while self._pending and self._pending[0][1].done() and not self.is_done:
            batch, future = self._pending[0]
            self.tallies[batch[0]].add(future.result())
            self._pending.popleft()

    def close(self, *, waits: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait=waits, cancel_futures=True)


def simulate(setup: Setup, fights: int, cores: int = 0, progress: Progress = unwatched) -> Tally:
    with closing(Run([setup], fights, cores)) as run:
        while not run.is_done:
            run.advance()
            progress(run.done, run.total)
        # A program that exits while the pool is still closing can print a traceback.
        run.close(waits=True)
    return run.tallies[0]
