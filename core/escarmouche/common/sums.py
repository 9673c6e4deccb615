"""Sums whose terms keep their names, so that a log can write them out."""

from collections.abc import Callable
from operator import itemgetter

from escarmouche.common.values import Line

# What a term stands for, as a code of its game, and its amount.
Part = tuple[Line, int]
Parts = tuple[Part, ...]
_AMOUNT: Callable[[Part], int] = itemgetter(1)


def total(parts: Parts) -> int:
    return sum(map(_AMOUNT, parts))


def sum_of(first: Part, *others: Part) -> Parts:
    return (first, *filter(_AMOUNT, others))
