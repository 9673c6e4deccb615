"""The Bloodlust sheet, edited in place."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from escarmouche.bloodlust import renown, sheet
from escarmouche.bloodlust.catalogue import (
    TableName,
    UserTables,
    entries,
    of_people,
    people_name,
)
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, Characteristic
from escarmouche.bloodlust.sheet_rolls import of_characteristic
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES
from escarmouche.bloodlust.wording import life_text, state_text
from escarmouche.common.language import tr
from escarmouche.common.sums import total
from escarmouche.common.text import signed
from escarmouche_gui.bloodlust.desires_page import desires_page
from escarmouche_gui.bloodlust.fields import figure
from escarmouche_gui.bloodlust.gear_page import gear_page
from escarmouche_gui.bloodlust.god_weapon_page import GodWeaponPage
from escarmouche_gui.bloodlust.identity_page import identity_page
from escarmouche_gui.bloodlust.roll_bar import RollBar
from escarmouche_gui.bloodlust.skills_page import skills_page
from escarmouche_gui.bloodlust.weapons_page import weapons_page
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.roll_log import RollLog
from escarmouche_gui.editing.sheet_notes import give_button, notes_page
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import card, column, panel, row, set_look
from escarmouche_gui.widgets.gauge import Stat
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.portrait import Portrait


def _entries(store: Store, table: TableName) -> dict[str, Any]:
    return entries(table, store.packs(UserTables))


class BearerEditor(Editor[Bearer]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.stats = {
            name: Stat(name)
            for name in (
                tr("Life"),
                tr("Initiative"),
                tr("Armour"),
                DESIRES["prestige"],
                tr("Might"),
            )
        }
        self.rolls, self.thumbnail = RollBar(self), Portrait(44)
        self.pages = Pages(
            {
                tr("Weapons"): partial(weapons_page, self),
                tr("Skills"): partial(skills_page, self, self.rolls),
                tr("God-weapon"): partial(GodWeaponPage, self),
                tr("Desires, renown"): partial(desires_page, self),
                tr("Money and gear"): partial(gear_page, self),
                tr("Identity"): partial(identity_page, self),
                tr("Rolls"): partial(RollLog, self, tr("Click a die to roll it."), is_wide=True),
                tr("Notes"): partial(notes_page, self),
            }
        )
        top = row(
            (card(self._characteristics(), margin=8), 3),
            (card(row(*self.stats.values()), margin=8), 2),
        )
        heading = row(
            self.thumbnail, (self.title(), 1), self._people(), column(None, give_button(self))
        )
        self.setLayout(
            column(heading, top, self.rolls, (card(self.pages, margin=8), 1), margin=10, spacing=6)
        )
        self.watch(self._show)

    def manual_page(self) -> str:
        return "bloodlust-weapons" if isinstance(self.pages.page, GodWeaponPage) else ""

    def _people(self) -> QWidget:
        def peoples() -> dict[str, Any]:
            return {str(each.name): each for each in _entries(self.store, "peoples").values()}

        field: Field[Bearer] = Field(
            tr("People"),
            people_name,
            lambda bearer, name: (
                of_people(bearer, peoples()[name], peoples().get(people_name(bearer)))
                if name in peoples()
                else bearer
            ),
            Choice(
                options=lambda: {name: name for name in (people_name(self.document), *peoples())}
            ),
            width=170,
            hint=tr("Sets the starting values, and keeps what was bought above them."),
        )
        return self.form([field])

    def _characteristics(self) -> QWidget:
        def remark(bearer: Bearer, key: Characteristic) -> str:
            value = sheet.characteristic(bearer, key)
            return tr(
                "{value} with magic, and {modifier} to skills.",
                value=value,
                modifier=signed(sheet.skill_modifier(value)),
            )

        def with_magic(bearer: Bearer, key: Characteristic) -> str:
            value = sheet.characteristic(bearer, key)
            return f"{value} · " if value != bearer.characteristics[key] else ""

        def one(key: Characteristic) -> QLayout:
            form = self.form(
                [figure("characteristics", key, CHARACTERISTICS[key], tip=partial(remark, key=key))]
            )
            roll = self.rolls.button(
                partial(of_characteristic, key=key), partial(with_magic, key=key)
            )
            set_look(roll, "tight")
            return column(form, roll, spacing=2)

        return panel(row(*((one(key), 1) for key in ALL_CHARACTERISTICS)))

    def _show(self, bearer: Bearer) -> None:
        life, initiative, armour, prestige, might = self.stats.values()
        full = sheet.life(bearer)
        life.show_value(life_text(bearer), state_text(bearer) or f"2 × EN {full // 2}")
        for stat, parts in (
            (initiative, sheet.initiative(bearer)),
            (armour, sheet.protection(bearer)),
            (prestige, renown.prestige(bearer)),
            (might, sheet.might(bearer)),
        ):
            stat.show_value(total(parts), sheet.parts_text(parts))
        might.setHidden(bearer.god_weapon is None)
        self.thumbnail.show_picture(bearer.portrait)
        self.thumbnail.setHidden(not bearer.portrait)
