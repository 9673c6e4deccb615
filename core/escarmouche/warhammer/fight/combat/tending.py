"""Healing in a fight, with a skill or a potion. It takes one of the healer's attacks."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character import remedies
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Treat, forbid
from escarmouche.warhammer.fight.board.grid import steps_between
from escarmouche.warhammer.fight.combat.attack_plan import out_of_reach
from escarmouche.warhammer.fight.combat.criticals import takes_test
from escarmouche.warhammer.fight.combat.other_damage import heal
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.terms import PURPOSES

# Settled for a patient once a healer has tried his light wounds, and once one has succeeded.
TRIED, HEALED = "healing tried", "healing given"


def _hindrance(state: State, healer: Combatant, patient: Combatant) -> Message | None:
    """Once the fight is won, there is time to walk over, and no turn to wait for."""
    if not healer.can_act(state.now):
        return Message("{name} is in no state to heal.", name=healer.label)
    if state.is_decided:
        return None
    if healer.label not in state.acting:
        return Message("{name} does not act in this phase.", name=healer.label)
    one, other = healer.stance, patient.stance
    if steps_between(one, other) > 1 or state.barriers.separate(one, other):
        return out_of_reach(state, healer.label, patient.label)
    return None


def needs_first_aid(patient: Combatant) -> bool:
    is_held_down = any(until is None and kind != "down" for kind, until in patient.conditions)
    return bool(patient.bleeding) or is_held_down or patient.status == "dying"


def _anyone_who_can(state: State, patient: Combatant) -> Combatant | None:
    able = (
        each
        for each in state.fighters.values()
        if remedies.is_healer(each.character) and not _hindrance(state, each, patient)
    )
    return max(able, key=lambda each: each.sheet["int"], default=None)


def treat(flow: Flow[State], action: Treat) -> None:
    state, patient = flow.state, flow.state[action.fighter]
    if patient.status in ("dead", "fled"):
        raise InputError(Message("{name} is not in the fight.", name=patient.label))
    healer = state[action.healer] if action.healer else _anyone_who_can(state, patient)
    if healer is None:
        forbid(action, Message("Nobody with Heal Wounds or Surgery can tend him now."))
        _give_first_aid(flow, patient)
        return
    if reason := _hindrance(state, healer, patient):
        forbid(action, reason)
    if action.item is None:
        _require_skill(action, healer, patient)
    else:
        _require_potion(healer, action.item)
        if not patient.lost:
            forbid(action, Message("{name} is unhurt.", name=patient.label))
    flow.emit(ev.Tending(healer.label, patient.label, action.item))
    slot = healer.open_slot(state.phase)
    if slot is not None and healer.label in state.acting:
        flow.emit(ev.Spent(healer.label, (slot,), "other"))
    if action.item is None:
        _use_skill(flow, action, healer, patient)
        return
    potion = healer.character.gear[action.item]
    flow.emit(ev.Used(healer.label, action.item))
    for dice in remedies.healing_dice(potion.effects):
        lost = flow.state[patient.label].lost
        heal(flow, patient.label, dice, Term(item_name(potion)), healer.label, lost)


def _require_potion(healer: Combatant, place: int) -> None:
    potion = remedies.potions(healer.character).get(place)
    if potion is None:
        raise InputError(Message("{name} has no such spell or item.", name=healer.label))
    if not remedies.healing_dice(potion.effects):
        raise InputError(Message("Nothing says what {name} heals.", name=item_name(potion)))


def _require_skill(action: Treat, healer: Combatant, patient: Combatant) -> None:
    if not remedies.is_healer(healer.character):
        forbid(action, Message("{name} has neither Heal Wounds nor Surgery.", name=healer.label))
    if needs_first_aid(patient):
        return
    if not patient.lost:
        raise InputError(Message("{name} is unhurt.", name=patient.label))
    if TRIED in patient.settled:
        forbid(action, Message("{name} has been tended once in this fight.", name=patient.label))


def _use_skill(flow: Flow[State], action: Treat, healer: Combatant, patient: Combatant) -> None:
    """First aid can be tried again. Light wounds get one try a fight, and heavy ones no dice."""
    label, is_light = patient.label, patient.wounds >= remedies.LIGHTLY_WOUNDED_FROM
    mends = is_light and (TRIED not in patient.settled or action.forced)
    if mends:
        flow.emit(ev.Settled(label, TRIED))
    if not takes_test(flow, healer.label, "int", "tending"):
        return
    for key in (TRIED, HEALED):
        flow.emit(ev.Settled(label, key))
    if needs_first_aid(patient) or not mends:
        _give_first_aid(flow, patient)
    if mends:
        heal(flow, label, remedies.SKILL_DICE, PURPOSES.term("tending"), healer.label, patient.lost)


def _give_first_aid(flow: Flow[State], patient: Combatant) -> None:
    """The bleeding stops, and a dying fighter is only out."""
    flow.emit(ev.Treated(patient.label))
    untimed = (kind for kind, until in patient.conditions if until is None)
    for kind in dict.fromkeys(each for each in untimed if each != "down"):
        flow.emit(ev.Afflicted(patient.label, kind, present=False))
    if patient.status == "dying":
        flow.emit(ev.StatusChanged(patient.label, "out", "blow"))
