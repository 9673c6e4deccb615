"""The exact odds of one casting, on one target: the fight's own functions, over every face."""

from fractions import Fraction

from icepool import Die, d

from escarmouche.common.chances import distribution
from escarmouche.common.sums import total
from escarmouche.warhammer.character import magic
from escarmouche.warhammer.character.spell_terms import SpellTerms
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.fight.combat import hit_arithmetic, other_damage
from escarmouche.warhammer.fight.combat.criticals import chance_in
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.casting import is_beyond
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.odds.blow import Odds, critical_odds
from escarmouche.warhammer.odds.throws import die_of, percentile_test


def _harm(state: State, harm: Harm, target: Combatant) -> Die[int]:
    fixed = Die([total(other_damage.harm_modifiers(state, harm, target))])
    gross: Die[int] = sum(map(die_of, other_damage.harm_dice(harm, target).values()), fixed)
    places = Die([other_damage.weakest_place(target) if harm.less == "weakest" else ""])
    if harm.less == "all":
        places = d(hit_arithmetic.D100.sides).map(hit_arithmetic.location_at)
    can_halve = other_damage.may_halve(state, harm, target)
    halves = percentile_test(total(chance_in(state, target.label, "i")) if can_halve else 0)

    def at(place: Location) -> Die[int]:
        return halves.map(
            lambda is_halved: gross.map(
                lambda value: other_damage.harm_wounds(
                    harm, target, value, place or None, is_halved=is_halved
                )[0]
            )
        )

    return places.map(at)


def spell_odds(state: State, caster: Combatant, terms: SpellTerms, target: Combatant) -> Odds:
    """`hit` is the chance that it is cast, and not resisted."""
    works = die_of(magic.CASTING_DICE).map(lambda roll: magic.is_cast(caster.magic_points, roll))
    hit = Fraction(0 if is_beyond(target, terms) else works.probability(True))
    if terms.spell.aim.resisted != "none" and target.label != caster.label:
        hit *= percentile_test(total(chance_in(state, target.label, "magic"))).probability(False)
    harms = (each for each in terms.spell.effects if isinstance(each, Harm) and each.is_instant)
    wounds: Die[int] = sum((_harm(state, each, target) for each in harms), Die([0]))
    dealt = Die({True: hit.numerator, False: hit.denominator - hit.numerator}).if_else(wounds, 0)
    return Odds(
        hit, distribution(dealt.items()), critical_odds(state, target, dealt), Fraction(0), None
    )


def is_harmful(terms: SpellTerms) -> bool:
    return any(isinstance(each, Harm) and each.is_instant for each in terms.spell.effects)
