"""The selected unit and member: role, formation, leader, card and texts."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import (
    line_name,
    text_body,
)
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.figures import Figure, leader_surcharge
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import FORMATIONS, ROLES
from escarmouche.common.language import tr
from escarmouche_gui.alterrag.lists.card_view import CardView
from escarmouche_gui.alterrag.lists.unit_tree import UnitTree
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.widgets.basics import column, label, panel, tip
from escarmouche_gui.widgets.facts import Facts


class Inspector(QWidget):
    def __init__(self, editor: Editor[Army], tree: UnitTree) -> None:
        super().__init__()
        self._editor, self._tree = editor, tree
        self._unit = self._line = 0
        self._card: object = None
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
        self.card, self.texts = CardView(), Facts()
        self._member = panel(
            column(self._name, self.card, self.member_form, (self.texts, 1), spacing=6)
        )
        self._advice = label(
            tr("Select a unit to set its role, formation and leader."),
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
        self.member_form.show_value(figure.member)
        if (figure.profile, figure.member.leader, figure.outfit) == self._card:
            return
        self._card = figure.profile, figure.member.leader, figure.outfit
        self._name.setText(line_name(figure))
        self.card.show_figure(figure)
        self.texts.show_facts((each.name, text_body(each)) for each in dict.fromkeys(figure.texts))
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
