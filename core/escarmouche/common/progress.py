"""How long work reports its advance, and is stopped."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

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


def let_go(values: list[Any] | dict[Any, Any]) -> None:
    """One at a time. Freed together, a library's documents would hold up every other thread."""
    while values:
        values.popitem() if isinstance(values, dict) else values.pop()
