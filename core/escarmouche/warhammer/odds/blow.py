"""The exact odds of one blow or missile: the fight's own functions, over every face of the dice."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from icepool import Die, d

from escarmouche.common.chances import Distribution, at_least, distribution
from escarmouche.common.dice import swapped
from escarmouche.common.sums import total
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.character.wounds import critical_band
from escarmouche.warhammer.fight import blows
from escarmouche.warhammer.fight.attacking import Defence, blow_wounds, defences_against
from escarmouche.warhammer.fight.planning import Plan, skill_bonus
from escarmouche.warhammer.fight.state import Combatant, State
from escarmouche.warhammer.fight.wounding import critical_number, critical_taken
from escarmouche.warhammer.locations import Location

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


@cache
def _test(chance: int) -> Die[bool]:
    return d(blows.D100.sides).map(lambda roll: passes(roll, chance))


def _location(plan: Plan, aim: Location | None) -> Die[str]:
    """Empty for a miss."""

    def struck(roll: int) -> str:
        if plan.doubled == "prone":
            return aim or blows.location_at(roll)
        return (aim or blows.location_at(swapped(roll))) if passes(roll, chance) else ""

    chance = total(plan.chance)
    return d(blows.D100.sides).map(struck)


def _damage_dice(plan: Plan) -> Die[int]:
    die = d(blows.D8.sides)
    extra = _test(plan.extra_die_chance[1]).if_else(die, 0)
    return die.map(lambda face: face + extra if blows.may_add_a_die(face) else face)


def _guard(state: State, target: Combatant, plan: Plan, defence: Defence) -> Die[int] | None:
    """What the defence takes off the blow, or −1 if it stops it whole."""
    sense, defences = defences_against(state, target, plan)
    if defence not in defences:
        return None
    dice = None if defence == "dodge" else blows.PARRY_DICE.get(state.rulings.parry)
    guard: Die[int] = _test(total(defences[defence])).if_else(d(dice.sides) if dice else -1, 0)
    return _test(total(sense)).if_else(guard, 0) if sense else guard


def blow_odds(
    state: State, plan: Plan, target: Combatant, aim: Location | None, defence: Defence | None
) -> Odds:
    location = _location(plan, aim)
    guard = _guard(state, target, plan, defence) if defence else None
    rolled = _damage_dice(plan) + total(plan.strength)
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
    criticals = dict.fromkeys(CRITICAL_BANDS, Fraction(0))
    bands: Counter[range | None] = Counter()
    for count, weight in dealt.items():
        bands[critical_taken(target, count, state.rulings)] += weight
    for band in filter(None, bands):
        for face in range(1, blows.D4.sides + 1):  # a skill may shift it into the next band
            number = critical_number(face + band[0] - 1 + skill_bonus(plan.attacker, "critical"))
            reached = next(each for each in CRITICAL_BANDS if number in each)
            criticals[reached] += Fraction(bands[band], dealt.denominator() * blows.D4.sides)
    hit = 1 - location.probability("")
    broken = Fraction(0)
    if plan.may_break:
        is_tested = d(blows.D8.sides).map(blows.may_add_a_die)
        broken = (
            hit * is_tested.probability(True) * _test(plan.extra_die_chance[1]).probability(False)
        )
    return Odds(hit, wounds, criticals, broken, defence if guard is not None else None)
