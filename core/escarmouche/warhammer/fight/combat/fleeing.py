"""Leaving a melee: the free blows, the run, and getting away."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack, Flee, forbid
from escarmouche.warhammer.fight.board.moving import escape
from escarmouche.warhammer.fight.combat.attack import attack
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.fight.combat.psychology import put_under
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.options import can_flee
from escarmouche.warhammer.fight.state import State


def flee(flow: Flow[State], action: Flee) -> None:
    """One whom no foe touches is gone at once."""
    state, label = flow.state, action.fighter
    reason = Message("{name} is in no state to flee.", name=label)
    if not state[label].is_fighting:
        raise InputError(reason)
    if not can_flee(state, state[label]):
        forbid(action, reason)
    foes = state.in_contact(state[label].stance, state.standing)
    if not foes:
        flow.emit(ev.StatusChanged(label, "fled"))
        return
    put_under(flow, label, influence("fleeing"))
    for foe in foes:
        if flow.state[label].is_fighting and _may_strike(flow.state, flow.state[foe.label], label):
            attack(flow, Attack(foe.label, label, free=True))
    state, fighter = flow.state, flow.state[label]
    is_up = fighter.is_fighting and not fighter.suffers(state.now) & {"down", "prone", "idle"}
    if (
        step := is_up
        and "move" not in fighter.forbidden(state.now)
        and escape(state, fighter, foes)
    ):
        flow.emit(step)
    else:
        flow.emit(ev.Lifted(label, "fleeing"))


def _may_strike(state: State, foe: Combatant, label: str) -> bool:
    try:
        plan = plan_attack(state, Attack(foe.label, label, free=True))
    except InputError:  # he does not face him, say
        return False
    return plan.missile is None and foe.sheet["a"] > 0


def get_away(flow: Flow[State], label: str) -> None:
    """When the round ends, unless a foe has caught up. A player may prefer to stay."""
    state, fighter = flow.state, flow.state[label]
    flow.emit(ev.Lifted(label, "fleeing"))
    if not fighter.is_fighting or state.in_contact(fighter.stance, state.standing):
        return
    options = {"run": Message("Leave the fight"), "stay": Message("Turn and stay")}
    if not fighter.character.is_player or flow.referee.choose(label, "flight", options) == "run":
        flow.emit(ev.StatusChanged(label, "fled"))
