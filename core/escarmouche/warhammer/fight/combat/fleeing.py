"""Leaving a melee: the free blows, the run, and getting away."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack, Flee, forbid
from escarmouche.warhammer.fight.board.grid import Stance
from escarmouche.warhammer.fight.board.moving import escape, run_toward
from escarmouche.warhammer.fight.board.routes import floor_for
from escarmouche.warhammer.fight.board.walls import Barriers, with_doors_shut
from escarmouche.warhammer.fight.combat.attack import attack
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.fight.combat.psychology import put_under
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.options import can_flee
from escarmouche.warhammer.fight.state import State

_INDOORS = Term(
    "He is still indoors, and has not got away.", "Il est encore à l’intérieur, et n’a pas pu fuir."
)


def flee(flow: Flow[State], action: Flee) -> None:
    """The foes who touch him each have a free blow. Then he runs, if he still can."""
    state, label = flow.state, action.fighter
    reason = Message("{name} is in no state to flee.", name=label)
    if not state[label].is_fighting:
        raise InputError(reason)
    if not can_flee(state, state[label]):
        forbid(action, reason)
    own = state[label].stance
    if action.to and run_toward(state, state[label], action.to) is None:
        raise InputError(Message("{name} finds no way to that square.", name=label))
    near = state.in_contact(own, state.standing)
    put_under(flow, label, influence("fleeing"))
    for foe in near:
        if flow.state[label].is_fighting and _may_strike(flow.state, flow.state[foe.label], label):
            attack(flow, Attack(foe.label, label, free=True))
    state, fighter = flow.state, flow.state[label]
    is_up = fighter.is_fighting and not fighter.suffers(state.now) & {"down", "prone", "idle"}
    step = None
    if is_up and "move" not in fighter.forbidden(state.now):
        foes = near or [each for each in state.standing if each.side != own.side] or [own]
        step = run_toward(state, fighter, action.to) if action.to else escape(state, fighter, foes)
    if step:
        flow.emit(step)
    elif near or not is_up:
        flow.emit(ev.Lifted(label, "fleeing"))


def _may_strike(state: State, foe: Combatant, label: str) -> bool:
    try:
        plan = plan_attack(state, Attack(foe.label, label, free=True))
    except InputError:  # he does not face him, say
        return False
    return plan.missile is None and foe.sheet["a"] > 0


def _is_still_indoors(state: State, own: Stance) -> bool:
    """Whether walls surround him, and he is either shut in or in the sight of a foe."""

    def is_enclosed(barriers: Barriers) -> bool:
        floor = floor_for(state.obstacles, barriers, 1) if barriers or state.obstacles else None
        return floor is not None and floor.room_of((own.x, own.y)) is not None

    if not is_enclosed(with_doors_shut(state.walls)):
        return False
    foes = (each for each in state.standing if each.side != own.side)
    return is_enclosed(state.barriers) or any(state.sees(own, each) for each in foes)


def get_away(flow: Flow[State], label: str) -> None:
    """When the round ends, unless a foe has caught up. A player may prefer to stay."""
    state, fighter = flow.state, flow.state[label]
    flow.emit(ev.Lifted(label, "fleeing"))
    if not fighter.is_fighting or state.in_contact(fighter.stance, state.standing):
        return
    if _is_still_indoors(state, fighter.stance):
        flow.emit(ev.Reminded(label, text=_INDOORS))
        return
    options = {"run": Message("Leave the fight"), "stay": Message("Turn and stay")}
    if not fighter.character.is_player or flow.referee.choose(label, "flight", options) == "run":
        flow.emit(ev.StatusChanged(label, "fled"))
