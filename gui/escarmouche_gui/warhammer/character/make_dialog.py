"""Making several non-player characters at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as changed
from itertools import count, islice
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.text import sort_key
from escarmouche.warhammer.character.bestiary import non_player
from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.creation_tables import ALL_CLASSES
from escarmouche.warhammer.character.ready import Wish, paths_to
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.terms import CLASSES, RACES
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
_ROLLED, _ANY = "rolled:", "any:"


@dataclass(frozen=True, slots=True)
class Order:
    source: str
    campaign: str | None
    count: int = 6
    first: str | None = None
    has_names: bool = True
    career: str | None = None
    seasoned: bool = False
    name: str = ""


def _can_be_named(order: Order) -> bool:
    return order.source.startswith(_ROLLED) and bool(order.career)


def _is_named(order: Order) -> bool:
    return order.has_names and _can_be_named(order)


class MakeDialog(Dialog):
    manual_page = "warhammer-campaigns"

    def __init__(self, store: Store, parent: QWidget, creature: str = "") -> None:
        super().__init__(parent, tr("Make non-player characters"))
        self._store, self._tables = store, tables_of(store)
        self._chart = CareerMap(self._tables)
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
        basic = {
            key: name for key, name in careers.items() if not self._tables.careers[key].advanced
        }
        self.order = Order(creature or f"{_ROLLED}human", None)
        self.form = Form(
            lambda order, _: self._show(order),
            [
                setting("count", tr("How many"), Number(_BATCH)),
                (setting("source", tr("Race or creature"), Choice(options=sources | creatures)), 3),
            ],
            [
                setting("career", tr("Career"), Choice(options=lambda: self._vague() | careers)),
                setting(
                    "first",
                    tr("Started as"),
                    Choice(options={"": tr("By the shortest path")} | basic),
                    applies=lambda order: order.career in careers,
                ),
            ],
            [
                setting(
                    "seasoned",
                    tr("With all its advances"),
                    Flag(),
                    applies=lambda order: bool(order.career),
                ),
                setting("has_names", tr("With names of their own"), Flag(), applies=_can_be_named),
            ],
            [
                setting(
                    "name",
                    tr("Name, before the number"),
                    Text(),
                    applies=lambda order: not _is_named(order),
                ),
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
        self._show(
            Order(
                self.order.source,
                campaign.key if campaign else None,
                career=None if creature else _ANY,
            )
        )

    def _vague(self) -> dict[str, str]:
        """Only a race has tables to roll a career on."""
        classes = {_ANY + each: tr("{race}, rolled", race=CLASSES[each]) for each in ALL_CLASSES}
        rolled = {_ANY: tr("Any, rolled")} | classes
        return {"": tr("No career")} | (rolled if self.order.source.startswith(_ROLLED) else {})

    def _paths(self) -> list[list[Career]]:
        order, careers = self.order, self._tables.careers
        if (goal := careers.get(order.career or "")) is None:
            return [[]]
        race = order.source.removeprefix(_ROLLED)
        if first := careers.get(order.first or ""):
            onward = self._chart.cheapest_path(first, first.career_class, race, goal)
            return [[first, *([goal] if onward is None else onward)]]
        return paths_to(goal, race, self._chart) if race in RACES else [[goal]]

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
        if not order.source.startswith(_ROLLED) and (order.career or "").startswith(_ANY):
            order = changed(order, career=None)
        self.order = order
        dismiss(self)
        self.form.show_value(order)
        names = [] if _is_named(order) else self._names()
        paths = [" → ".join(str(each.name) for each in path) for path in self._paths() if path[1:]]
        lines = (
            paths and labelled(tr("Career path"), some_of(paths, 2)),
            ", ".join(names if len(names) < 5 else [*names[:2], "…", names[-1]]),
        )
        self.names.setText("\n".join(str(each) for each in lines if each))

    def _band(self) -> Iterator[Character]:
        order, random, paths = self.order, Random(), self._paths()
        source = self._tables.creatures.get(order.source) or order.source.removeprefix(_ROLLED)
        wanted = next((each for each in ALL_CLASSES if order.career == _ANY + each), None)
        for name in self._names():
            wish = Wish(wanted, tuple(random.choice(paths)), order.seasoned)
            made = non_player(source, wish, self._tables, random, whole=bool(order.career))
            yield made if _is_named(order) else replace(made, name=name)

    def _make(self) -> None:
        campaign = campaign_with(self._store, self.order.campaign)
        made = [joined(each, campaign) for each in self._band()]
        with refusing(self.form):
            ids = self._store.add(Message("Make non-player characters"), *made)
            self.accept()
            self._store.open_requested.emit(ids[0])
