"""The selected member's options, as groups of ticks and counters."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import currency_name, line_name, text_body, weapon_values
from escarmouche.alterrag.catalogue.entries import POINTS
from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.choosing import Choosing, OptionCount, OptionRow
from escarmouche.alterrag.lists.outfits import Place, allowances
from escarmouche.common.language import Message, number_text, tr, tr_count
from escarmouche.common.text import matches
from escarmouche_gui.alterrag.lists.unit_tree import UnitTree
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import (
    action,
    button,
    column,
    label,
    panel,
    row,
    scrolling,
    set_look,
    splitter,
    tool,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.facts import Facts
from escarmouche_gui.widgets.pages import is_behind
from escarmouche_gui.widgets.theme import Tone


def _detail(each: OptionRow) -> str:
    if each.refusal:
        return str(each.refusal)
    if each.lacking:
        return tr("Choose {count}", count=each.lacking)
    weapon = each.offer.weapon if each.offer else None
    words = [
        weapon_values(weapon) if weapon else "",
        *(
            f"{currency_name(key)} {number_text(float(cost))}"
            for key, cost in each.costs
            if key != POINTS
        ),
        "" if each.left is None else tr_count("{count} left", "{count} left", each.left),
    ]
    return " · ".join(filter(None, words))


def _tone(each: OptionRow) -> Tone:
    if each.lacking or (each.refusal and each.number):
        return "bad"
    return "accent" if each.is_group else "faint" if each.refusal else "text"


def _tick(each: OptionRow) -> str:
    if each.offer and (each.offer.is_fixed or each.offer.army_group):
        return "lock-outline"
    if each.refusal and not each.number:
        return "cancel"
    if each.is_single:
        return "radiobox-marked" if each.number else "radiobox-blank"
    return "checkbox-marked" if each.number else "checkbox-blank-outline"


def _texts(each: OptionRow) -> Iterator[tuple[str, str]]:
    """Its own, and those of what always comes with it."""
    offers = (each.offer, *each.offer.required) if each.offer else ()
    for offer in (one for one in offers if one is each.offer or one.is_fixed):
        yield from ((text.name, text_body(text)) for text in offer.entry.texts)


def _found(rows: Sequence[OptionRow], query: str) -> list[OptionRow]:
    """Those that match, each under all that holds it. A group that matches comes whole."""
    kept: dict[int, OptionRow] = {}
    line: list[int] = []
    for at, each in enumerate(rows):
        line[each.depth :] = [at]
        if matches(query, " ".join(rows[above].name for above in line)):
            kept |= {above: rows[above] for above in line}
    return list(kept.values())


def _columns() -> list[Field[OptionRow]]:
    """An edit gives a number to take, or a typed option as it should now read."""

    def typed(name: str, title: str, input: Number | None = None) -> dict[str, Any]:
        field = attribute(Option, name, title, input)
        put = field.put
        assert put is not None
        return {
            "put": lambda each, value: put(each.option, value),
            "input": field.input,
            "editable": lambda each: each.option is not None and each.number > 0,
        }

    return [
        Field(
            "",
            lambda each: each.number > 0,
            lambda _, is_on: int(is_on),
            Flag(),
            width=26,
            glyph=_tick,
            applies=lambda each: not each.is_group,
        ),
        Field(
            tr("For each figure"),
            lambda each: each.name,
            **typed("name", tr("Option")),
            bold=lambda each: each.is_group or each.number > 0,
            detail=_detail,
            tone=_tone,
            indent=lambda each: each.depth,
        ),
        Field(
            "×",
            lambda each: each.number or None,
            lambda _, number: number or 0,
            Number(OptionCount | None),
            width=30,
            hint=tr("Count"),
            applies=lambda each: each.is_counted or (each.option is not None and each.number > 0),
        ),
        Field(
            tr("AP"),
            lambda each: dict(each.costs).get(POINTS, 0),
            **typed("cost", tr("AP"), Number(change=True)),
            width=40,
            applies=lambda each: not each.is_group,
        ),
    ]


class _OptionTable(Table):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks, whichever cell of the row is the current one."""
        if event.key() == Qt.Key.Key_Space:
            self.chosen.emit()
        else:
            super().keyPressEvent(event)


