"""Ready opponents, and bringing fighters into a fight."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import (
    AnimalEntry,
    Level,
    People,
    UserTables,
    entries,
    of_people,
)
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.events import Fighter
from escarmouche.bloodlust.god_weapon import Weapon
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS
from escarmouche.bloodlust.rolls import COLUMNS, column_at
from escarmouche.common.language import tr
from escarmouche.common.text import free_label


def _clamped(value: int) -> int:
    return max(-999, min(999, value))


def animal(entry: AnimalEntry) -> Bearer:
    """Its values are worked back from the table's totals, which its sheet then gives again."""
    scores = {key: entry.characteristics.get(key, 0) for key in ALL_CHARACTERISTICS}
    body = Weapon(
        name=tr("Natural weapons"),
        initiative=_clamped(entry.initiative - scores["ra"]),
        column=column_at(COLUMNS.index(entry.column) - sheet.strength_shift(scores["fo"])),
    )
    skills = {
        key: _clamped(chance - sheet.skill_modifier(scores[sheet.GOVERNING[key]]))
        for key, chance in entry.chances.items()
    }
    return Bearer(
        name=str(entry.name) or entry.id,
        characteristics=scores,
        skills=skills,
        armour=entry.armour,
        weapons=(body,),
        npc=True,
        animal=True,
    )


def quick_fighter(
    people: People, level: Level, own: Sequence[UserTables] = (), weapon: str = ""
) -> Bearer:
    """`weapon` is the id of one to hold first. Two hands leave none for a shield."""
    name = tr("{people} {level}", people=people.name, level=str(level.name).lower())
    nobody = Bearer(
        name=name[0].upper() + name[1:],
        characteristics=dict.fromkeys(ALL_CHARACTERISTICS, 0),
        npc=True,
    )
    made, table = of_people(nobody, people, None), entries("weapons", own)
    weapons = [table[key].as_weapon() for key in level.weapons if key in table]
    if weapon in table:
        chosen = table[weapon].as_weapon()
        kept = weapons if chosen.ranges else weapons[1:] if chosen.hands < 2 else []
        weapons = [chosen, *kept]
    armour = entries("armours", own).get(level.armour)
    return replace(
        made,
        characteristics={
            key: _clamped(value + level.characteristics)
            for key, value in made.characteristics.items()
        },
        skills={key: _clamped(value + level.skills) for key, value in made.skills.items()},
        armour_name=str(armour.name) if armour else "",
        armour=armour.protection if armour else 0,
        weapons=tuple(weapons),
    )


def _with_numbered_weapon(bearer: Bearer, label: str) -> Bearer:
    """A copy's god-weapon is another one, which must not be taken for the original."""
    god, number = bearer.god_weapon, label.rpartition(" ")[2]
    return replace(bearer, god_weapon=god and replace(god, name=f"{god.name[:1_900]} {number}"))


def enlisted(
    bearer: Bearer,
    sheet_id: str,
    side: str,
    count: int,
    past: Collection[Fighter],
    gone: Collection[str] = (),
) -> list[Fighter]:
    """One fighter may stand for a sheet. Several, or one with no sheet, are numbered copies.

    One whose label is among those `gone` comes back as himself.
    """
    if (
        count == 1
        and sheet_id
        and (own := [e for e in past if e.sheet == sheet_id and e.label in gone])
    ):
        return own[-1:]
    is_copy = count > 1 or not sheet_id or any(each.sheet == sheet_id for each in past)
    bearer = replace(bearer, portrait=b"")
    if is_copy:
        bearer = replace(bearer, life_lost=0, haemorrhages=(), dead=False)
    labels, made = [each.label for each in past], []
    for _ in range(count):
        labels.append(free_label(bearer.name, labels, numbered=is_copy))
        own_copy = _with_numbered_weapon(bearer, labels[-1]) if is_copy else bearer
        made.append(
            Fighter(
                label=labels[-1], side=side, sheet="" if is_copy else sheet_id, character=own_copy
            )
        )
    return made


def copied_names(fighters: Sequence[Fighter]) -> set[str]:
    """Of the sheets that only served as templates. Nothing is written back to those."""
    copied = {e.character.name for e in fighters if not e.sheet and e.label != e.character.name}
    return copied - {each.label for each in fighters if each.sheet}
