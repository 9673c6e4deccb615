"""What a blow that stuns, disarms or grapples does once it has hit."""

from msgspec.structs import replace

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import Parts, sum_of
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.grid import steps_between
from escarmouche.warhammer.fight.book import look_up
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.attack_plan import Plan, slot_to_spend
from escarmouche.warhammer.fight.combat.criticals import chance_in, passes_test, told_roll
from escarmouche.warhammer.fight.combat.psychology import put_under
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.state import State

_FLIES = Dice(2, 6)
_HOLDS = ("held", "holding")


def stun_chance(state: State, plan: Plan, target: Combatant, gross: int) -> Parts:
    """5 for each wound that the blow would have dealt to the head."""
    wounds, _ = hit_arithmetic.wounds_dealt(
        gross,
        target.sheet["t"],
        target.sheet.armour["head"],
        state.rulings,
        doubled=plan.doubled is not None,
        unarmed=plan.attacker.weapon is None,
        pierced=plan.damage.pierced,
    )
    skill = hit_arithmetic.STUN_SKILL if plan.attacker.knows("strike-to-stun") else 0
    return sum_of(("stunning", wounds * hit_arithmetic.STUN_A_POINT), ("skills", skill))


def stun(flow: Flow[State], plan: Plan, target: Combatant, gross: int) -> None:
    """The blow costs no wounds."""
    chance = stun_chance(flow.state, plan, target, gross)
    if passes_test(flow, plan.attacker.label, "stun", chance):
        until = flow.state.round + look_up(flow.referee, "stun-rounds")
        put_under(flow, target.label, influence("stunned", until))


def flown(weapon: int) -> str:
    """Settled for one whose weapon has landed beyond his reach."""
    return f"flown: {weapon}"


def disarm(flow: Flow[State], plan: Plan, label: str) -> None:
    """A second roll to hit, at the same chance."""
    name, weapon = plan.attacker.label, flow.state[label].weapon
    if weapon is not None and passes_test(flow, name, "disarm", plan.chance):
        flow.emit(ev.Dropped(label, weapon))
        if told_roll(flow, name, "flies", _FLIES) > flow.state.scale:
            flow.emit(ev.Settled(label, flown(weapon)))


def seize(flow: Flow[State], plan: Plan, label: str) -> None:
    name = plan.attacker.label
    put_under(flow, label, replace(influence("held"), partner=name))
    put_under(flow, name, replace(influence("holding"), partner=label))


def break_free(flow: Flow[State], label: str) -> None:
    """Trying takes an attack. Letting go takes none."""
    fighter = flow.state[label]
    if "held" in fighter.influences:
        slot, chance = slot_to_spend(flow.state, label), look_up(flow.referee, "grapple-escape")
        flow.emit(ev.Spent(label, (slot,), "other"))
        parts = (("base", chance),) if chance else chance_in(flow.state, label, "s")
        if passes_test(flow, label, "break-free", parts):
            flow.emit(ev.Lifted(label, "held"))
    elif "holding" in fighter.influences:
        flow.emit(ev.Lifted(label, "holding"))
    else:
        raise InputError(Message("{name} is in no hold.", name=label))


def loosen_holds(flow: Flow[State]) -> None:
    """A hold ends for both once one of them is out of it, or they are no longer in touch."""
    for label in flow.state.fighters:
        for key, other_key in (_HOLDS, _HOLDS[::-1]):
            own = flow.state[label]
            if (hold := own.influences.get(key)) and hold.partner:
                other = flow.state.fighters.get(hold.partner)
                if not (other and _lasts(flow.state, own, key, other, other_key)):
                    flow.emit(ev.Lifted(label, key))


def _lasts(state: State, own: Combatant, key: str, other: Combatant, other_key: str) -> bool:
    theirs = other.influences.get(other_key)
    holder = own if key == "holding" else other
    return (
        theirs is not None
        and theirs.partner == own.label
        and own.is_fighting
        and other.is_fighting
        and holder.can_act(state.now)
        and steps_between(own.stance, other.stance) <= 1
    )
