"""A bearer's god-weapon, forged from the five tables."""

from functools import partial
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import forge, sheet
from escarmouche.bloodlust.catalogue import PowerEntry, UserTables, entries
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import GodWeapon, Power
from escarmouche.bloodlust.sheet_edits import (
    on_a_new_day,
    with_former_weapon,
    with_powers,
    with_weapons,
    without_god_weapon,
)
from escarmouche.bloodlust.terms import POWER_TABLES
from escarmouche.bloodlust.wording import entry_summary, is_described, power_summary
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import with_minus
from escarmouche_gui.bloodlust.power_dialog import PowerDialog
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import ComboBox
from escarmouche_gui.widgets.gauge import Gauge


class GodWeaponPage(QWidget):
    def __init__(self, editor: Editor[Bearer]) -> None:
        super().__init__()
        self._editor, self.random = editor, Random()
        self._entries: forge.Entries = {}
        self._roll: int | None = None
        self.gauge, self.excess = Gauge(tr("Points spent")), label("", "bad", wrap=True)
        self.gauge.setFixedWidth(130)
        self.powers = ListEditor(
            tr("Powers"),
            self._columns(),
            self._store_powers,
            tr("No power yet. Draw or choose some on the left."),
            ordered=True,
        )
        self._describe = button(tr("Describe…"), self._open_description, "pencil-outline")
        self._unbind = button(tr("Remove its condition"), self._remove_condition)
        self._new_day = button(
            tr("A new day"),
            lambda: editor.attempt(Message("A new day"), on_a_new_day(editor.document)),
        )
        self._rest = button(tr("Draw the rest"), self._complete, "dice-multiple-outline")
        part = button(
            tr("Part with it"),
            lambda: editor.attempt(Message("Part with it"), without_god_weapon(editor.document)),
        )
        held = column(
            (self.powers, 1),
            self.excess,
            self.powers.bar(self._rest, self._describe, self._unbind, self._new_day, part),
            spacing=4,
        )
        self._held = panel(
            column(
                row((self._form(), 1), self.gauge),
                (row(self._tables(), (held, 1), spacing=12), 1),
            )
        )
        take = button(tr("Take up a god-weapon"), self._take_up, "sword", primary=True)
        advice = label(
            tr("A bearer gains 5 armour, and the weapon's powers and desires."),
            "muted",
            centred=True,
        )
        self._former = editor.list_editor(
            "former_weapons",
            tr("Former god-weapons"),
            [
                Field(
                    tr("Former god-weapons"),
                    lambda each: each.name,
                    bold=True,
                    detail=lambda each: ", ".join(power.name for power in each.powers),
                )
            ],
            "",
        )
        again = button(tr("Take it up again"), self._take_up_again)
        self._kept = panel(column((self._former, 1), self._former.bar(again), spacing=2))
        self._absent = panel(column(None, advice, row(None, take, None), self._kept, None))
        self.setLayout(column(self._held, self._absent))
        self.powers.selected.connect(self._show_buttons)
        editor.watch_kind(UserTables, self._read_tables)
        editor.watch(self._show)

    def _form(self) -> QWidget:
        god, editor = partial(attribute, GodWeapon), self._editor
        hosts = Choice(options=lambda: {each.name: each.name for each in editor.document.weapons})
        fields = (
            god("name", tr("God-weapon")),
            god("host", tr("Host weapon"), hosts),
            god("personality", tr("Personality")),
            god("appearance", tr("Appearance")),
            god("experience", tr("Experience"), Number(), width=70),
            god(
                "points",
                tr("Points"),
                Number(),
                width=52,
                hint=tr("A new weapon has 100, for its host and its powers."),
            ),
            god("major", tr("Major"), width=84),
        )
        return editor.form([each.within("god_weapon") for each in fields])

    def _columns(self) -> list[Field[Power]]:
        def summary(power: Power) -> str:
            text = power_summary(self._editor.document, power)
            return text if is_described(power) else f"{text} · {tr('effect not described')}"

        field = partial(attribute, Power)
        return [
            field(
                "name",
                tr("Power"),
                bold=True,
                detail=summary,
                tone=lambda each: "muted" if each.dormant else "text",
            ),
            field("cost", tr("Cost"), Number(), width=52),
            field(
                "used",
                tr("Used"),
                Number(),
                width=64,
                applies=lambda each: bool(each.uses),
                detail=lambda each: tr("{count} a day", count=each.uses),
            ),
            Field(
                tr("Active"),
                lambda each: not each.dormant,
                lambda each, on: replace(each, dormant=not on),
                Flag(),
                width=52,
                hint=tr("Untick a power while its condition is not met."),
            ),
        ]

    def _tables(self) -> QWidget:
        self.table = ComboBox()
        self.table.setAccessibleName(tr("Table"))
        for key in POWER_TABLES:
            self.table.addItem(POWER_TABLES[key], key)
        self.table.activated.connect(lambda: self._offer_for(None))
        self.chooser = Chooser(
            tr("Find or name a power"),
            self._take,
            typed=lambda text: Power(name=text),
            aside_width=36,
        )
        self.chooser.search.textEdited.connect(lambda: self._offer_for(None))
        self.drawn = label("", "small", wrap=True)
        draw = button(
            tr("Draw one"),
            lambda: self._offer_for(self.random.randint(1, 100)),
            "dice-multiple-outline",
        )
        made = panel(column(self.table, self.drawn, (self.chooser.pane(290, draw), 1), spacing=4))
        made.setFixedWidth(290)
        return made

    @property
    def _host_value(self) -> int:
        return dict(sheet.might(self._editor.document))["weapon"]

    def _read_tables(self) -> None:
        self._entries = entries("powers", self._editor.store.packs(UserTables))
        self._offer()

    def _offer_for(self, roll: int | None) -> None:
        self._roll = roll
        if roll:
            self.chooser.search.clear()
        self._offer()

    def _offer(self) -> None:
        """A table, or what a roll on it gives. A search looks in all five."""
        if (god := self._editor.document.god_weapon) is None:
            return
        table, is_search = self.table.currentData(), bool(self.chooser.search.text().strip())
        left = forge.points_left(god, self._host_value)
        rows = (
            forge.drawn(table, self._roll, self._entries)
            if self._roll
            else [each for each in self._entries.values() if is_search or each.table == table]
        )
        self.chooser.offer(
            [
                Offer(
                    each,
                    str(each.name),
                    entry_summary(each),
                    with_minus(each.cost),
                    rank=list(POWER_TABLES).index(each.table),
                    group=POWER_TABLES[each.table] if is_search else "",
                    is_barred=each.cost > max(0, left)
                    or bool(forge.objection(god, each, self._entries)),
                )
                for each in rows
            ]
        )
        numbers = " / ".join(map(str, forge.readings(self._roll))) if self._roll else ""
        self.drawn.setText(
            tr("Rolled {numbers}. Either die may be the units: take one of these.", numbers=numbers)
        )
        self.drawn.setVisible(bool(numbers))

    def _take(self, chosen: PowerEntry | Power) -> None:
        if (god := self._editor.document.god_weapon) is None:
            return
        place = len(god.powers)
        if isinstance(chosen, Power):
            god = replace(god, powers=(*god.powers, chosen))
        elif chosen.table != "condition":
            god = forge.with_power(god, chosen, self._entries)
        elif len(selected := self.powers.selection.numbers) == 1:
            god = forge.with_condition(god, place := selected[0], chosen)
        else:
            raise InputError(Message("Select the power that this condition is for."))
        self._roll = None
        self._editor.edit(
            Message("Add {name}", name=chosen.name), self._editor.changed(god_weapon=god)
        )
        self.powers.selection.select((place,))

    def _complete(self) -> None:
        if god := self._editor.document.god_weapon:
            god = forge.completed(god, self._entries, self.random, self._host_value)
            self._editor.attempt(Message("Draw the rest"), self._editor.changed(god_weapon=god))

    def _open_description(self) -> None:
        for place in self.powers.selection.numbers[:1]:
            PowerDialog(self._editor, place).open()

    def _remove_condition(self) -> None:
        with refusing(self._unbind):
            self.powers.replace_selected(
                [forge.without_condition(each) for each in self.powers.selection.values],
                tr("Condition"),
            )

    def _show(self, bearer: Bearer) -> None:
        self._held.setHidden(bearer.god_weapon is None)
        self._absent.setHidden(bearer.god_weapon is not None)
        self._kept.setHidden(not bearer.former_weapons)
        self.powers.show_items(bearer.powers)
        self.powers.refit()
        if god := bearer.god_weapon:
            left = forge.points_left(god, self._host_value)
            excess = forge.excess(god, self._host_value)
            spent = god.points - left
            self.gauge.show_value(
                spent,
                [god.points],
                with_minus(spent),
                str(god.points),
                is_met=not excess,
                why=sheet.parts_text(sheet.might(bearer)),
            )
            self.excess.setText(str(excess or ""))
            self.excess.setVisible(bool(excess))
            self._rest.setEnabled(left >= forge.LEAST_PRICE)
        self._new_day.setVisible(any(each.used for each in bearer.powers))
        self._offer()
        self._show_buttons()

    def _show_buttons(self) -> None:
        selected = self.powers.selection.values
        self._describe.setEnabled(len(selected) == 1)
        self._unbind.setVisible(any(each.condition for each in selected))

    def _take_up(self) -> None:
        bearer = self._editor.changed(god_weapon=GodWeapon(name=tr("God-weapon")))
        self._editor.attempt(Message("Take up a god-weapon"), with_weapons(bearer, bearer.weapons))

    def _take_up_again(self) -> None:
        """The selected one, or else the latest."""
        bearer = self._editor.document
        place = next(iter(self._former.selection.numbers), len(bearer.former_weapons) - 1)
        self._editor.attempt(Message("Take it up again"), with_former_weapon(bearer, place))

    def _store_powers(self, gesture: Message, powers: tuple[Power, ...]) -> None:
        self._editor.edit(gesture, with_powers(self._editor.document, powers))
