"""Running work that touches no widget in another thread."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")
_PATIENCE_SECONDS = 0.03
# While a worker runs, the window waits this long for Python's lock at each of its many calls.
_TURN_SECONDS, _USUAL_TURN = 0.0001, sys.getswitchinterval()
_running: set[object] = set()
_lock = Lock()


def started(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)
        finally:
            with _lock:
                _running.remove(result)
                if not _running:  # one that was cancelled may outlast the next
                    gc.enable()
                    sys.setswitchinterval(_USUAL_TURN)

    with _lock:
        _running.add(result)
        gc.disable()  # a collection in the worker would destroy widgets outside their thread
        sys.setswitchinterval(_TURN_SECONDS)
    Thread(target=run, daemon=True).start()
    return result


def ends_at_once(result: Future[T]) -> bool:
    """It waits for as long as the user would not notice."""
    return bool(wait([result], _PATIENCE_SECONDS).done)
