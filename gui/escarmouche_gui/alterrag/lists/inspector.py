"""The selected unit and member: role, formation, leader, card and options."""

from dataclasses import replace

import msgspec
from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    card_traits,
    card_values,
    figure_abilities,
    line_name,
)
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army, Member, Option, Unit
from escarmouche.alterrag.lists.figures import Figure, leader_surcharge
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import CARD_VALUES, FORMATIONS, ROLES
from escarmouche.common.language import Message, tr
from escarmouche_gui.alterrag.lists.unit_tree import UnitTree
from escarmouche_gui.editing.chooser import Offer, choose
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.widgets.basics import button, column, label, panel, tip


class Inspector(QWidget):
    def __init__(self, editor: Editor[Army], tree: UnitTree) -> None:
        super().__init__()
        self._editor, self._tree = editor, tree
        self._unit = self._line = 0
        self._card: object = None
        self._offered: tuple[Option, ...] = ()
        self.unit_form = Form(
            lambda unit, name: editor.edit_field(
                editing.with_unit(editor.document, self._unit, unit), name
            ),
            [attribute(Unit, "name", tr("Unit name"))],
            [
                attribute(Unit, "role", tr("Role"), Choice.of(ROLES)),
                attribute(Unit, "formation", tr("Formation"), Choice.of(FORMATIONS)),
            ],
        )
        leader = attribute(Member, "leader", tr("Leader"))
        self.member_form = Form(
            self._edit_member,
            [
                attribute(Member, "count", tr("Count"), Number()),
                replace(leader, put=lambda _, on: on),
            ],
        )
        self._name = label("", "heading", wrap=True)
        self._values = {key: label("", "figure", centred=True) for key in CARD_FIELDS}
        values = QGridLayout()
        values.setSpacing(0)
        for place, (key, value) in enumerate(self._values.items()):
            values.addWidget(
                label(CARD_VALUES[key], "caption", centred=True), place // 5 * 2, place % 5
            )
            values.addWidget(value, place // 5 * 2 + 1, place % 5)
        self._traits = label("", "small", wrap=True)
        self.options = ListEditor(
            tr("Options"),
            [
                attribute(Option, "name", tr("Options, for each figure")),
                attribute(Option, "cost", tr("AP"), Number(), width=48),
            ],
            self._store_options,
            tr("Artefacts, spells, banners…"),
        )
        self.options.setMinimumHeight(84)
        add = button(tr("Add an option"), self._add_option, "plus")
        self._member = panel(
            column(
                self._name,
                values,
                self._traits,
                self.member_form,
                (self.options, 1),
                self.options.bar(add),
                spacing=4,
            )
        )
        self._advice = label(
            tr("Select a unit to set its role, formation, leader and options."),
            "muted",
            wrap=True,
            centred=True,
        )
        self.setLayout(column((self._advice, 1), self.unit_form, (self._member, 1), spacing=10))
        tree.selected.connect(self.refresh)

    def refresh(self) -> None:
        place = self._tree.selection.place
        unit: MusteredUnit | None = self._tree.rows.value(place[:1]).unit if place else None
        self._advice.setHidden(unit is not None)
        self.unit_form.setHidden(unit is None)
        self._member.setHidden(unit is None or not unit.figures)
        if unit is not None:
            self._unit, self._line = place[0], place[1] if len(place) > 1 else 0
            self.unit_form.show_value(unit.unit)
            if self._line < len(unit.figures):
                self._show_figure(unit.figures[self._line])

    def _show_figure(self, figure: Figure) -> None:
        self._offered = figure.profile.options
        self.member_form.show_value(figure.member)
        self.options.show_items(figure.member.options)
        if (figure.card, figure.member.leader) == self._card:
            return
        self._card = figure.card, figure.member.leader
        self._name.setText(line_name(figure))
        for key, text in card_values(figure.card).items():
            self._values[key].setText(text)
        lines = (", ".join(card_traits(figure.card)), ", ".join(figure_abilities(figure)))
        self._traits.setText("\n".join(filter(None, lines)))
        promotion = tr(
            "Promotes one figure for {cost} AP: +1 COU or FEAR, +1 DIS, and he is an independent.",
            cost=leader_surcharge(figure.profile),
        )
        self.member_form.control(tr("Leader")).setToolTip(tip(promotion))

    def _edit_member(self, value: Member | bool, field_name: str) -> None:
        army, unit, line = self._editor.document, self._unit, self._line
        if isinstance(value, Member):
            self._editor.edit_field(editing.with_member(army, unit, line, value), field_name)
            return
        edited = editing.set_leader(army, unit, line, leader=value)
        self._editor.edit_field(edited, field_name)
        added = len(edited.units[unit].members) - len(army.units[unit].members)
        self._tree.selection.select((unit, max(0, line + added)))

    def _store_options(self, gesture: Message, options: tuple[Option, ...]) -> None:
        army = self._editor.document
        member = msgspec.structs.replace(
            army.units[self._unit].members[self._line], options=options
        )
        self._editor.edit(gesture, editing.with_member(army, self._unit, self._line, member))

    def _add_option(self) -> None:
        """From the profile's options if it has any, else typed in a new row."""
        gesture = Message("Add an option")
        if not self._offered:
            self.options.append(gesture, Option(tr("Option"), 0), then_edit=True)
            return
        choose(
            self,
            str(gesture),
            tr("Find an option"),
            [Offer(each, each.name, aside=f"+{each.cost}") for each in self._offered],
            lambda option: self.options.append(gesture, option),
            typed=lambda name: Option(name, 0),
        )
