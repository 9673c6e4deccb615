"""The Bloodlust tables."""

from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

import msgspec

from escarmouche.bloodlust.catalogue import (
    ENTRY_TYPES,
    AnimalEntry,
    ArmourEntry,
    Level,
    People,
    PowerEntry,
    TableName,
    WeaponEntry,
    shipped,
)
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.rolls import COLUMNS
from escarmouche.bloodlust.terms import (
    CHARACTERISTICS,
    DESIRES,
    POWER_TABLES,
    SKILL_CODES,
    SKILLS,
    TABLES,
)
from escarmouche.bloodlust.wording import entry_summary, weapon_summary
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Count
from escarmouche.common.vocabulary import Term
from escarmouche_gui.bloodlust.effect_fields import SKILL_FIGURES, effect_lines, limit_fields
from escarmouche_gui.bloodlust.fields import CHANGE, figure, figures, weapon_lines
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Listed, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_page import (
    Layout,
    TablePage,
    TablesEditor,
    doubted,
    name_field,
    term_field,
)


def _powers() -> Layout:
    field = partial(attribute, PowerEntry)
    columns = [
        name_field(detail=entry_summary),
        field("table", tr("Table"), Choice.of(POWER_TABLES), width=170),
        field("low", tr("D100 from"), Number(), width=76),
        field("high", tr("D100 to"), Number(), width=76),
        field("cost", tr("Cost"), Number(), width=56),
    ]

    def of(name: str, figure: Field[Any]) -> Field[PowerEntry]:
        """Once the user gives one of its figures here, it asks for none."""
        made: Field[PowerEntry] = figure.through(
            attrgetter(name),
            lambda entry, new: msgspec.structs.replace(entry, **{name: new}, asks=()),
        )
        return replace(
            made, applies=lambda entry: (entry.table == "condition") == (name == "limits")
        )

    *lines, last = ([of("effect", each) for each in line] for line in effect_lines())
    limits = [of("limits", each) for each in limit_fields()]
    return Layout(columns, [limits, *lines, [*last, (term_field("note", tr("Note")), 3)]])


def _animals() -> Layout:
    field = partial(attribute, AnimalEntry)
    return Layout(
        [
            name_field(),
            *figures("characteristics", CHARACTERISTICS, width=42),
            field("armour", tr("Armour"), Number(), width=60),
            field("initiative", "IN", Number(), width=42),
            field(
                "column", tr("Column"), Choice(options={each: each for each in COLUMNS}), width=64
            ),
            *figures("chances", SKILL_CODES, ("brutal", "normal", "quick", "dodge"), width=56),
        ],
        by_name=True,
    )


def _levels() -> Layout:
    field, weapons = partial(attribute, Level), shipped("weapons")
    armours = {key: str(each.name) for key, each in shipped("armours").items()}

    def identify(text: str) -> str:
        if key := next((key for key, each in weapons.items() if each.name.is_named(text)), None):
            return key
        raise InputError(Message("No weapon is called “{name}”.", name=text))

    gear = Listed(
        name=lambda key: str(weapons[key].name) if key in weapons else key, identify=identify
    )
    return Layout(
        [
            name_field(detail=lambda entry: str(entry.note)),
            field("characteristics", tr("Characteristics"), CHANGE, width=120),
            field("skills", tr("Combat skills"), CHANGE, width=160),
            replace(
                field("armour", tr("Armour"), Choice(options={"": "—"} | armours), width=150),
                put=lambda entry, key: msgspec.structs.replace(entry, armour=key or ""),
            ),
            field("weapons", tr("Weapons"), gear),
        ]
    )


_MORE_LAYOUTS = {"powers": _powers, "animals": _animals, "levels": _levels}


def _layout(table: TableName) -> Layout:
    fixed_name: Field[ArmourEntry] = Field("", lambda entry: str(entry.name), bold=True)
    if table == "peoples":
        values = [
            *figures("characteristics", CHARACTERISTICS, width=44),
            *figures("skills", SKILL_CODES, width=54),
        ]
        return Layout(
            [name_field(), *values],
            [
                figures("desires", DESIRES),
                [attribute(People, "other_skills", tr("Other skills"), SKILL_FIGURES)],
            ],
        )
    if table == "weapons":
        initiative = doubted(
            "initiative", attribute(WeaponEntry, "initiative", "IN", Number(), width=70)
        )
        summary: Field[WeaponEntry] = Field(
            tr("Effect"),
            lambda entry: weapon_summary(entry.as_weapon()),
            detail=lambda entry: str(entry.note),
        )
        return Layout(
            [name_field(width=220), initiative, summary],
            weapon_lines(WeaponEntry),
            by_name=True,
        )
    if table == "armours":
        return Layout(
            [
                name_field(),
                attribute(ArmourEntry, "protection", tr("Armour"), Number(), width=90),
            ]
        )
    if table in _MORE_LAYOUTS:
        return _MORE_LAYOUTS[table]()
    if table == "damage":
        return Layout(
            [
                fixed_name,
                *(figure("cells", each, each, Number(Count), width=48) for each in COLUMNS),
            ]
        )
    return Layout(
        [
            fixed_name,
            *figures("against", SKILLS, COMBAT_SKILLS[:6], CHANGE, width=120),
        ]
    )


class BloodlustTablesEditor(TablesEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.lay_out({TABLES[table]: partial(self._page, table) for table in ENTRY_TYPES})

    def manual_page(self) -> str:
        return "bloodlust-weapons" if self.pages.title == TABLES["powers"] else ""

    def _page(self, table: TableName) -> TablePage:
        blank = None if table in ("damage", "duels") else ENTRY_TYPES[table](id="new", name=Term())
        return TablePage(self, table, TABLES[table], shipped(table), _layout(table), blank)
