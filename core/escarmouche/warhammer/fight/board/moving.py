"""Steps on the board: where one may go, the way to a foe, and which way one ends up facing."""

import math

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack, Forcible, Move, forbid
from escarmouche.warhammer.fight.board.facing import position_of
from escarmouche.warhammer.fight.board.grid import (
    Square,
    Stance,
    facing_toward,
    obstruction,
    steps_between,
)
from escarmouche.warhammer.fight.board.routes import floor_for, ring
from escarmouche.warhammer.fight.board.walls import NO_BARRIERS
from escarmouche.warhammer.fight.combat.attack_plan import out_of_reach
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State

_MOST_SQUARES_WALKED = 60
WALLED = Message("A wall, a window or a closed door is in the way.")


def require_room(state: State, stance: Stance) -> None:
    if reason := obstruction(stance, state.standing, state.obstacles):
        raise InputError(reason)


def stride(state: State, fighter: Combatant) -> float:
    """The squares that he has left this round, at the standard pace."""
    yards = movement_rates(fighter.score("m", state.now))["standard"].yards_per_round
    return min(_MOST_SQUARES_WALKED, yards / state.scale - fighter.squares_moved)


def is_a_charge(state: State, fighter: Combatant, squares: float) -> bool:
    """Up to M yards in all, from out of melee, for his first attack of the round."""
    if any(slot.use == "used" for slot in fighter.slots):
        return False
    is_near = (fighter.squares_moved + squares) * state.scale <= fighter.score("m", state.now)
    return is_near and not state.in_contact(fighter.stance, state.standing)


def _require_legs(state: State, fighter: Combatant, action: Forcible) -> None:
    fighter = state.tied.get(fighter.label, fighter)
    if "move" in fighter.forbidden(state.now) or not fighter.score("m", state.now):
        forbid(action, Message("{name} is in no state to move.", name=fighter.label))


def step_of(state: State, move: Move) -> ev.Moved:
    """He goes round a wall if the standard pace allows. Obstacles stop him if he is shut in."""
    fighter, goal, detour = state[move.fighter], (move.x, move.y), 0.0
    own = fighter.stance
    if fighter.unmet and fighter.status == "fighting":
        require_room(state, own.at(*goal))
    if goal != (own.x, own.y) and (fighter.is_fighting or fighter.label in state.tied):
        require_room(state, own.at(*goal))
        _require_legs(state, fighter, move)
        floor = state.barriers and floor_for(state.obstacles, state.barriers, own.span)
        if floor and floor.is_walled((own.x, own.y), goal):
            is_one_step = max(abs(move.x - own.x), abs(move.y - own.y)) == 1
            most = 2 if is_one_step else stride(state, fighter)
            if route := state.terrain.route(own, goal, most, most):
                detour = round(route[-1][1], 2)
            elif own.span > 1 and state.terrain.route(
                own._replace(size="normal"), goal, most, most
            ):
                forbid(move, Message("The way is too narrow for {name}.", name=own.label))
            else:
                forbid(move, WALLED)
        elif state.obstacles:
            floor = floor_for(state.obstacles, state.barriers, own.span)
            if floor.room_of((own.x, own.y)) is not floor.room_of(goal):
                forbid(move, Message("There is no way round the obstacles."))
    return ev.Moved(move.fighter, *goal, move.facing, detour)


def facing_on_arrival(state: State, label: str, square: Square) -> Stance:
    """Toward the foe that he comes up against, or else the way that he went."""
    own = state[label].stance
    there = own.at(*square)
    there = there._replace(facing=facing_toward(own, there))
    if foes := state.in_contact(there, state.standing):
        ahead = min(foes, key=lambda foe: min(at := position_of(foe, there), 8 - at))
        return there._replace(facing=facing_toward(there, ahead))
    return there


