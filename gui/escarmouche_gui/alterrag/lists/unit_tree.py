"""The units of a list and their members, with the gestures that rearrange them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from escarmouche.alterrag.catalogue.cards import ally_mark, card_traits, line_name, options_summary
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.figures import (
    Figure,
    attack_dice,
    line_cost,
    line_might,
    wound_levels,
)
from escarmouche.alterrag.lists.formations import might_bounds
from escarmouche.alterrag.lists.legality import Judgement
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, head_count
from escarmouche.alterrag.terms import FORMATIONS, ROLES
from escarmouche.common.explained import Explained
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import shortened
from escarmouche.common.values import inserted, moved, removed
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.widgets.basics import action
from escarmouche_gui.widgets.systems import keys, remove_keys


@dataclass(frozen=True, slots=True)
class LineRow:
    figure: Figure
    remark: str


@dataclass(frozen=True, slots=True)
class UnitRow:
    unit: MusteredUnit
    bounds: tuple[int, int] | None
    problems: tuple[str, ...]
    lines: tuple[LineRow, ...]
    questions: tuple[str, ...]

    @property
    def only(self) -> Figure | None:
        """A unit of one line is shown on one row."""
        return self.lines[0].figure if len(self.lines) == 1 else None


def _details(row: LineRow) -> str:
    parts = (ally_mark(row.figure), shortened(options_summary(row.figure), 48), row.remark)
    return " · ".join(filter(None, parts))


def _unit_columns() -> list[Field[UnitRow]]:
    def number_role_and_formation(row: UnitRow) -> str:
        unit = row.unit.unit
        parts = (
            f"{row.unit.index + 1}. {ROLES[unit.role]}",
            FORMATIONS[unit.formation],
            tr("Pinned") if unit.pinned else "",
            line_name(row.only) if row.only and line_name(row.only) != row.unit.name else "",
            _details(row.lines[0]) if row.only else "",
        )
        return " · ".join(filter(None, parts))

    def glyph(row: UnitRow) -> str:
        if row.problems or row.questions:
            return "alert-circle" if row.problems else "help-circle-outline"
        return "pin" if row.unit.unit.pinned else "check-circle-outline"

    def of_its_line(
        title: str, rule: Callable[[Figure], Explained[int]], width: int, hint: str
    ) -> Field[UnitRow]:
        return Field(
            title,
            lambda row: row.only and rule(row.only).value,
            input=Number(),
            width=width,
            hint=hint,
            tip=lambda row: rule(row.only).explanation if row.only else "",
        )

    def recounted(row: UnitRow, count: int) -> Unit:
        return replace(row.unit.unit, members=(replace(row.unit.unit.members[0], count=count),))

    def each_line(row: UnitRow, amount: Callable[[Figure], int]) -> str:
        return "\n".join(
            labelled(
                line_name(line), f"{line.count} × {amount(line)} = {line.count * amount(line)}"
            )
            for line in row.unit.figures
        )

    return [
        Field(
            tr("Unit"),
            lambda row: row.unit.name,
            lambda row, name: replace(row.unit.unit, name=name),
            bold=True,
            detail=number_role_and_formation,
            glyph=glyph,
            tone=lambda row: "bad" if row.problems else "warning" if row.questions else "text",
            tip=lambda row: "\n".join((*row.problems, *row.questions)),
        ),
        Field(
            tr("Count"),
            lambda row: head_count(row.unit.figures),
            recounted,
            attribute(Member, "count", tr("Count"), Number()).input,
            editable=lambda row: row.only is not None,
            width=52,
            bold=True,
        ),
        Field(
            tr("Might"),
            lambda row: row.unit.might,
            input=Number(),
            width=64,
            bold=True,
            detail=lambda row: (
                tr("{least} to {most}", least=row.bounds[0], most=row.bounds[1])
                if row.bounds
                else ""
            ),
            tip=lambda row: each_line(row, lambda line: line.might),
        ),
        of_its_line(tr("Dice"), attack_dice, 38, tr("Attack dice")),
        of_its_line(tr("Wounds"), wound_levels, 58, tr("Wound levels")),
        Field(
            tr("AP"),
            lambda row: row.unit.cost,
            input=Number(),
            width=50,
            bold=True,
            tip=lambda row: (
                line_cost(row.only).explanation
                if row.only
                else each_line(row, lambda line: line.cost)
            ),
        ),
    ]


def _line_columns() -> list[Field[LineRow]]:
    def derived(rule: Callable[[Figure], Explained[int]]) -> Field[LineRow]:
        return Field(
            "",
            lambda row: rule(row.figure).value,
            input=Number(),
            tip=lambda row: rule(row.figure).explanation,
        )

    def glyph(row: LineRow) -> str:
        if row.figure.is_head:
            return "crown"
        return "account-star" if row.figure.is_independent else "account-multiple"

    count = attribute(Member, "count", tr("Count"), Number())
    return [
        Field(
            "",
            lambda row: line_name(row.figure),
            glyph=glyph,
            detail=_details,
            tone=lambda row: "warning" if row.remark else "text",
            tip=lambda row: "\n".join(
                (", ".join(card_traits(row.figure.card)), options_summary(row.figure))
            ).strip(),
        ),
        count.through(lambda row: row.figure.member, lambda _, member: member),
        derived(line_might),
        derived(attack_dice),
        derived(wound_levels),
        derived(line_cost),
    ]


class UnitTree(Tree):
    """`offered` gives the profile that has an id, for a drop from the list of profiles."""

    def __init__(self, editor: Editor[Army], offered: Callable[[str], Profile]) -> None:
        rows = RowsModel(
            None,
            _unit_columns(),
            self._commit,
            child_columns=_line_columns(),
            children=lambda row: row.lines,
            identity=lambda row: row.unit.unit if isinstance(row, UnitRow) else row.figure.member,
        )
        rows.drag_payload = lambda place: place
        rows.on_drop = self._drop
        super().__init__(
            rows,
            tr("Units"),
            tr("No unit yet. Pick a profile on the left and press Enter, or drag it here."),
        )
        self._editor, self._offered = editor, offered
        self.opens = lambda row: row.only is None
        self._sizes: list[int] = []
        self.setMinimumWidth(430)
        self.row_actions = [
            action(self, tr("One more"), lambda: self._recount(1), "plus"),
            action(self, tr("One fewer"), lambda: self._recount(-1), "minus"),
            action(self, tr("Move up"), lambda: self._shift(-1), "arrow-up", "Alt+Up"),
            action(self, tr("Move down"), lambda: self._shift(1), "arrow-down", "Alt+Down"),
            action(self, tr("Duplicate"), self._duplicate, "content-copy", "Ctrl+D"),
            action(
                self,
                tr("Pin or unpin: repairs leave a pinned unit alone"),
                self._pin,
                "pin-outline",
            ),
            action(
                self,
                tr("Bench the unit"),
                self._bench,
                "archive-arrow-down-outline",
                *keys("Ctrl+M", macos=["Ctrl+Shift+M"]),
            ),
            action(self, tr("Remove"), self._remove, "trash-can-outline", *remove_keys()),
        ]
        self.selected.connect(self._enable_actions)

    @property
    def _army(self) -> Army:
        return self._editor.document

    def show_units(self, judgement: Judgement, remarks: dict[str, str]) -> None:
        """`remarks` are by profile id."""

        def row(unit: MusteredUnit) -> UnitRow:
            problems = (each for each in judgement.violations if each.unit == unit.index)
            questions = (each for each in judgement.questions if unit.index in each.involved)
            return UnitRow(
                unit,
                might_bounds(self._army.army_type, unit),
                tuple(str(each.message) for each in problems),
                tuple(LineRow(line, remarks.get(line.profile.id, "")) for line in unit.figures),
                tuple(str(each.message) for each in questions),
            )

        self.rows.set_rows(list(map(row, judgement.units)))
        sizes = [len(unit.figures) for unit in judgement.units]
        for at, size in enumerate(sizes if sizes != self._sizes else ()):
            if size != 1:
                self.expand(self.rows.index_at((at,), 0))
        self._sizes = sizes
        self._enable_actions()

    def add_unit(self, profile: Profile, before: int = -1) -> None:
        army = editing.add_unit(self._army, profile)
        last = len(army.units) - 1
        at = last if before < 0 else before
        army = replace(army, units=moved(army.units, last, at))
        self._apply(Message("Add a unit of {name}", name=profile.name), army, (at, 0))

    def add_figure(self, profile: Profile, unit: int) -> None:
        army = editing.add_figure(self._army, unit, profile)
        old, new = self._army.units[unit].members, army.units[unit].members
        line = next(at for at, member in enumerate(new) if at >= len(old) or member != old[at])
        self._apply(Message("Add {name}", name=profile.name), army, (unit, line))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Minus: -1}
        if event.key() in steps:
            self._recount(steps[event.key()])
        else:
            super().keyPressEvent(event)

    def _apply(self, label: Message, army: Army, then_select: Place) -> None:
        if self._editor.attempt(label, army):
            is_one_row = len(then_select) > 1 and len(army.units[then_select[0]].members) == 1
            self.selection.select(then_select[:1] if is_one_row else then_select)

    def _pin(self) -> None:
        if place := self.selection.place:
            unit = self._army.units[place[0]]
            army = editing.with_unit(self._army, place[0], replace(unit, pinned=not unit.pinned))
            self._editor.attempt(
                Message("Unpin the unit") if unit.pinned else Message("Pin the unit"), army
            )

    def _commit(self, place: Place, value: Any, field_name: str) -> None:
        if isinstance(value, Unit):
            army = editing.with_unit(self._army, place[0], value)
        else:
            army = editing.with_member(self._army, place[0], place[1], value)
        self._editor.edit_field(army, field_name)

    def _enable_actions(self) -> None:
        has_selection = self.selectionModel().hasSelection()
        for each in self.row_actions:
            each.setEnabled(has_selection)

    def _recount(self, change: int) -> None:
        """On a unit's own row, this acts on its first line."""
        place = self.selection.place
        if not place or not (members := self._army.units[place[0]].members):
            return
        line = place[1] if len(place) > 1 else 0
        if count := members[line].count + change:
            army = editing.with_member(
                self._army, place[0], line, replace(members[line], count=count)
            )
            self._editor.attempt(Message("Edit “{field}”", field=tr("Count")), army)

    def _duplicate(self) -> None:
        if place := self.selection.place:
            units = inserted(self._army.units, place[0] + 1, self._army.units[place[0]])
            self._apply(Message("Duplicate"), replace(self._army, units=units), (place[0] + 1,))

    def _bench(self) -> None:
        if place := self.selection.place:
            army = editing.benched(self._army, place[0])
            self._apply(Message("Bench the unit"), army, (min(place[0], len(army.units) - 1),))

    def _remove(self) -> None:
        army = self._army
        match self.selection.place:
            case (unit, line) if len(army.units[unit].members) > 1:
                members = removed(army.units[unit].members, line)
                army = editing.with_members(army, unit, members)
                self._apply(Message("Remove a member"), army, (unit, min(line, len(members) - 1)))
            case (unit, *_):
                army = replace(army, units=removed(army.units, unit))
                self._apply(Message("Remove a unit"), army, (min(unit, len(army.units) - 1),))

    def _shift(self, step: int) -> None:
        """A member at the end of its unit passes into the next one."""
        units = self._army.units
        match self.selection.place:
            case (unit,) if 0 <= unit + step < len(units):
                self._drop([unit], -1, unit + step + (step > 0))
            case (unit, line) if 0 <= line + step < len(units[unit].members):
                self._drop([unit, line], unit, line + step + (step > 0))
            case (unit, line) if 0 <= unit + step < len(units):
                self._drop([unit, line], unit + step, 0 if step > 0 else -1)

    def _drop(self, payload: str | list[int], parent: int, row: int) -> None:
        army = self._army
        match payload:
            case str() if parent >= 0:
                self.add_figure(self._offered(payload), parent)
            case str():
                self.add_unit(self._offered(payload), row)
            case [unit]:
                before = (
                    parent + (parent > unit) if parent >= 0 else len(army.units) if row < 0 else row
                )
                army = replace(army, units=moved(army.units, unit, before))
                self._apply(Message("Move a unit"), army, (before - (before > unit),))
            case [unit, line]:
                if parent < 0:  # dropped between units: the line makes a unit of its own
                    parent, row = len(army.units) if row < 0 else row, 0
                    empty = replace(army.units[unit], name="", members=())
                    army = replace(army, units=inserted(army.units, parent, empty))
                    unit += parent <= unit
                before = len(army.units[parent].members) if row < 0 else row
                army = editing.move_member(army, unit, line, to_unit=parent, before=before)
                place = (parent, before - (parent == unit and before > line))
                if not army.units[unit].members:
                    army = replace(army, units=removed(army.units, unit))
                    place = (parent - (parent > unit), place[1])
                self._apply(Message("Move a member"), army, place)
