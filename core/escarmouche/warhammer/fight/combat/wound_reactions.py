"""What losing wounds sets off, apart from criticals."""

from escarmouche.common.chronicle import Flow
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.psychology import put_under, risk_fear, risk_frenzy
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.traits import traits

_CATCHES_FIRE_AT = 5


def end_auras(flow: Flow[State], label: str) -> None:
    for key, each in flow.state[label].influences.items():
        if each.aura:
            flow.emit(ev.Lifted(label, key))


def react_to_wounds(flow: Flow[State], label: str, *, fire: bool, is_oiled: bool = False) -> None:
    state = flow.state
    victim = state[label]
    for key, each in victim.influences.items():
        if each.ends_on_wound:
            flow.emit(ev.Lifted(label, key))
    if "blank" in victim.influences and "roused" not in victim.settled:
        flow.emit(ev.Settled(label, "roused"))
    can_catch = fire and (is_oiled or victim.has("flammable")) and victim.status != "dead"
    if can_catch and victim.scorched[1] >= _CATCHES_FIRE_AT and "burning" not in victim.influences:
        put_under(flow, label, influence("burning"))
    if not (state.minds and victim.traits and victim.is_fighting):
        return
    if "when-wounded" in victim.traits.get("frenzy", ()):
        risk_frenzy(flow, label)
    is_afraid = fire and "fire" in victim.traits.get("afraid-of", ())
    if is_afraid and "fear: fire" not in victim.settled:
        risk_fear(flow, label, ["fear: fire"])
    for key, details in victim.traits.items():
        if key in traits() and traits()[key].remind == "wounded":
            flow.emit(ev.Reminded(label, f"{key}: {details[0]}".removesuffix(": ")))
