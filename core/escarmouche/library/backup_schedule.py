"""When a library that is being edited is backed up."""

import datetime
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from escarmouche.common.errors import InputError
from escarmouche.library import backups


class Schedule:
    """An empty library is never backed up."""

    def __init__(self, path: Path, is_empty: Callable[[], bool]) -> None:
        self._path, self._is_empty = path, is_empty
        self._checked: datetime.datetime | None = None
        # Held while one is being made, by any thread.
        self.busy = Lock()

    def to_check(self, ahead: datetime.timedelta = datetime.timedelta()) -> list[backups.Reason]:
        """They then count as checked. The first of a run is in case the last run was killed."""
        now, last = backups.now(), self._checked
        if last is None or last.date() != now.date():
            if self._is_empty():
                return []
            self._checked = now
            return ["daily"] if last else ["daily", "working"]
        if abs(now - last) + ahead < backups.WHILE_WORKING:
            return []
        self._checked = now
        return ["working"]

    def job_ahead(self) -> Callable[[], None] | None:
        if self.busy.locked() or not (reasons := self.to_check(backups.AHEAD)):
            return None
        self.busy.acquire()

        def job() -> None:
            try:
                for reason in reasons:
                    if backups.is_due(self._path, reason):
                        backups.make_backup(self._path, reason)
            except InputError:
                self._checked = None  # the next change tries again, and reports it
            finally:
                self.busy.release()

        return job
