"""The exact chance that a blow stuns, disarms or grapples, from the fight's own sums."""

from fractions import Fraction

from escarmouche.common.sums import total
from escarmouche.warhammer.fight.combat.attack import Defence, is_immune
from escarmouche.warhammer.fight.combat.attack_plan import Plan
from escarmouche.warhammer.fight.combat.manoeuvres import stun_chance
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.odds.blow import guard_of, rolled_damage
from escarmouche.warhammer.odds.throws import percentile_test


def _passing(chance: int) -> Fraction:
    return Fraction(percentile_test(chance).probability(True))


def hit_chance(plan: Plan) -> Fraction:
    return Fraction(1) if plan.doubled == "prone" else _passing(total(plan.chance))


def manoeuvre_chance(
    state: State, plan: Plan, target: Combatant, defence: Defence | None
) -> Fraction:
    """Any defence foils a disarming or a grapple. A parry only softens a stunning blow."""
    guard = guard_of(state, target, plan, defence) if defence else None
    taken_off = {0: Fraction(1)}
    if guard is not None:
        taken_off = {off: guard.probability(off) for off in guard.outcomes()}
    if plan.manoeuvre != "stun":
        again = _passing(total(plan.chance)) if plan.manoeuvre == "disarm" else 1
        return hit_chance(plan) * taken_off.get(0, 0) * again
    if is_immune(plan, target):
        return Fraction(0)
    rolled = rolled_damage(plan)
    stuns = (
        share
        * rolled.probability(gross)
        * _passing(total(stun_chance(state, plan, target, gross - off)))
        for off, share in taken_off.items()
        if off >= 0
        for gross in rolled.outcomes()
    )
    return hit_chance(plan) * sum(stuns, Fraction(0))
