"""Sums whose terms keep their names, so that a log can write them out."""

from escarmouche.common.values import Line

# What a term stands for, as a code of its game, and its amount.
Part = tuple[Line, int]
Parts = tuple[Part, ...]


def total(parts: Parts) -> int:
    return sum(amount for _, amount in parts)


def sum_of(first: Part, *others: Part) -> Parts:
    return (first, *(part for part in others if part[1]))
