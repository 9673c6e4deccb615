"""Exact distributions, and estimates from trials."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from escarmouche.common.language import current_language

# The chance of each number, in rising order, without those that cannot happen.
Distribution = Mapping[int, Fraction]
_Z_FOR_95_PERCENT = 1.959964


def distribution(weights: Iterable[tuple[int, int]]) -> Distribution:
    pairs = sorted(pair for pair in weights if pair[1])
    whole = sum(weight for _, weight in pairs)
    return {number: Fraction(weight, whole) for number, weight in pairs}


def mean(chances: Distribution) -> Fraction:
    return sum((number * chance for number, chance in chances.items()), Fraction(0))


def at_least(chances: Distribution, least: int) -> Fraction:
    return sum((chance for number, chance in chances.items() if number >= least), Fraction(0))


def decimal_text(number: float | Fraction, places: int = 1) -> str:
    text = f"{float(number):.{places}f}"
    return text.replace(".", ",") if current_language() == "fr" else text


def percent(chance: float | Fraction) -> str:
    """A chance that is neither nil nor certain is never rounded to 0 or 100."""
    if chance in (0, 1):
        text = str(100 * int(chance))
    elif chance < 0.0005:
        text = f"<\u00a0{decimal_text(0.1)}"
    elif chance >= 0.9995:
        text = f">\u00a0{decimal_text(99.9)}"
    else:
        text = decimal_text(100 * chance)
    return f"{text}\u00a0%"


@dataclass(frozen=True, slots=True)
class Estimate:
    count: int
    trials: int

    @property
    def share(self) -> float:
        return self.count / max(1, self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95 %, which stays sound near 0 and 100 %."""
        if not self.trials:
            return 0.0, 1.0
        n, p, z = self.trials, self.share, _Z_FOR_95_PERCENT
        centre, scale = p + z * z / (2 * n), 1 + z * z / n
        spread = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        low, high = (centre - spread) / scale, (centre + spread) / scale
        return low if self.count else 0.0, high if self.count < n else 1.0

    @property
    def interval_text(self) -> str:
        low, high = (decimal_text(100 * bound) for bound in self.interval)
        return f"{low}–{high}\u00a0%"
