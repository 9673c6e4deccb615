"""Running work that touches no widget in another thread."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")
# While a worker runs, the window waits this long for Python's lock at each of its many calls.
_TURN_SECONDS, _USUAL_TURN = 0.000002, sys.getswitchinterval()
_OBJECTS_AT_A_TIME, _LONGEST_WAIT_SECONDS = 5_000, 5
_running: set[object] = set()
_lock = Lock()


def note_start(worker: object) -> None:
    with _lock:
        _running.add(worker)
        gc.disable()  # a collection in the worker would destroy widgets outside their thread
        sys.setswitchinterval(_TURN_SECONDS)


def note_end(worker: object) -> None:
    with _lock:
        _running.discard(worker)
        if not _running:  # one that was cancelled may outlast the next
            gc.enable()
            sys.setswitchinterval(_USUAL_TURN)


def collect_meanwhile() -> None:
    """For the window's thread to call while it waits, or one long pause would follow the work."""
    if gc.get_count()[0] > _OBJECTS_AT_A_TIME:
        gc.collect(1)


def started(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
        finally:
            note_end(result)

    note_start(result)
    Thread(target=run, daemon=True).start()
    return result


def wait_for_all() -> None:
    """Before the program ends: a thread that is still within Qt would crash it."""
    with _lock:
        jobs = [each for each in _running if isinstance(each, Future)]
    wait(jobs, _LONGEST_WAIT_SECONDS)
