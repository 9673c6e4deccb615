"""Poison, venom and infected wounds."""

from escarmouche.common.chronicle import Flow
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.criticals import passes_test, takes_test, worsen
from escarmouche.warhammer.fight.combat.psychology import put_under
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.injuries import INFECTED, Injury
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.terms import TRAIT_DETAILS


def take_dose(flow: Flow[State], label: str) -> None:
    """Each dose that is failed makes him drowsy, then paralysed, then dead. That is assumed."""
    victim = flow.state[label]
    if (
        victim.status == "dead"
        or victim.has("immune-to-poison")
        or takes_test(flow, label, "poison")
    ):
        return
    if "paralysed" in victim.influences:
        worsen(flow, label, "dead")
    else:
        put_under(
            flow, label, influence("paralysed" if "drowsy" in victim.influences else "drowsy")
        )


def _is_venomous(attacker: Combatant, *, is_shot: bool) -> bool:
    """A creature with several kinds of attack has its venom in the one that the trait names."""
    if attacker.weapon_has("venom"):
        return True
    if not attacker.has("venom"):
        return False
    kind = (
        TRAIT_DETAILS.identify(attacker.item.name) if attacker.item and attacker.routine else None
    )
    return not is_shot and any(
        not detail or kind in (None, detail) for detail in attacker.traits.get("venom", ())
    )


def taint_wound(
    flow: Flow[State], attacker: Combatant, label: str, location: Location, *, is_shot: bool
) -> None:
    """What a wounding hit carries with it, which harms only the living."""
    victim, chances = flow.state[label], attacker.traits.get("infection", ())
    is_venomous = _is_venomous(attacker, is_shot=is_shot)
    if not (is_venomous or chances) or not attacker.nature.means("living", victim.nature):
        return
    if is_venomous:
        take_dose(flow, label)
    is_clean = not any(each.name == INFECTED and each.hampers for each in victim.character.injuries)
    if is_shot or not (chances and is_clean) or flow.state[label].status == "dead":
        return
    if not chances[0].isdecimal():
        flow.emit(ev.Reminded(attacker.label, "infection"))
    elif passes_test(
        flow, attacker.label, "infection", (("infection", int(chances[0][:3])),)
    ) and not takes_test(flow, label, "disease"):
        flow.emit(ev.Injured(label, (Injury(name=INFECTED, location=location),)))
