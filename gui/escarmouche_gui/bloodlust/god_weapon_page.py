"""A bearer's god-weapon, forged from the five tables."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.bloodlust import forge, sheet
from escarmouche.bloodlust.book_figures import Entries, completed_bearer, figures_wanted
from escarmouche.bloodlust.catalogue import PowerEntry, UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.god_weapon import GodWeapon, Power
from escarmouche.bloodlust.ready import weapon_name
from escarmouche.bloodlust.sheet_edits import (
    on_a_new_day,
    with_powers,
    with_weapons,
)
from escarmouche.bloodlust.terms import POWER_TABLES
from escarmouche.bloodlust.wording import entry_summary, noted_summary
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import with_minus
from escarmouche.operations.bloodlust import names_taken, own_powers
from escarmouche.operations.god_weapons import Whereabouts, pass_weapon
from escarmouche_gui.bloodlust.figures_dialog import FiguresDialog, ask_once
from escarmouche_gui.bloodlust.passing import KeptWeapons, WeaponControls
from escarmouche_gui.bloodlust.power_dialog import PowerDialog
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.widgets.basics import action, button, column, label, menu_button, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import ComboBox
from escarmouche_gui.widgets.gauge import Gauge


class GodWeaponPage(QWidget):
    def __init__(self, editor: Editor[Bearer]) -> None:
        super().__init__()
        self._editor, self.random = editor, Random()
        self._entries: Entries = {}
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
        self._figures = button(
            tr("Figures from your book…"), self._ask_figures, "book-open-variant"
        )
        self.past = label("", "muted", wrap=True)
        self.controls = WeaponControls(editor)
        held = column(
            (self.powers, 1),
            self.excess,
            self.powers.bar(self._rest, self._describe, self._unbind, self._new_day, self._figures),
            row((self.past, 1), self.controls),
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
        again = button(tr("Take it up again"), lambda: self._kept.controls.give(editor.document_id))
        self._kept: KeptWeapons = KeptWeapons(editor, tr("Former god-weapons"), "", again)
        self._loose = menu_button(
            tr("Pick up a loose one"), self._offer_loose, "hand-extended-outline"
        )
        self._absent = panel(
            column(None, advice, row(None, take, self._loose, None), self._kept, None)
        )
        self.setLayout(column(self._held, self._absent))
        self.powers.selected.connect(self._show_buttons)
        editor.watch_kind(UserTables, self._read_tables)
        editor.watch(self._show)
        editor.watch_kind(Campaign, lambda: self._loose.setVisible(any(self._loose_weapons())))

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

        field = partial(attribute, Power)
        return [
            field(
                "name",
                tr("Power"),
                bold=True,
                detail=lambda each: noted_summary(self._editor.document, each, self._entries),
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
        self._entries = own_powers(self._editor.store)
        self._show_figures()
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
        ask_once(self, self._editor.store, figures_wanted([god.powers[place]], self._entries))

    def _complete(self) -> None:
        if god := self._editor.document.god_weapon:
            god = forge.completed(god, self._entries, self.random, self._host_value)
            if self._editor.attempt(Message("Draw the rest"), self._editor.changed(god_weapon=god)):
                ask_once(self, self._editor.store, figures_wanted(god.powers, self._entries))

    def _show_figures(self) -> None:
        bearer = self._editor.document
        is_behind = completed_bearer(bearer, self._entries) != bearer
        self._figures.setVisible(is_behind or bool(figures_wanted(bearer.powers, self._entries)))

    def _ask_figures(self) -> None:
        editor = self._editor
        if wanted := figures_wanted(editor.document.powers, self._entries):
            FiguresDialog(self, editor.store, wanted, [editor.document_id]).open()
        else:
            editor.attempt(
                Message("Figures from your book"), completed_bearer(editor.document, self._entries)
            )

    def _loose_weapons(self) -> Iterator[tuple[Whereabouts, GodWeapon]]:
        editor = self._editor
        for key, campaign in editor.store.documents_of(Campaign, editor.document.campaign).items():
            yield from ((Whereabouts(key, at), e) for at, e in enumerate(campaign.loose_weapons))

    def _offer_loose(self, menu: QMenu) -> None:
        store, own = self._editor.store, self._editor.document_id

        def pick_up(where: Whereabouts) -> None:
            with refusing(self._loose):
                store.run(pass_weapon(store, where, own), own)

        for where, god in self._loose_weapons():
            action(menu, god.name, partial(pick_up, where), "sword")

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
            past = ", ".join(each.known_as + " †" * each.died for each in god.bearers)
            self.past.setText(past and labelled(tr("Past bearers"), past))
            self._rest.setEnabled(left >= forge.LEAST_PRICE)
        self._new_day.setVisible(any(each.used for each in bearer.powers))
        self._loose.setVisible(any(self._loose_weapons()))
        self._offer()
        self._show_figures()
        self._show_buttons()

    def _show_buttons(self) -> None:
        selected = self.powers.selection.values
        self._describe.setEnabled(len(selected) == 1)
        self._unbind.setVisible(any(each.condition for each in selected))

    def _take_up(self) -> None:
        bearer = self._editor.changed(
            god_weapon=GodWeapon(name=weapon_name(self.random, names_taken(self._editor.store)))
        )
        self._editor.attempt(Message("Take up a god-weapon"), with_weapons(bearer, bearer.weapons))

    def _store_powers(self, gesture: Message, powers: tuple[Power, ...]) -> None:
        self._editor.edit(gesture, with_powers(self._editor.document, powers))
