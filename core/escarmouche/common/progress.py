"""How long work reports its advance, and is stopped."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
# Takes what is done and the whole. It raises CancelledError to stop the work.
Progress = Callable[[int, int], object]


class CancelledError(Exception):
    """The user no longer waits for the result."""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


def counted(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(done, len(items))
        yield item