class OptionsPage(QWidget):
    def __init__(self, editor: Editor[Army], tree: UnitTree) -> None:
        super().__init__()
        self._editor, self._tree = editor, tree
        self._choosing: Choosing | None = None
        self._place: Place | None = None
        rows = RowsModel(
            None, _columns(), self._commit, identity=lambda each: each.offer or each.option
        )
        self.table = _OptionTable(rows, tr("Options"), tr("No option here. You can type one."))
        self.search = SearchEdit(self.table, tr("Find an option"))
        self.name, self.allowance = label("", "heading", wrap=True), label("", "muted")
        self.texts = Facts(tr("Select an option to read its text."))
        self.steps = [
            action(self.table, tr("One more of this option"), lambda: self._step(1), "plus", "+"),
            action(
                self.table, tr("One fewer of this option"), lambda: self._step(-1), "minus", "-"
            ),
        ]
        add = button(tr("Type an option"), self._add, "pencil-plus-outline")
        panes = splitter((self.table, 300), (scrolling(self.texts), 96), grows=0, vertical=True)
        self._body = panel(
            column(
                row((self.name, 1), self.allowance),
                self.search,
                (panes, 1),
                row(add, None, *map(tool, self.steps), spacing=4),
                spacing=4,
            )
        )
        self._advice = label(
            tr("Select a figure to choose its options."), "muted", wrap=True, centred=True
        )
        self.setLayout(column((self._advice, 1), (self._body, 1), margin=3))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._toggle)
        self.table.chosen.connect(self._toggle)
        self.table.selected.connect(self._show_texts)
        tree.selected.connect(self.refresh)

    def refresh(self) -> None:
        if is_behind(self):
            return
        army, selected = self._editor.document, self._tree.selection.place
        place = (selected[0], selected[1] if len(selected) > 1 else 0) if selected else None
        if place and (place[0] >= len(army.units) or place[1] >= len(army.units[place[0]].members)):
            place = None
        self._advice.setHidden(place is not None)
        self._body.setHidden(place is None)
        self._choosing = place and Choosing(army, place)
        if place != self._place:
            self._place = place
            self.table.selection.select()
            self.search.clear()
        if self._choosing:
            self._show_figure(self._choosing)
        self._show_rows()

    def _show_figure(self, choosing: Choosing) -> None:
        self.name.setText(line_name(choosing.figure))
        amounts = allowances(choosing.root) if choosing.root else {}
        self.allowance.setText(
            " · ".join(
                f"{currency_name(key)} {number_text(float(spent))} / {number_text(float(has))}"
                for key, (spent, has) in amounts.items()
            )
        )
        is_over = any(spent > has for spent, has in amounts.values())
        set_look(self.allowance, "bad" if is_over else "muted")

    def _show_rows(self) -> list[OptionRow]:
        rows = self._choosing.rows if self._choosing else []
        shown = _found(rows, self.search.text()) if self.search.text().strip() else rows
        self.table.rows.set_rows(shown)
        self._show_texts()
        return shown

    def _filter(self) -> None:
        """Enter then takes the first that matches by its own name."""
        self.table.selection.select()
        choices = {at: each for at, each in enumerate(self._show_rows()) if not each.is_group}
        if query := self.search.text().strip():
            best = min(
                choices,
                key=lambda at: (not matches(query, choices[at].name), len(choices[at].name)),
                default=None,
            )
            self.table.selection.select(() if best is None else (best,), column=1)

    @property
    def _current(self) -> OptionRow | None:
        return next(iter(self.table.selection.values), None)

    def _show_texts(self) -> None:
        current = self._current
        self.texts.show_facts(_texts(current) if current else ())
        for each in self.steps:
            each.setEnabled(current is not None and not current.is_group)

    def _commit(self, place: tuple[int, ...], value: int | Option, _: str) -> None:
        each: OptionRow = self.table.rows.value(place)
        if isinstance(value, int):
            self._take(each, value)
        elif self._choosing and each.option:
            army = self._choosing.with_option(each.option, value, each.number)
            self._editor.edit_field(army, tr("Options"))

    def _take(self, each: OptionRow, number: int) -> None:
        if self._choosing and number != each.number:
            army, place = self._choosing.with_number(each, number)
            self._editor.edit_field(army, each.name)
            if place != self._place:  # one figure has stepped out of its line
                self._place = place
                self._tree.selection.select(place)

    def _step(self, change: int) -> None:
        if (each := self._current) and not each.is_group:
            with refusing(self.search if self.search.hasFocus() else self.table):
                self._take(each, max(0, each.number + change))

    def _toggle(self) -> None:
        if each := self._current:
            self._step(-each.number or 1)
            self.search.selectAll()

    def _add(self) -> None:
        if self._choosing:
            self.search.clear()
            new = Option(tr("Option"), 0)
            army = self._choosing.with_option(new, new, 1)
            if self._editor.attempt(Message("Add an option"), army):
                at = [each.option for each in self._choosing.rows].index(new)
                self.table.selection.select((at,), column=1)
                self.table.setFocus()
                self.table.edit(self.table.currentIndex())
