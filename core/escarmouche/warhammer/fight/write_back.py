"""What a fight changes on each sheet."""

from collections import Counter

from msgspec.structs import replace

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.character.magic import as_shown
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.fight.combat.tending import HEALED
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence, left_by
from escarmouche.warhammer.injuries import Handicap, Injury
from escarmouche.warhammer.terms import STATUSES


def differences(before: Character, after: Character) -> str:
    def figures(character: Character) -> dict[str, object]:
        missiles = {
            tr("{name}, ammunition", name=item_name(item)): item.missile.ammunition
            for item in character.gear
            if item.missile
        }
        counts = Counter[str]()
        for item in map(in_pieces, character.gear):
            counts[tr("{name}, count", name=item_name(item))] += item.count
        own = {
            tr("Wounds left"): derive(character).wounds,
            tr("Insanity"): character.insanity,
            tr("Fate"): character.fate,
            tr("Magic points"): character.magic_points,
        }
        return {**own, **missiles, **counts}

    old = figures(before)
    changes = [
        labelled(name, f"{old[name]} → {value}")
        for name, value in figures(after).items()
        if value != old.get(name, value)
    ]
    spells = zip(before.spells, after.spells, strict=True)
    changes += [
        labelled(as_shown(new).name, tr("in force") if new.in_force else tr("ended"))
        for was, new in spells
        if was.in_force != new.in_force
    ]
    death = [STATUSES["dead"]] if after.dead and not before.dead else []
    return " · ".join(
        [*death, *changes, *(str(each.name) for each in after.injuries[len(before.injuries) :])]
    )


def written_back(sheet: Character, fighter: Combatant) -> Character:
    """The sheet with what the fight changed. What was edited on it meanwhile is kept."""
    before, after = fighter.entry.character, fighter.character
    gear, matched = list(sheet.gear), set()
    for place, old in enumerate(before.gear):
        at = next(
            (at for at, item in enumerate(gear) if item.name == old.name and at not in matched),
            None,
        )
        if at is None:
            continue
        matched.add(at)
        item, new = gear[at], after.gear[place]
        if new.name != old.name:  # a bundle was opened
            item, old = in_pieces(item), in_pieces(old)
        item = replace(item, count=max(0, item.count - old.count + new.count))
        left = fighter.loadings[place].ammunition if place in fighter.loadings else None
        if (
            item.missile
            and item.missile.ammunition is not None
            and old.missile
            and left is not None
        ):
            shot = (old.missile.ammunition or 0) - left
            item = replace(
                item,
                missile=replace(item.missile, ammunition=max(0, item.missile.ammunition - shot)),
            )
        gear[at] = item
    is_dead = fighter.status == "dead"
    injuries = sheet.injuries + after.injuries[len(before.injuries) :]
    if fighter.was_tended:  # first aid gets him up, though the injury stays
        untimed = {each.kind for each in fighter.conditions if each.until is None}
        injuries = tuple(
            each if each.leaves in untimed else replace(each, leaves=None) for each in injuries
        )
    return replace(
        sheet,
        wounds_lost=max(0, sheet.wounds_lost + fighter.lost - before.wounds_lost),
        tended=HEALED in fighter.settled or (sheet.tended and fighter.lost <= before.wounds_lost),
        dead=sheet.dead if before.dead == is_dead else is_dead,
        injuries=injuries + _poisoning(fighter),
        insanity=sheet.insanity + fighter.insanity_gained,
        fate=max(0, sheet.fate - fighter.fate_spent),
        gear=tuple(gear),
        magic_points=sheet.magic_points and max(0, sheet.magic_points - fighter.points_spent),
        spells=tuple(_as_left(each, fighter) for each in sheet.spells),
    )


def _as_left(spell: Spell, fighter: Combatant) -> Spell:
    """In force if it is still on him, and outlasts the fight."""
    key = left_by(terms_of(spell)).key
    was_in_force = any(
        each.name == spell.name and each.in_force for each in fighter.entry.character.spells
    )
    is_in_force = key in fighter.influences and fighter.influences[key].until is None
    return spell if is_in_force == was_in_force else replace(spell, in_force=is_in_force)


def _poisoning(fighter: Combatant) -> tuple[Injury, ...]:
    """What is left of a poison stays on the sheet until it is treated."""
    is_paralysed = "paralysed" in fighter.influences
    if not (is_paralysed or "drowsy" in fighter.influences):
        return ()
    drowsy = influence("drowsy")
    changes = {each.score: each.amount for each in drowsy.effects if isinstance(each, ScoreChange)}
    name = influence("paralysed").name if is_paralysed else drowsy.name
    return (
        Injury(
            name=name, handicap=Handicap(changes=changes), leaves="prone" if is_paralysed else None
        ),
    )
