"""Which spell a simulated caster casts, and on whom."""

from collections.abc import Iterator

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.warhammer.character.spell_terms import SpellTerms, terms_of
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.fight.actions import Cast
from escarmouche.warhammer.fight.board.grid import Stance
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.casting import (
    cost_of,
    most_at_once,
    plan_spell,
    within_reach,
)
from escarmouche.warhammer.fight.magic.influences import left_by
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.odds.spell import is_harmful
from escarmouche.warhammer.simulation.prospects import Prospects

# What it is worth, in wounds, to put a foe under a spell, or oneself.
_HINDRANCE, _HELP = 3.0, 1.0
_FOES_WEIGHED = 2


def choose_spell(
    state: State, caster: Combatant, foes: list[Stance], prospects: Prospects, least: float
) -> Cast | None:
    """The one that is worth most, if that is more than `least` wounds. `foes` are nearest first."""
    if "cast" in caster.forbidden(state.now) or any(slot.use != "open" for slot in caster.slots):
        return None
    casts = []
    for place, spell in enumerate(caster.character.spells):
        terms = terms_of(spell)
        if (
            terms.spell.effects
            and (cost := cost_of(terms, 1)) is not None
            and cost <= caster.magic_points
        ):
            count = min(most_at_once(caster, terms), caster.magic_points // max(1, cost)) or 1
            for worth, target in _uses(state, caster, terms, foes, prospects):
                casts.append((worth * count, Cast(caster.label, place, target, count)))
    for worth, cast in sorted(casts, key=lambda each: -each[0]):
        try:
            if worth > least and plan_spell(state, cast):
                return cast
        except InputError:  # out of range, say
            continue
    return None


def _uses(
    state: State, caster: Combatant, terms: SpellTerms, foes: list[Stance], prospects: Prospects
) -> Iterator[tuple[float, str]]:
    label, aim = caster.label, terms.spell.aim
    if any(isinstance(each, Healing) for each in terms.spell.effects):
        friends = (state[each.label] for each in state.standing if each.side == caster.stance.side)
        hurt = (each for each in friends if 2 * each.lost >= each.sheet["w"])
        yield from (
            (_HINDRANCE, each.label) for each in hurt if terms.who != "caster" or each is caster
        )
    elif terms.who == "caster":
        has_aura = terms.spell.aura and any(each.aura for each in caster.influences.values())
        if not (has_aura or is_harmful(terms) or left_by(terms).key in caster.influences):
            yield _HELP, label
    elif is_harmful(terms):
        hits = Dice.parse(aim.hits or "99")
        usual = hits.count * (hits.sides + 1) / 2 + hits.bonus
        for foe in [each for each in foes if state.sees(caster.stance, each)][:_FOES_WEIGHED]:
            struck = min(usual, len(within_reach(state, label, terms, foe.label)))
            yield struck * prospects.of_spell(label, terms, foe.label).wounds, foe.label
    elif aim.resisted != "none" and not any(
        each.gives_trait in ("frenzy", "hatred") for each in terms.spell.effects
    ):
        fresh = (each for each in foes if left_by(terms).key not in state[each.label].influences)
        for foe in [each for each in fresh if state.sees(caster.stance, each)][:_FOES_WEIGHED]:
            struck = len(within_reach(state, label, terms, foe.label))
            yield _HINDRANCE * struck * prospects.of_spell(label, terms, foe.label).hit, foe.label
