"""What a fighter is taken to declare when his round, his weapon or his sheet has changed."""

from msgspec.structs import replace

from escarmouche.bloodlust.declaration import (
    Declaration,
    first_declaration,
    fitted,
    needs_drawing,
    weapon_at,
    without_attack,
)
from escarmouche.bloodlust.state import Combatant, State


def afresh(fighter: Combatant) -> Declaration:
    """His usual one, against the same targets."""
    said = replace(first_declaration(fighter.character), targets=fighter.said.targets)
    return without_attack(said) if fighter.away else said


def with_weapon_drawn(fighter: Combatant, said: Declaration) -> Declaration:
    """Another weapon than the one in his hand has to be drawn, and may allow him less."""
    weapon, has_changed = (
        weapon_at(fighter.character, said.weapon),
        said.weapon != fighter.said.weapon,
    )
    if has_changed and replace(said, weapon=fighter.said.weapon) == fighter.said:
        said = fitted(fighter.character, said)
    if not (weapon and said.tactic and fighter.in_hand):
        return said
    if weapon.name != fighter.in_hand and needs_drawing(weapon):
        return replace(said, drawing=max(1, said.drawing))
    return replace(said, drawing=0) if has_changed and said.drawing == 1 else said


def _while_reloading(state: State, fighter: Combatant, said: Declaration) -> Declaration:
    """He strikes if he has something to strike with. If not he waits, and then shoots again."""
    bearer = fighter.character
    if said.shot and state.is_reloading(fighter.label):
        melee = weapon_at(bearer, bearer.main_weapon)
        if said.tactic or fighter.away or not melee or "bare-handed" in melee.traits:
            return replace(said, shot="")
        usual = first_declaration(bearer)
        return replace(
            said,
            shot="",
            tactic=usual.tactic,
            weapon=usual.weapon,
            attacks=usual.attacks,
            combination=usual.combination,
        )
    is_loaded = any((e.weapon, e.until) == (said.shot_weapon, state.round) for e in fighter.reloads)
    if is_loaded and not (said.shot or said.tactic or fighter.power):
        return replace(said, shot=next(iter(state.targets_of(fighter.label)), ""))
    return said


def next_declaration(state: State, fighter: Combatant) -> Declaration:
    """The same as before, less what nobody would do twice, and what he no longer may."""
    said, bearer = fighter.said, fighter.character
    if (power := fighter.power) and (power.uses or power.rounds > 1 or power.dormant):
        strikes_again = power.kind == "offensive" and not fighter.away
        tactic = first_declaration(bearer).tactic if strikes_again else said.tactic
        said = replace(said, power=None, helped=(), tactic=tactic)
    for place in (each.power for each in fighter.switches if each.on and said.power is None):
        if (awaited := bearer.powers[place]).kind and awaited.condition and awaited.condition.delay:
            alone = replace(without_attack(said), shot="") if awaited.kind == "offensive" else said
            said = replace(alone, power=place)
    if fighter.away and said.move == "break-off":
        said = replace(without_attack(said), move=None)
    said = with_weapon_drawn(fighter, _while_reloading(state, fighter, said))
    return fitted(bearer, said) if fighter.changed else said
