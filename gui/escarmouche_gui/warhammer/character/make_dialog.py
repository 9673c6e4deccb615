"""Making several non-player characters at once."""

from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.language import Message, tr
from escarmouche.common.text import sort_key
from escarmouche.warhammer.content.bestiary import quick_character
from escarmouche.warhammer.terms import RACES
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number, Text
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.library_tables import (
    campaign_choice,
    campaign_in_view,
    campaign_with,
    tables_of,
)
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog

_BATCH = Annotated[int, Meta(ge=1, le=100)]
_ROLLED = "rolled:"


@dataclass(frozen=True, slots=True)
class Order:
    source: str
    campaign: str | None
    count: int = 3
    career: str | None = None
    seasoned: bool = False
    name: str = ""


class MakeDialog(Dialog):
    def __init__(self, store: Store, parent: QWidget, creature: str = "") -> None:
        super().__init__(parent, tr("Make non-player characters"))
        self._store, self._tables = store, tables_of(store)
        sources = {_ROLLED + race: tr("{race}, rolled", race=RACES[race]) for race in RACES}
        creatures, careers = (
            dict(
                sorted(
                    ((key, str(entry.name)) for key, entry in table.items()),
                    key=lambda pair: sort_key(pair[1]),
                )
            )
            for table in (self._tables.creatures, self._tables.careers)
        )
        self.form = Form(
            lambda order, _: self._show(order),
            [
                setting("count", tr("How many"), Number(_BATCH)),
                (setting("source", tr("Race or creature"), Choice(options=sources | creatures)), 3),
            ],
            [
                setting("career", tr("Career"), Choice(options={"": tr("No career")} | careers)),
                setting(
                    "seasoned",
                    tr("With all its advances"),
                    Flag(),
                    applies=lambda order: bool(order.career),
                ),
            ],
            [
                setting("name", tr("Name, before the number"), Text()),
                setting("campaign", tr("Campaign"), campaign_choice(store)),
            ],
        )
        self.names = label("", "muted", wrap=True)
        self.lay_out(
            self.form,
            self.names,
            buttons=(None, self.cancel_button(), self.main_button(tr("Create"), self._make)),
        )
        self.setMinimumWidth(540)
        campaign = campaign_in_view(store, parent.window())
        self._show(Order(creature or f"{_ROLLED}human", campaign.key if campaign else None))

    def _names(self) -> list[str]:
        """Numbered on from those that the library already has."""
        order, taken = self.order, {entry.name for entry in self._store.entries}
        creature, career = (
            self._tables.creatures.get(order.source),
            self._tables.careers.get(order.career or ""),
        )
        people = str(creature.name) if creature else RACES[order.source.removeprefix(_ROLLED)]
        stem = order.name or (f"{career.name} ({people})" if career else people)
        return list(
            islice((name for n in count(1) if (name := f"{stem} {n}") not in taken), order.count)
        )

    def _show(self, order: Order) -> None:
        self.order = order
        dismiss(self)
        self.form.show_value(order)
        names = self._names()
        self.names.setText(", ".join(names if len(names) < 5 else [*names[:2], "…", names[-1]]))

    def _make(self) -> None:
        order, tables, random = self.order, self._tables, Random()
        source = tables.creatures.get(order.source) or order.source.removeprefix(_ROLLED)
        career, campaign = (
            tables.careers.get(order.career or ""),
            campaign_with(self._store, order.campaign),
        )
        made = [
            joined(
                quick_character(source, name, career, tables, random, seasoned=order.seasoned),
                campaign,
            )
            for name in self._names()
        ]
        with refusing(self.form):
            ids = self._store.add(Message("Make non-player characters"), *made)
            self.accept()
            self._store.open_requested.emit(ids[0])
