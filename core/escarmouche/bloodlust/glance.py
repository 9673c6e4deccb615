"""A fighter's chances as things stand, for the game master to see before he declares."""

from collections.abc import Iterator

from escarmouche.bloodlust import blows
from escarmouche.bloodlust.declaration import lacks_weapon
from escarmouche.bloodlust.notions import DEFENCES
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import SKILLS
from escarmouche.common.sums import Parts


def chances_now(state: State, fighter: Combatant) -> Iterator[tuple[str, Parts]]:
    """Each thing that he has declared against his first target, with all its modifiers."""
    said, foe = fighter.said, state.fighters.get(next(iter(state.targets_of(fighter.label)), ""))
    if foe is None or not fighter.can_fight or lacks_weapon(fighter.character, said):
        return
    fighter = fighter.facing(foe)
    if said.tactic:
        yield SKILLS[said.tactic], blows.attack_chance(state, fighter, foe, 0)
    if said.shot in state.fighters:
        yield SKILLS["shooting"], blows.shot_chance(state, fighter, state[said.shot])
    for key, count in zip(DEFENCES, (said.parries, said.dodges), strict=True):
        if count:
            yield SKILLS[key], blows.defence_chance(state, fighter, foe, key)
