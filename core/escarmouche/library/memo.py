"""Answers that are slow to get from the library, kept for as long as they hold."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection

T = TypeVar("T")


def stamp_in(connection: Connection) -> int:
    """Each commit draws a new one."""
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


class Memo:
    """Each answer is about one kind of document. A commit by another program drops them all."""

    def __init__(self) -> None:
        self._stamp: int | None = None
        self._answers: dict[tuple[str, Hashable], Any] = {}

    def answer(self, connection: Connection, kind: str, key: Hashable, find: Callable[[], T]) -> T:
        if (stamp := stamp_in(connection)) != self._stamp:
            self._stamp, self._answers = stamp, {}
        if (kind, key) not in self._answers:
            self._answers[kind, key] = find()
        return cast(T, self._answers[kind, key])

    def follow(self, old_stamp: int, stamp: int, kinds: Collection[str]) -> None:
        """After a commit of ours, which changed documents of these kinds."""
        if old_stamp == self._stamp:
            kept = {key: each for key, each in self._answers.items() if key[0] not in kinds}
            self._stamp, self._answers = stamp, kept
