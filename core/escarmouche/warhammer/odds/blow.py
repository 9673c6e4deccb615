"""The exact odds of one blow or missile: the fight's own functions, over every face of the dice."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

from icepool import Die, d

from escarmouche.common.chances import Distribution, at_least, distribution
from escarmouche.common.dice import swapped
from escarmouche.common.sums import total
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.character.wounds import critical_band
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.attack import (
    Defence,
    blow_wounds,
    defence_dice,
    defences_against,
)
from escarmouche.warhammer.fight.combat.attack_plan import Plan
from escarmouche.warhammer.fight.combat.criticals import critical_number, critical_taken
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.odds.throws import percentile_test, throws_of

CRITICAL_BANDS = tuple(filter(None, map(critical_band, range(6))))


@dataclass(frozen=True, slots=True)
class Odds:
    """A miss counts as 0 wounds. `defence` is the one that the target can really make."""

    hit: Fraction
    wounds: Distribution
    criticals: dict[range, Fraction]
    broken_bow: Fraction
    defence: Defence | None

    @property
    def wounding(self) -> Fraction:
        return at_least(self.wounds, 1)


def _location(plan: Plan, aim: Location | None) -> Die[str]:
    """Empty for a miss."""

    def struck(roll: int) -> str:
        if plan.doubled == "prone":
            return aim or hit_arithmetic.location_at(roll)
        return (aim or hit_arithmetic.location_at(swapped(roll))) if passes(roll, chance) else ""

    chance = total(plan.chance)
    return d(hit_arithmetic.D100.sides).map(struck)


def guard_of(state: State, target: Combatant, plan: Plan, defence: Defence) -> Die[int] | None:
    """What the defence takes off the blow, or −1 if it stops it whole."""
    sense, defences = defences_against(state, target, plan)
    if defence not in defences:
        return None
    dice = defence_dice(defence, state.rulings)
    guard: Die[int] = percentile_test(total(defences[defence])).if_else(
        d(dice.sides) if dice else -1, 0
    )
    return percentile_test(total(sense)).if_else(guard, 0) if sense else guard


def critical_odds(
    state: State, target: Combatant, dealt: Die[int], shift: int = 0
) -> dict[range, Fraction]:
    criticals = dict.fromkeys(CRITICAL_BANDS, Fraction(0))
    bands: Counter[range | None] = Counter()
    for count, weight in dealt.items():
        bands[critical_taken(target, count, state.rulings)] += weight
    for band in filter(None, bands):
        for face in range(
            1, hit_arithmetic.D4.sides + 1
        ):  # an effect may shift it into the next band
            number = critical_number(face + band[0] - 1 + shift)
            reached = next(each for each in CRITICAL_BANDS if number in each)
            criticals[reached] += Fraction(
                bands[band], dealt.denominator() * hit_arithmetic.D4.sides
            )
    return criticals


def rolled_damage(plan: Plan) -> Die[int]:
    dice = (throws_of(each).marginals[0] for each in plan.damage.dice)
    return sum(dice, Die([total(plan.damage.fixed)]))


def blow_odds(
    state: State, plan: Plan, target: Combatant, aim: Location | None, defence: Defence | None
) -> Odds:
    location = _location(plan, aim)
    guard = guard_of(state, target, plan, defence) if defence else None
    throws = [throws_of(die) for die in plan.damage.dice]
    rolled = rolled_damage(plan)
    # A stopped blow is given a strength that no blow has.
    stopped = rolled.min_outcome() - 100
    gross = rolled if guard is None else guard.map(lambda off: stopped if off < 0 else rolled - off)

    @cache
    def at(place: Location) -> Die[int]:
        return gross.map(
            lambda value: (
                0 if value == stopped else blow_wounds(plan, target, place, value, state.rulings)[0]
            )
        )

    dealt = location.map(lambda place: at(place) if place else 0)
    wounds = distribution(dealt.items())
    criticals = critical_odds(state, target, dealt, plan.critical_shift)
    hit = 1 - location.probability("")
    intact = prod(each.marginals[1].probability(False) for each in throws)
    broken = hit * (1 - intact) * plan.may_break
    return Odds(hit, wounds, criticals, broken, defence if guard is not None else None)
