"""The rulebook's two tables in one grid, with the few other numbers that a battle asks for."""

from functools import reduce
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.rulebook import (
    Column,
    Known,
    Needed,
    UserTables,
    doubts_within,
    known_name,
    known_number,
    needed_at,
    with_number,
    without_number,
)
from escarmouche.alterrag.terms import TABLES
from escarmouche.common.language import Message, tr
from escarmouche.common.text import signed
from escarmouche.operations.alterrag import own_tables, revise_book
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import card, label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog, Question

_DIFFERENCES = range(-12, 13)
# The first column of the grid stands for every difference below it too.
_LOWEST = -999
_OTHERS = (
    (("reroll-worth", ""), ("partly-visible", "")),
    tuple(("test-difficulty", each) for each in ("order", "reform", "disengage")),
    tuple(("morale-difficulty", each) for each in ("< 2:1", "≥ 2:1")),
    tuple(("morale-difficulty", each) for each in ("≥ 3:1", "≥ 4:1")),
)


def _cell(difference: int) -> Field[tuple[str, UserTables]]:
    is_first = difference == _DIFFERENCES[0]

    def is_here(column: Column) -> bool:
        return column.start == difference or (is_first and column.start < difference)

    def put(row: tuple[str, UserTables], needed: int | None) -> UserTables:
        columns = [each for each in getattr(row[1], row[0]) if not is_here(each)]
        columns += (
            [Column(start=_LOWEST if is_first else difference, needed=needed)] if needed else []
        )
        return replace(row[1], **{row[0]: tuple(sorted(columns, key=lambda each: each.start))})

    return Field(
        "≤" * is_first + signed(difference),
        lambda row: next((each.needed for each in getattr(row[1], row[0]) if is_here(each)), None),
        put,
        Number(Needed | None),
        width=44 if is_first else 33,
        bold=True,
        detail=lambda row: str(needed_at(getattr(row[1], row[0]), difference) or ""),
    )


def _number(topic: str, case: str) -> Field[UserTables]:
    def put(tables: UserTables, value: int | None) -> UserTables:
        known = Known(topic=topic, case=case, value=value or 0)
        tables = with_number(tables, known)
        return without_number(tables, known) if value is None else tables

    low, high = {"reroll-worth": (0, 3), "partly-visible": (0, 7)}.get(topic, (-9, 99))
    kind: Any = Annotated[int, Meta(ge=low, le=high)]
    return Field(
        known_name(topic, case),
        lambda tables: known_number(tables, topic, case),
        put,
        Number(kind | None),
    )


class BookDialog(Dialog):
    manual_page = "alterrag-battles"

    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, tr("Your rulebook's tables"))
        self._store = store
        names = {"attack": "ATT − DEF", "wound": tr("STR − RES")}
        name: Field[tuple[str, UserTables]] = Field(
            "", lambda row: TABLES[row[0]], bold=True, detail=lambda row: names[row[0]]
        )
        self.grid = Table(
            RowsModel(None, [name, *map(_cell, _DIFFERENCES)], lambda _, new, __: self._show(new)),
            tr("Tables"),
        )
        self.grid.setFixedHeight(150)
        self._form = Form(
            lambda new, _: self._show(new), *([_number(*each) for each in line] for line in _OTHERS)
        )
        advice = tr(
            "Type the number needed under the lowest difference of each of your book's columns. It "
            "holds up to the next number. 7 is a throw that cannot be made."
        )
        others = tr("These are needed only when the program rolls for you.")
        self._keep = self.main_button(tr("Keep"), self._check)
        self.lay_out(
            label(advice, "muted", wrap=True),
            card(self.grid),
            label(others, "muted"),
            self._form,
            buttons=(None, self.cancel_button(), self._keep),
        )
        self.fit(1040, 0)
        self._before = own_tables(store)
        self._show(self._before)

    def _show(self, tables: UserTables) -> None:
        self._tables = tables
        self.grid.rows.set_rows([(name, tables) for name in ("attack", "wound")])
        self._form.show_value(tables)

    def _check(self) -> None:
        if doubt := next(doubts_within(self._tables), None):
            Question(
                self, self.windowTitle(), str(doubt), tr("Keep it anyway"), self._store_tables
            ).open()
        else:
            self._store_tables()

    def _store_tables(self) -> None:
        new, old = self._tables, self._before.numbers

        def revise(pack: UserTables) -> UserTables:
            pack = reduce(without_number, (each for each in old if each not in new.numbers), pack)
            pack = reduce(with_number, (each for each in new.numbers if each not in old), pack)
            return replace(pack, attack=new.attack, wound=new.wound)

        with refusing(self._keep):
            self._store.apply(Message("Your rulebook's tables"), [revise_book(self._store, revise)])
            self.accept()
