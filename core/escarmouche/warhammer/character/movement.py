"""How far a character goes."""

from fractions import Fraction

from msgspec import Struct

from escarmouche.common.distances import in_metres
from escarmouche.common.language import tr

_YARDS_PER_M = {"cautious": 2, "standard": 4, "running": 16}
_ROUNDS_PER_MINUTE = 6
_YARDS_PER_MILE = 1760


class Rate(Struct, frozen=True):
    yards_per_round: int

    @property
    def yards_per_minute(self) -> int:
        return self.yards_per_round * _ROUNDS_PER_MINUTE

    @property
    def miles_per_hour(self) -> Fraction:
        return round(Fraction(self.yards_per_minute * 60, _YARDS_PER_MILE), 1)

    @property
    def figures(self) -> tuple[int | Fraction, ...]:
        """In the units that `rate_units` names."""
        kilometres = round(Fraction(self.yards_per_minute * 60, 1_000), 1)
        hourly = kilometres if in_metres() else self.miles_per_hour
        return self.yards_per_round, self.yards_per_minute, hourly


def rate_units() -> tuple[str, str, str]:
    if in_metres():
        return "m/round", "m/min", "km/h"
    return tr("yd/round"), tr("yd/min"), tr("miles/h")


def movement_rates(movement: int) -> dict[str, Rate]:
    return {pace: Rate(movement * yards) for pace, yards in _YARDS_PER_M.items()}
