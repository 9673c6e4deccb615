"""A map without rounds: a group that walks together, and the fog that lifts as the heroes see."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Walk, forbid
from escarmouche.warhammer.fight.board.fog import Fog, fog_of, runs_of
from escarmouche.warhammer.fight.board.grid import Square, Stance, facing_toward, obstruction
from escarmouche.warhammer.fight.board.moving import WALLED
from escarmouche.warhammer.fight.board.routes import Route, floor_for
from escarmouche.warhammer.fight.board.sight import Rows, joined, view_from, within
from escarmouche.warhammer.fight.board.walls import screens
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State

# Even in the dark, one knows what one can touch.
_ARMS_REACH = 1.5
# A longer way round is taken in two walks, rather than searched for over the whole map.
_LONGEST_DETOUR = 30
_AROUND = [(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1) if dx or dy]
_MOST_PLACES_TRIED = 2_000


class Lookout(NamedTuple):
    """`vision` and `light` are in yards. Only a hero has any `vision`, even of 0."""

    square: Square
    vision: int | None
    light: int


def night_vision(fighter: Combatant) -> int:
    race = races().get(fighter.character.people)
    given = (int(each) for each in fighter.traits.get("night-vision", ()) if each.isdecimal())
    return max((race.night_vision if race else 0, *given))


def _lookout(fighter: Combatant, square: Square) -> Lookout:
    sees = fighter.character.is_for_players and fighter.status == "fighting"
    return Lookout(square, night_vision(fighter) if sees else None, fighter.entry.light)


def _in_view(state: State, lookouts: Sequence[Lookout]) -> Rows:
    """In the dark, they also see all that any light shows, however far off."""
    barriers, rows = screens(state.opaque, state.obstacles), state.fog.rows
    top, bottom = min(rows) - 1, max(rows) + 1
    views = {each.square: view_from(barriers, each.square, top, bottom) for each in lookouts}
    seen = joined(*(views[each.square] for each in lookouts if each.vision is not None))
    if not state.dark:
        return seen
    reaches = (
        (each.square, max(_ARMS_REACH, max(each.vision or 0, each.light) / state.scale))
        for each in lookouts
    )
    shown = joined(*(within(views[square], square, reach) for square, reach in reaches))
    return {row: bits & shown.get(row, 0) for row, bits in seen.items()}


def _with_obstacles(state: State, seen: Fog) -> Iterator[Square]:
    """No line of sight reaches an obstacle's centre, so each is seen from a square beside it."""
    for x, y in state.obstacles:
        if seen.rows.keys() & {y - 1, y, y + 1} and (x, y) in state.fog:
            beside = ((x + dx, y + dy) for dx, dy in _AROUND)
            clear = (each for each in beside if each in seen and each not in state.obstacles)
            if any(not state.opaque.part(each, (x, y)) for each in clear):
                yield x, y


def look_around(flow: Flow[State], on_the_way: Sequence[Lookout] = ()) -> list[str]:
    """The fog lifts. Gives the labels of those who are thereby met."""
    state = flow.state
    present = (
        each for each in state.fighters.values() if each.status != "fled" and not each.hidden
    )
    lookouts = [*on_the_way, *(_lookout(e, (e.stance.x, e.stance.y)) for e in present)]
    lookouts = [
        e for e in dict.fromkeys(lookouts) if e.vision is not None or (state.dark and e.light)
    ]
    if state.fog.rows:
        seen = _in_view(state, lookouts)
        seen = joined(seen, dict(fog_of(runs_of(_with_obstacles(state, Fog(seen)))).rows))
        lifted = {row: bits & state.fog.rows.get(row, 0) for row, bits in seen.items()}
        if runs := Fog({row: bits for row, bits in lifted.items() if bits}).runs:
            flow.emit(ev.Seen(runs))
    state = flow.state
    met = [label for label, e in state.fighters.items() if e.unmet and state.is_in_sight(e)]
    for label in met:
        flow.emit(ev.Revealed(label))
    return met


def _way(state: State, own: Stance, goal: Square) -> Route | None:
    most = math.dist((own.x, own.y), goal) + _LONGEST_DETOUR
    return state.terrain.route(own, goal, most, most)


def _places_near(state: State, start: Square, span: int) -> Iterator[Square]:
    """The nearest first, and never across a wall."""
    floor = (
        floor_for(state.obstacles, state.barriers, span)
        if state.obstacles or state.barriers
        else None
    )
    known, waiting = {start}, deque([start])
    while waiting and len(known) < _MOST_PLACES_TRIED:
        yield (square := waiting.popleft())
        around = [(square[0] + dx, square[1] + dy) for dx, dy in _AROUND]
        steps = {step for step, _ in floor.steps_from(square)} if floor else set(around)
        waiting += (new := [each for each in around if each in steps and each not in known])
        known.update(new)


def walk(flow: Flow[State], action: Walk) -> list[Lookout]:
    """Gives the places that they pass. One whose own place is taken gets the nearest free one."""
    state, goal = flow.state, (action.x, action.y)
    if not state.is_exploring:
        raise InputError(Message("In a fight, each one moves by himself."))
    group = [state[label] for label in dict.fromkeys(action.fighters)]
    if not group:
        raise InputError(Message("Select who is to walk."))
    first, labels = group[0].stance, set(action.fighters)
    taken = [each for each in state.standing if each.label not in labels]
    if reason := obstruction(first.at(*goal), taken, state.obstacles):
        raise InputError(reason)
    if (route := _way(state, first, goal)) is None:
        forbid(action, WALLED)
    squares = [(first.x, first.y), *(square for square, _ in route or ((goal, 0),))]
    facing, steps = facing_toward(first.at(*squares[-2:][0]), first.at(*goal)), []
    for own in (each.stance for each in group):
        place = goal[0] + own.x - first.x, goal[1] + own.y - first.y
        kept = () if state.barriers.part(goal, place) else (place,)
        places = chain(kept, _places_near(state, goal, own.span))
        free = (each for each in places if not obstruction(own.at(*each), taken, state.obstacles))
        if (there := next(free, None)) is None:
            raise InputError(Message("There is no room there for {name}.", name=own.label))
        if (way := _way(state, own, there)) is None:
            forbid(action, Message("{name} finds no way there.", name=own.label))
        taken.append(own.at(*there))
        steps.append(ev.Moved(own.label, *there, facing, round(way[-1][1], 2) if way else 0))
    flow.emit(ev.Walked(tuple(steps)))
    return [_lookout(each, square) for square in squares[1:-1] for each in group]
