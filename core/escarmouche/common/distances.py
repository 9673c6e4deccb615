"""Distances in metres or in yards. As in the French editions, a metre stands for a yard."""

from fractions import Fraction
from typing import Literal

from escarmouche.common.language import Message, current_language

Unit = Literal["language", "metres", "yards"]

_chosen: Unit = "language"


def set_unit(unit: Unit) -> None:
    global _chosen
    _chosen = unit


def in_metres() -> bool:
    return current_language() == "fr" if _chosen == "language" else _chosen == "metres"


def distance_text(distance: float | Fraction | str) -> Message:
    if in_metres():
        return Message("{distance} m", distance=distance)
    if distance in (1, "1"):
        return Message("1 yard")
    return Message("{distance} yards", distance=distance)
