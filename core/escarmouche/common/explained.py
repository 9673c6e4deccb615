"""Results that carry their own reasons."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from escarmouche.common.language import Message

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Explained(Generic[T]):
    """A derived figure and its arithmetic, one step a line."""

    value: T
    steps: tuple[Message, ...]

    @property
    def explanation(self) -> str:
        return "\n".join(map(str, self.steps))