def approach(state: State, attack: Attack) -> tuple[ev.Moved | None, Attack]:
    """The step or the turn that an attack needs, if any, and the attack to make after it."""
    fighter, foe = state[attack.fighter], state[attack.target].stance
    own, item = fighter.stance, state.tied.get(attack.fighter, fighter).item
    is_at_hand = steps_between(own, foe) <= 1 and not state.barriers.separate(own, foe)
    if is_at_hand or (item and item.missile):
        return _turn(state, own, foe), attack
    if state.in_contact(own, state.standing):
        forbid(attack, Message("{name} is in melee, and must break off first.", name=own.label))
    _require_legs(state, fighter, attack)
    most = stride(state, fighter)
    if (found := _way_to(state, own, foe, most)) is None:
        unwalled = replace(state, barriers=NO_BARRIERS)
        is_walled = _way_to(unwalled, own, foe, most) is not None
        forbid(attack, WALLED if is_walled else out_of_reach(state, own.label, foe.label))
        found = _way_to(unwalled if is_walled else state, own, foe, _MOST_SQUARES_WALKED)
    if found is None:
        return _turn(state, own, foe), attack
    length, there = found
    if is_a_charge(state, fighter, length):
        attack = replace(attack, situations=tuple(dict.fromkeys((*attack.situations, "charge"))))
    return _walk(own, there._replace(facing=facing_toward(there, foe)), length), attack


def _walk(own: Stance, there: Stance, length: float) -> ev.Moved:
    is_straight = length < math.dist((own.x, own.y), (there.x, there.y)) + 0.01
    return ev.Moved(
        own.label, there.x, there.y, there.facing, 0 if is_straight else round(length, 2)
    )


def _turn(state: State, own: Stance, foe: Stance) -> ev.Moved | None:
    """He stays as he is if he can strike so, and turning would show his back to more foes."""
    turned = own._replace(facing=facing_toward(own, foe))
    before, after = state.engagement(own.label), state.engagement(own.label, stance=turned)
    is_worse = foe.label in before.faces and len(after.unopposed) > len(before.unopposed)
    return None if turned == own or is_worse else ev.Moved(own.label, own.x, own.y, turned.facing)


def _way_to(state: State, own: Stance, foe: Stance, most: float) -> tuple[float, Stance] | None:
    """The nearest free place beside the foe, and how far it is."""
    standing, ways = state.standing, []
    for dx, dy in ring(own.span, foe.span):
        there = own.at(foe.x + dx, foe.y + dy)
        if obstruction(there, standing, state.obstacles) or state.barriers.separate(there, foe):
            continue
        if route := state.terrain.route(own, (there.x, there.y), most, most):
            ways.append((route[-1][1], there))
    return min(ways, default=None)


def run_toward(state: State, fighter: Combatant, goal: Square) -> ev.Moved | None:
    """As far along the way as a run takes him, and never onto someone."""
    own, standing = fighter.stance, state.standing
    yards = movement_rates(fighter.score("m", state.now))["running"].yards_per_round
    most = min(_MOST_SQUARES_WALKED, yards / state.scale - fighter.squares_moved)
    for square, length in (state.terrain.route(own, goal, most) or ())[::-1]:
        there = own.at(*square)
        if 0 < length <= most and not obstruction(there, standing, state.obstacles):
            return _walk(own, there._replace(facing=facing_toward(own, there)), length)
    return None


def escape(state: State, fighter: Combatant, foes: list[Stance]) -> ev.Moved | None:
    """As far from these foes as the standard pace takes him."""
    own, standing = fighter.stance, state.standing
    most = max(1.5 * bool(fighter.score("m", state.now)), stride(state, fighter))
    reach = range(-int(most), int(most) + 1)

    def clearance(there: Stance) -> float:
        return min(math.dist(there.centre, foe.centre) for foe in foes)

    places = (own.at(own.x + dx, own.y + dy) for dx in reach for dy in reach)
    near = (each for each in places if math.dist(each.centre, own.centre) <= most)
    for there in sorted(near, key=clearance, reverse=True):
        if clearance(there) <= clearance(own):
            break
        if not obstruction(there, standing, state.obstacles) and (
            route := state.terrain.route(own, (there.x, there.y), most, most)
        ):
            return _walk(own, there._replace(facing=facing_toward(own, there)), route[-1][1])
    return None
