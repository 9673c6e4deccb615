"""The state of a map once a fight on it is over, or before the first."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.warhammer.fight.combatant import Combatant, enlisted
from escarmouche.warhammer.fight.encounter import Fighter, free_square
from escarmouche.warhammer.fight.magic.influences import INVENTED
from escarmouche.warhammer.fight.state import State

# What is left of these is on the sheet by now.
_WRITTEN_BACK = ("drowsy", "paralysed")


def regrouped(state: State, fresh: Sequence[Fighter]) -> State:
    """Everyone starts afresh where he stands. A hero who is alive goes on, if need be carried."""
    entries = {each.label: each for each in fresh}
    fighters = {
        label: _afresh(state, each, entries.get(label, each.entry))
        for label, each in state.fighters.items()
    }
    standing = [each.stance for each in state.fighters.values() if each.status == "fighting"]
    for label, each in fighters.items():
        if each.status == "fighting" != state[label].status:  # somebody may stand over him
            square = free_square(each.stance, standing, state.obstacles, state.barriers)
            fighters[label] = replace(each, stance=each.stance.at(*square))
            standing.append(fighters[label].stance)
    thrown = (
        replace(each.character.gear[at], count=1)
        for each in state.fighters.values()
        for at, _ in each.thrown
    )
    return replace(
        state,
        fighters=fighters,
        tied={},
        round=0,
        phase=None,
        surprised="",
        by_sight=True,
        lying=(*state.lying, *thrown),
    )


def _afresh(state: State, old: Combatant, entry: Fighter) -> Combatant:
    new = replace(enlisted(entry, state.rulings), stance=old.stance, policy=old.policy)
    if not entry.character.is_for_players and new.status != "dead":
        is_beaten = old.status in ("fighting", "dying") and state.is_at_their_mercy(old)
        new = replace(new, status="out" if is_beaten else old.status)
    kept = {
        key: each
        for key, each in old.influences.items()
        if (key.startswith(INVENTED) and each.until is None)
        or (state.is_exploring and key not in _WRITTEN_BACK)
    }
    new = replace(new, hidden=old.hidden, unmet=not (old.hidden or state.is_in_sight(old)))
    return new.under({**kept, **new.influences}) if kept else new
