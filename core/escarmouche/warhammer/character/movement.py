"""How far a character goes."""

from dataclasses import dataclass
from fractions import Fraction

_YARDS_PER_M = {"cautious": 2, "standard": 4, "running": 16}
_ROUNDS_PER_MINUTE = 6
_YARDS_PER_MILE = 1760


@dataclass(frozen=True, slots=True)
class Rate:
    yards_per_round: int

    @property
    def yards_per_minute(self) -> int:
        return self.yards_per_round * _ROUNDS_PER_MINUTE

    @property
    def miles_per_hour(self) -> Fraction:
        return round(Fraction(self.yards_per_minute * 60, _YARDS_PER_MILE), 1)


def movement_rates(movement: int) -> dict[str, Rate]:
    return {pace: Rate(movement * yards) for pace, yards in _YARDS_PER_M.items()}
