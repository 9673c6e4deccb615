"""A cache for functions of values that are too large to hash or compare at each call."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_CLEARERS: list[Callable[[], None]] = []


class _Same:
    """Holds the arguments, so that their ids stay theirs."""

    __slots__ = ("arguments", "ids")

    def __init__(self, arguments: tuple[object, ...]) -> None:
        self.arguments, self.ids = arguments, tuple(map(id, arguments))

    def __hash__(self) -> int:
        return hash(self.ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.ids == other.ids


def cached_by_identity(size: int) -> Callable[[F], F]:
    """Remember the last results. The arguments must be positional, and never change."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(lambda same: function(*same.arguments))
        _CLEARERS.append(cached.cache_clear)
        return cast(F, wraps(function)(lambda *arguments: cached(_Same(arguments))))

    return decorate


def forget_all() -> None:
    """These caches keep whole documents alive, long after they were closed."""
    for clear in _CLEARERS:
        clear()
