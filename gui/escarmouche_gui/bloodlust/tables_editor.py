"""The Bloodlust tables."""

from functools import partial

from escarmouche.bloodlust.catalogue import ENTRY_TYPES, ArmourEntry, Table, WeaponEntry, shipped
from escarmouche.bloodlust.character import COMBAT_SKILLS
from escarmouche.bloodlust.rolls import COLUMNS
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, SKILL_CODES, SKILLS, TABLES
from escarmouche.bloodlust.wording import weapon_summary
from escarmouche.common.language import tr
from escarmouche.common.values import Count
from escarmouche.common.vocabulary import Term
from escarmouche_gui.bloodlust.fields import CHANGE, figure, figures, weapon_lines
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_page import (
    Layout,
    TablePage,
    TablesEditor,
    doubted,
    name_field,
)


def _layout(table: Table) -> Layout:
    fixed_name: Field[ArmourEntry] = Field("", lambda entry: str(entry.name), bold=True)
    if table == "peoples":
        values = [
            *figures("characteristics", CHARACTERISTICS, width=44),
            *figures("skills", SKILL_CODES, width=54),
        ]
        return Layout([name_field(), *values], [figures("desires", DESIRES)])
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

    def _page(self, table: Table) -> TablePage:
        blank = None if table in ("damage", "duels") else ENTRY_TYPES[table](id="new", name=Term())
        return TablePage(self, table, TABLES[table], shipped(table), _layout(table), blank)
