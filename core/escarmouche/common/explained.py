"""Results that carry their own reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from escarmouche.common.language import Message
from escarmouche.common.text import signed

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Explained(Generic[T]):
    """A derived figure and its arithmetic, one step a line."""

    value: T
    steps: tuple[Message, ...]

    @property
    def explanation(self) -> str:
        return "\n".join(map(str, self.steps))


def summed(start: Explained[int], changes: Iterable[tuple[object, int]]) -> Explained[int]:
    """Add labelled amounts, with a step for each that is not 0."""
    value, steps = start.value, start.steps
    for label, amount in changes:
        if amount:
            value += amount
            steps += (Message("{label}: {value}", label=label, value=signed(amount)),)
    return Explained(value, steps)
