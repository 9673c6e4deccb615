"""The wound ladder, whose fifths give the criticals."""

from functools import cache

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message
from escarmouche.warhammer.rulings import Rulings


def fifth(wounds: int) -> int:
    return -(-wounds // 5)


@cache
def wound_ladder(wounds: int) -> tuple[int, ...]:
    """Full wounds and the five marks below: 18 gives 18, 14, 10, 6, 2 and -2."""
    return tuple(wounds - lost * fifth(wounds) for lost in range(6))


def fifths_lost(wounds: int, lost: int, rulings: Rulings) -> int:
    """How many marks of the ladder are reached, from 0 to 5."""
    step = max(1, fifth(wounds))
    return min(5, lost // step if rulings.fifths == "completed" else -(-lost // step))


def critical_band(fifths: int) -> range | None:
    """The criticals for that many fifths lost: none for one, 1-4 for two, up to 13-16."""
    if fifths < 2:
        return None
    first = 4 * (min(fifths, 5) - 2) + 1
    return range(first, first + 4)


def band_text(fifths: int) -> str:
    band = critical_band(fifths)
    return f"{band[0]}–{band[-1]}" if band else ""


def explained_ladder(wounds: int) -> Explained[tuple[int, ...]]:
    ladder = wound_ladder(wounds)
    steps = [Message("W {w} ÷ 5, rounded up: a mark every {step}", w=wounds, step=fifth(wounds))]
    steps += [
        Message("At {mark} or below: critical {band}", mark=ladder[fifths], band=band_text(fifths))
        for fifths in range(2, 6)
    ]
    return Explained(ladder, tuple(steps))
