"""The entries that no source completes, and the sheets that hold a copy of one."""

from msgspec.structs import replace

from escarmouche.common.text import fold
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.character.skills import skill_id, skill_table
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import Tables, named
from escarmouche.warhammer.content.entries import GearEntry, SkillEntry, SpellEntry
from escarmouche.warhammer.gear.items import Item

Finishable = SpellEntry | SkillEntry | GearEntry


def _own_id(name: str) -> str:
    """For what a user named himself, and that no table has."""
    return f"own {fold(name)}"[:200]


def entry_of_spell(spell: Spell, tables: Tables) -> SpellEntry:
    if entry := tables.spells.get(spell.source) or named(tables.spells, spell.name):
        return entry
    return SpellEntry(
        id=_own_id(spell.name),
        name=Term(spell.name),
        note=Term(spell.effect),
        cost=int(spell.cost[:4]) if spell.cost.isdecimal() else 1,
        range=Term(spell.range),
        duration=Term(spell.duration),
        ingredients=Term(spell.ingredients),
        effects=spell.effects,
        aim=spell.aim,
    )


def entry_of_item(item: Item, tables: Tables) -> GearEntry:
    entry = tables.gear.get(item.source) or named(tables.gear, item.name)
    return entry or GearEntry(
        id=_own_id(item.name),
        name=Term(item.name),
        note=Term(item.note),
        assumed=("price",),
        weight=item.weight,
        weapon=item.weapon,
        missile=item.missile,
        armour=item.armour,
        effects=item.effects,
        handling=item.handling,
    )


def entry_of_skill(skill: str, tables: Tables) -> SkillEntry:
    return named(tables.skills, skill_id(skill)) or SkillEntry(id=_own_id(skill), name=Term(skill))


def is_unfinished(entry: Finishable) -> bool:
    """Whether it has no effect, and its owner has not written it up from his book."""
    effects = entry.all_effects if isinstance(entry, SkillEntry) else entry.effects
    return not (effects or entry.page or (entry.origin == "user" and str(entry.note)))


def lacks_effects(spell: Spell) -> bool:
    return not terms_of(spell).spell.effects


def _is_copy(entry: Finishable, source: str, name: str) -> bool:
    return source == entry.id or (not source and entry.name.is_named(name))


def holds_a_copy(character: Character, entry: Finishable) -> bool:
    if isinstance(entry, SkillEntry):
        return any(skill_id(e) == entry.id or entry.name.is_named(e) for e in character.skills)
    copies = character.spells if isinstance(entry, SpellEntry) else character.gear
    return any(_is_copy(entry, each.source, each.name) for each in copies)


def updated_spell(spell: Spell, entry: SpellEntry) -> Spell:
    """What he typed for its cost, range and so on stays."""
    if not _is_copy(entry, spell.source, spell.name):
        return spell
    return replace(spell, effect=spell_from(entry).effect, effects=entry.effects, aim=entry.aim)


def updated_item(item: Item, entry: GearEntry) -> Item:
    """His own note on it stays."""
    if not _is_copy(entry, item.source, item.name):
        return item
    return replace(item, effects=entry.effects, note=item.note or entry.as_item().note)


def with_entry_updated(character: Character, entry: Finishable) -> Character:
    """His copies of this one entry follow it."""
    if isinstance(entry, SpellEntry):
        return replace(character, spells=tuple(updated_spell(e, entry) for e in character.spells))
    if isinstance(entry, GearEntry):
        return replace(character, gear=tuple(updated_item(e, entry) for e in character.gear))
    skills = tuple(entry.id if entry.name.is_named(each) else each for each in character.skills)
    if entry.id not in map(skill_id, skills) or skill_table(character).get(entry.id) == entry:
        return character
    others = (each for each in character.skill_rules if each.id != entry.id)
    return replace(character, skills=skills, skill_rules=(*others, entry))
