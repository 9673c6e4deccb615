"""A bearer's desires under the moons, his experience, his prestige and his reputation."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import renown, sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.notions import ALL_DESIRES, Desire
from escarmouche.bloodlust.sheet_edits import without_ticks
from escarmouche.bloodlust.terms import DESIRES, OTHER_SKILLS
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.sums import total
from escarmouche_gui.bloodlust.fields import CHANGE, VALUE, figure, moons_field
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.gauge import Stat


def _desires(editor: Editor[Bearer]) -> Table:
    def by_key(name: str, field: Any, input: Number) -> Field[tuple[Desire, Bearer]]:
        return Field(
            name,
            lambda row: field(row[0]).get(row[1]),
            lambda row, value: field(row[0]).put(row[1], value),
            input,
            width=90,
            applies=lambda row: field(row[0]).applies_to(row[1]),
        )

    columns: list[Field[tuple[Desire, Bearer]]] = [
        Field(tr("Desires"), lambda row: DESIRES[row[0]]),
        by_key(tr("Base"), lambda key: figure("desires", key, ""), VALUE),
        by_key(
            tr("God-weapon"),
            lambda key: figure("desires", key, "", CHANGE).within("god_weapon"),
            CHANGE,
        ),
        Field(
            tr("Powers"),
            lambda row: sheet.desire_from(None, row[1].powers_in_force, row[0]),
            input=CHANGE,
            width=64,
        ),
        Field(
            tr("Moons"),
            lambda row: sheet.moons_modifier(row[1].moons, row[0]),
            input=CHANGE,
            width=64,
        ),
        Field(
            tr("Total"), lambda row: sheet.desire(row[1], row[0]), input=VALUE, width=64, bold=True
        ),
    ]
    made = Table(
        RowsModel(None, columns, lambda _, bearer, name: editor.edit_field(bearer, name)),
        tr("Desires"),
    )
    editor.watch(lambda bearer: made.rows.set_rows([(key, bearer) for key in ALL_DESIRES]))
    return made


def desires_page(editor: Editor[Bearer]) -> QWidget:
    field = partial(attribute, Bearer)
    prestige, reputation = Stat(DESIRES["prestige"]), Stat(DESIRES["reputation"])
    ticks = label("", wrap=True)
    clear = button(
        tr("Clear the ticks"),
        lambda: editor.attempt(Message("Clear the ticks"), without_ticks(editor.document)),
    )
    form = editor.form(
        [
            field("experience", tr("Experience"), Number()),
            field("prestige", tr("Prestige earned"), Number()),
            attribute(GodWeapon, "prestige", tr("The weapon's prestige"), Number()).within(
                "god_weapon"
            ),
        ]
    )

    def show(bearer: Bearer) -> None:
        own, known = renown.prestige(bearer), renown.reputation(bearer)
        prestige.show_value(total(own), "", sheet.parts_text(own))
        doubt = tr("The source of this formula is doubtful.")
        reputation.show_value(f"{total(known)}\u00a0%", "", f"{sheet.parts_text(known)}. {doubt}")
        names = [
            *map(sheet.part_name, bearer.ticks),
            *(OTHER_SKILLS[each.name].lower() for each in bearer.other_skills if each.ticked),
        ]
        ticks.setText(labelled(tr("Ticked for experience"), ", ".join(names) or "—"))
        clear.setEnabled(bool(names))

    editor.watch(show)
    left = column(editor.form([moons_field()]), (_desires(editor), 1))
    right = column(
        form,
        row((prestige, 1), (reputation, 1), spacing=14),
        row((ticks, 1), clear),
        None,
        spacing=14,
    )
    return panel(row((left, 1), (right, 1), spacing=20))
