"""A spell in a fight: declared on the caster's first phase, it goes off on his last."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import fold
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character import magic
from escarmouche.warhammer.character.spell_terms import SpellTerms, caster_level, terms_of
from escarmouche.warhammer.effects.kinds.dispelling import Dispelling
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Cast, forbid
from escarmouche.warhammer.fight.board.grid import steps_between
from escarmouche.warhammer.fight.combat.attack_plan import (
    out_of_reach,
    require_provoker,
    require_sight,
    slot_to_spend,
    yards_between,
)
from escarmouche.warhammer.fight.combat.criticals import takes_test, told_roll
from escarmouche.warhammer.fight.combat.other_damage import heal, inflict
from escarmouche.warhammer.fight.combat.wound_reactions import end_auras
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence, left_by
from escarmouche.warhammer.fight.state import State

_OUT_OF_SIGHT = Term("He no longer sees his target.", "Il ne voit plus sa cible.")


class SpellPlan(NamedTuple):
    terms: SpellTerms
    target: str
    cost: int
    ingredient: int | None


def spell_of(caster: Combatant, place: int) -> SpellTerms:
    if place >= len(caster.character.spells):
        raise InputError(Message("{name} knows no such spell.", name=caster.label))
    return terms_of(caster.character.spells[place])


def most_at_once(caster: Combatant, terms: SpellTerms) -> int:
    return caster_level(caster.character) if terms.spell.aim.per_level else 1


def cost_of(terms: SpellTerms, count: int) -> int | None:
    each = magic.usual_cost(terms.spell)
    return None if each is None else each * count


@lru_cache(maxsize=1_024)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word.rstrip("sx") for word in re.findall(r"[^\W\d]{4,}", fold(text)))


def ingredient_of(caster: Combatant, terms: SpellTerms) -> int | None:
    """The item named after them, if he keeps count. One that is not used up comes first."""
    wanted = _stems(terms.ingredients)
    found = [
        (not item.is_at_hand, at)
        for at, item in enumerate(caster.character.gear)
        if not item.source and frozenset() < _stems(item.name) <= wanted and item.kind == "other"
    ]
    return min(found)[1] if found else None


def is_hostile(terms: SpellTerms) -> bool:
    """Whether it is for others, who would rather be spared."""
    is_harmful = any(isinstance(each, Harm) for each in terms.spell.effects)
    return terms.who != "caster" and (is_harmful or terms.spell.aim.resisted != "none")


def plan_spell(state: State, cast: Cast) -> SpellPlan:
    """Whether it is allowed, before any die is thrown."""
    caster, name = state[cast.fighter], cast.fighter
    terms = spell_of(caster, cast.spell)
    slot_to_spend(state, name)
    if "cast" in caster.forbidden(state.now):
        forbid(cast, Message("{name} is in no state to cast a spell.", name=name))
    if any(slot.use != "open" for slot in caster.slots):
        forbid(
            cast,
            Message("A spell takes the whole round, and {name} has used part of it.", name=name),
        )
    if cast.count > (most := most_at_once(caster, terms)):
        forbid(
            cast, Message("{name} casts at most {count} of these at once.", name=name, count=most)
        )
    cost = cost_of(terms, cast.count) if cast.cost is None else cast.cost
    if cost is None:
        raise InputError(Message("This spell has no cost. Type one beside it."))
    if cost > caster.magic_points:
        forbid(cast, magic.too_costly(cost, caster.magic_points))
    ingredient = ingredient_of(caster, terms)
    if ingredient is not None and not (item := caster.character.gear[ingredient]).is_at_hand:
        forbid(cast, Message("{name} has none at hand: {item}.", name=name, item=item.name))
        ingredient = None
    target = name if terms.who == "caster" else cast.target or name
    if target != name:
        _require_reach(state, cast, terms)
        if is_hostile(terms):
            require_provoker(state, cast, caster, state[target])
    elif is_hostile(terms):
        forbid(cast, Message("{name} would be the victim of his own spell.", name=name))
    only_heals = {type(each) for each in terms.spell.effects} == {Healing}
    if only_heals and terms.who != "group" and not terms.length and not state[target].lost:
        forbid(cast, Message("{name} is unhurt.", name=target))
    return SpellPlan(terms, target, min(cost, max(0, caster.magic_points)), ingredient)


def _require_reach(state: State, cast: Cast, terms: SpellTerms) -> None:
    caster, target = state[cast.fighter], state[cast.target]
    if target.hidden or target.status == "fled":
        raise InputError(Message("{name} is not in the fight.", name=target.label))
    if target.status == "dead" and terms.who == "one" and terms.spell.effects:
        raise InputError(Message("{name} is dead.", name=target.label))
    yards = 0 if terms.by_touch else terms.yards
    is_far = yards is not None and yards_between(state, caster.label, target.label) > yards
    if is_far and steps_between(caster.stance, target.stance) > 1:
        forbid(cast, out_of_reach(state, caster.label, target.label))
    require_sight(state, cast, caster.label, target.label)


def within_reach(state: State, caster: str, terms: SpellTerms, target: str) -> list[str]:
    """The target, then those of his side who stand in the area, nearest first."""
    if terms.who != "group":
        return [target]
    centre = state[target].stance
    near = sorted(
        (yards_between(state, target, each.label), each.label)
        for each in state.standing
        if each.side == centre.side
        and each.label not in (target, caster)
        and state.sees(centre, each)
    )
    return [target, *(label for yards, label in near if yards <= terms.area / 2)]


def begin_spell(flow: Flow[State], cast: Cast) -> None:
    plan, caster = plan_spell(flow.state, cast), flow.state[cast.fighter]
    label, points = caster.label, caster.magic_points
    unseen = not flow.state.sees(caster.stance, flow.state[plan.target].stance)
    flow.emit(
        ev.SpellBegun(
            label, cast.spell, plan.target, cast.count, plan.cost, points, plan.ingredient, unseen
        )
    )
    slots = sorted((-slot.phase, at) for at, slot in enumerate(caster.slots) if slot.use == "open")
    if earlier := tuple(at for _, at in slots[:-1]):
        flow.emit(ev.Spent(label, earlier, "spell"))
        flow.emit(ev.Influenced(label, influence("casting", flow.state.round)))


def end_spell(flow: Flow[State], label: str, *, is_lost: bool = False) -> None:
    """On his last phase, or when the round ends without his having had it."""
    caster, begun = flow.state[label], flow.state[label].casting
    assert begun is not None
    if "casting" in caster.influences:
        flow.emit(ev.Lifted(label, "casting"))
    if is_lost:
        flow.emit(ev.SpellEnded(label, "lost"))
        return
    flow.emit(ev.Spent(label, (slot_to_spend(flow.state, label),), "spell"))
    target = flow.state.fighters.get(begun.target)
    if target and not (begun.unseen or flow.state.sees(caster.stance, target.stance)):
        flow.emit(ev.Reminded(label, text=_OUT_OF_SIGHT))
        flow.emit(ev.SpellEnded(label, "lost"))
        return
    roll = None
    if begun.points < magic.SURE_FROM:
        roll = flow.referee.roll(label, "casting", magic.CASTING_DICE, begun.points)
    works = magic.is_cast(begun.points, roll or 0)
    flow.emit(ev.SpellEnded(label, "cast" if works else "failed", roll))
    for _ in range(begun.count if works and begun.target in flow.state.fighters else 0):
        _go_off(flow, label, spell_of(caster, begun.spell), begun.target)


def _go_off(flow: Flow[State], caster: str, terms: SpellTerms, target: str) -> None:
    state, spell = flow.state, terms.spell
    reached = within_reach(state, caster, terms, target)
    struck = [each for each in reached if state[each].status not in ("dead", "fled")]
    if spell.aim.hits and len(struck) > 1:
        struck = struck[: max(0, told_roll(flow, caster, "targets", Dice.parse(spell.aim.hits)))]
    struck = [each for each in struck if not _resists(flow, each, terms, caster)]
    lasts = not spell.effects or not all(each.is_instant for each in spell.effects)
    laid = left_by(terms, _last_round(flow, caster, terms)) if struck and lasts else None
    for label in struck:
        for effect in (each for each in spell.effects if each.is_instant):
            if isinstance(effect, Harm):
                inflict(flow, label, effect, terms.name, caster)
            elif isinstance(effect, Healing):
                dice = Dice.parse(effect.dice or "0")
                if not (lost := flow.state[label].lost):
                    flow.emit(ev.Healed(label, terms.name, 0))
                heal(flow, label, dice, terms.name, caster, lost)
            elif isinstance(effect, Dispelling):
                end_auras(flow, label)
        if laid:
            if laid.aura:
                end_auras(flow, label)
            flow.emit(ev.Influenced(label, laid))


def is_beyond(target: Combatant, terms: SpellTerms) -> bool:
    """Whether it works on minds, and he has none to work on."""
    return terms.spell.aim.resisted == "mind" and target.has("immune-to-psychology")


def _resists(flow: Flow[State], label: str, terms: SpellTerms, caster: str) -> bool:
    if is_beyond(flow.state[label], terms):
        flow.emit(ev.Reminded(label, "immune-to-psychology"))
        return True
    return (
        terms.spell.aim.resisted != "none" and label != caster and takes_test(flow, label, "magic")
    )


def time_spells_in_force(flow: Flow[State], label: str) -> None:
    """One that he cast before the fight runs from when he comes into it."""
    for spell in flow.state[label].entry.character.spells:
        laid = flow.state[label].influences.get(left_by(terms := terms_of(spell)).key)
        if spell.in_force and laid and (until := _last_round(flow, label, terms)) is not None:
            flow.emit(ev.Influenced(label, replace(laid, until=until)))


def _last_round(flow: Flow[State], caster: str, terms: SpellTerms) -> int | None:
    if (length := terms.length) is None:
        return None
    times = caster_level(flow.state[caster].character) if length.per_level else 1
    return (
        flow.state.round + told_roll(flow, caster, "duration", length.dice) * length.rounds * times
    )
