"""The skills, trappings and magic points that a career or a class gives."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from escarmouche.common.language import Message, tr, verbatim
from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.character.healing_and_buying import MOST_OF_AN_ITEM, paid, with_item
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.races import races, with_borrowed_tables
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import identify_skill, skill_name, with_skills
from escarmouche.warhammer.content.catalogue import Tables, entry_name, named
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import (
    CROWNS,
    Grant,
    Option,
    grant_of,
    grant_text,
    option_text,
)
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import CROWN


def skill_namer(tables: Tables) -> Callable[[str], str]:
    return partial(skill_name, table=tables.skills)


def trapping_name(tables: Tables, ref: str) -> str:
    return tr("Crowns") if ref == CROWNS else entry_name(tables.gear, ref)


def _option(
    grant: Grant, key: str, label: Message, name: Callable[[str], str], picker: Picker
) -> Option:
    numbers = [str(at) for at in range(len(grant.options))]
    at = picker.choose(key, label, numbers, lambda at: option_text(grant.options[int(at)], name))
    return grant.options[int(at)]


def _granted(
    character: Character, line: str, key: str, name: Callable[[str], str], picker: Picker
) -> bool:
    grant = grant_of(line)
    if not grant.allows(character.people):
        return False
    return grant.chance >= 100 or picker.happens(f"{key}?", grant_text(line, name), grant.chance)


def with_granted_skills(
    character: Character, lines: Iterable[str], source: str, tables: Tables, picker: Picker
) -> Character:
    skills, name = dict.fromkeys(character.skills), skill_namer(tables)
    held = len(skills)
    for line in lines:
        key, grant = f"{source}/skill/{line}", grant_of(line)
        if set(grant.refs) <= skills.keys() or not _granted(character, line, key, name, picker):
            continue
        option = _option(grant, key, Message("Skill"), name, picker)
        skills |= dict.fromkeys(identify_skill(each.ref, tables.skills) for each in option)
    return with_skills(character, (*character.skills, *list(skills)[held:]), tables.skills)


def item_for(ref: str, tables: Tables) -> Item:
    """An unknown name becomes a plain item."""
    return entry.as_item() if (entry := named(tables.gear, ref)) else Item(name=ref)


def with_option(
    character: Character, option: Option, key: str, tables: Tables, picker: Picker
) -> Character:
    for share in option:
        label = verbatim(trapping_name(tables, share.ref))
        count = picker.roll(f"{key}/{share.ref}", label, share.count or "1")
        if share.ref == CROWNS:
            character = paid(character, count * CROWN)
        elif count:
            item = replace(item_for(share.ref, tables), count=min(count, MOST_OF_AN_ITEM))
            character = with_item(character, in_pieces(item))
    return character


def owns(character: Character, option: Option, tables: Tables) -> bool:
    """Whether he has its first item already. Money and counted goods are always welcome."""
    if option[0].count or option[0].ref == CROWNS:
        return False
    wanted = item_for(option[0].ref, tables)
    return any(
        (each.source or each.name) == (wanted.source or wanted.name) for each in character.gear
    )


def with_trappings(
    character: Character, lines: Iterable[str], source: str, tables: Tables, picker: Picker
) -> Character:
    """A line that he can already meet gives nothing more: one hand weapon is enough."""
    name, before = partial(trapping_name, tables), character
    for line in lines:
        key, grant = f"{source}/trapping/{line}", grant_of(line)
        is_met = any(owns(before, option, tables) for option in grant.options)
        if not is_met and _granted(character, line, key, name, picker):
            option = _option(grant, key, Message("Trapping"), name, picker)
            character = with_option(character, option, key, tables, picker)
    return character


def magic_dice(character: Character, career: Career) -> str:
    """The magic points for entering it. A level pays once, whatever the career."""
    if any(each.magic_points and each.level == career.level for each in character.careers):
        return ""
    has_own = career.level and character.people in races()
    own = with_borrowed_tables(character.people).magic_points if has_own else ""
    return career.magic_points and (own or career.magic_points)


def with_magic_points(character: Character, career: Career, picker: Picker) -> Character:
    if not (dice := magic_dice(character, career)):
        return character
    gain = picker.roll(f"{career.key}/magic", Message("Magic points"), dice)
    return replace(
        character,
        magic_points=(character.magic_points or 0) + gain,
        power_level=(character.power_level or 0) + gain,
    )


def career_skills(career: Career | None, tables: Tables) -> list[str]:
    """All that it can teach, whatever their chances."""
    refs = (ref for line in (career.skills if career else ()) for ref in grant_of(line).refs)
    return list(dict.fromkeys(identify_skill(ref, tables.skills) for ref in refs))


def skills_to_learn(character: Character, career: Career, tables: Tables) -> Iterator[str]:
    lines = tuple(each for each in career.skills if grant_of(each).allows(character.people))
    offered = career_skills(replace(career, skills=lines), tables)
    return (skill for skill in offered if skill not in character.skills)
