"""Choosing the two lists of a new battle."""

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import with_deductions
from escarmouche.alterrag.play.record import Battle
from escarmouche.common.language import Message, tr
from escarmouche.common.values import replaced
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

_LONGEST_NAME = 2_000


class BattleSetup(Dialog):
    manual_page = "alterrag-battles"

    def __init__(self, store: Store, parent: QWidget, first: str = "") -> None:
        super().__init__(parent, tr("New battle"))
        self._store, self._armies = store, store.names_of(Army)
        first = first or next(iter(self._armies), "")
        self._ids: tuple[str, ...] = (
            first,
            next((key for key in self._armies if key != first), first),
        )
        names = Choice(options=self._armies)

        def side(at: int) -> list[Field[tuple[str, ...]]]:
            title = f"{tr('Side')} {'AB'[at]}"
            return [
                Field(title, lambda ids: ids[at], lambda ids, key: replaced(ids, at, key), names)
            ]

        self._form = Form(self._pick, side(0), side(1))
        self._form.show_value(self._ids)
        advice = tr("The battle keeps its own copy of both lists, and never changes them.")
        start = self.main_button(tr("Start the battle"), self._start, "sword-cross")
        start.setEnabled(bool(self._armies))
        self.lay_out(
            self._form,
            label(
                advice if self._armies else tr("Make or import a list first."), "muted", wrap=True
            ),
            buttons=(None, self.cancel_button(), start),
        )
        self.setMinimumWidth(440)

    def _pick(self, ids: tuple[str, ...], _: str) -> None:
        self._ids = ids
        self._form.show_value(ids)

    def _start(self) -> None:
        with refusing(self):
            lists = (self._store.loaded(Army, key) for key in self._ids)
            one, other = map(with_deductions, lists)
            name = tr("{one} against {other}", one=one.name, other=other.name)[:_LONGEST_NAME]
            self._store.add_and_open(Message("New battle"), Battle(name=name, armies=(one, other)))
            self.accept()
