"""A bearer in three clicks: a people, a level, and a drawn god-weapon."""

import dataclasses
from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from escarmouche.bloodlust.book_figures import completed_bearer, figures_wanted
from escarmouche.bloodlust.catalogue import UserTables, entries, of_people
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS
from escarmouche.bloodlust.ready import Recipe, hosts, ready_bearer, settled
from escarmouche.bloodlust.wording import glance_text, noted_summary
from escarmouche.common.language import Message, tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import Name
from escarmouche.operations.bloodlust import member_of, names_taken, own_powers
from escarmouche_gui.bloodlust.figures_dialog import FiguresDialog
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number, Text
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, column, label, row
from escarmouche_gui.widgets.callout import is_refusing, refusing
from escarmouche_gui.widgets.dialogs import Dialog

_ACROSS = 5


class BearerDialog(Dialog):
    manual_page = "bloodlust"

    def __init__(self, store: Store, parent: QWidget, campaign: Campaign | None) -> None:
        super().__init__(parent, tr("New Bloodlust character"))
        self._store, self._campaign, self.random = store, campaign, Random()
        self._own, self._window = store.packs(UserTables), parent.window()
        self._buttons_of: dict[tuple[str, str], QPushButton] = {}
        weapons = sorted(hosts(self._own).values(), key=lambda each: sort_key(str(each.name)))
        self._form = Form(
            lambda recipe, _: self._make(recipe),
            [
                setting("name", tr("Name"), Text(Name)),
                setting("weapon_name", tr("God-weapon"), Text(Name)),
                setting(
                    "host", tr("Host weapon"), Choice(options={e.id: str(e.name) for e in weapons})
                ),
            ],
        )
        self.figures, self._made = label("", wrap=True), label("", "strong", wrap=True)
        columns: list[Field[Power]] = [
            Field(tr("Power"), lambda each: each.name, bold=True, detail=self._summary),
            Field(tr("Cost"), lambda each: each.cost, input=Number(), width=52),
        ]
        self.powers = Table(RowsModel(None, columns), tr("Powers"))
        again = button(tr("Draw other powers"), self._draw_again, "dice-multiple-outline")
        self._complete = button(
            tr("Figures from your book…"), self._ask_figures, "book-open-variant"
        )
        self._create = self.main_button(tr("Create"), self._create_and_open)
        self.lay_out(
            self._choices("people", tr("People"), entries("peoples", self._own)),
            self._choices("level", tr("Level"), entries("levels", self._own)),
            self._form,
            (
                card(
                    self.figures,
                    (self.powers, 1),
                    row(again, self._complete, (self._made, 1)),
                    margin=8,
                ),
                1,
            ),
            buttons=(
                button(tr("Blank sheet"), self._create_blank),
                None,
                self.cancel_button(),
                button(tr("Create, then another"), self._create_another),
                button(tr("Create and print…"), self._create_and_print, "printer"),
                self._create,
            ),
        )
        self.fit(820, 660)
        self._make(Recipe(self.random.random(), self.random.random()))

    def _choices(self, step: str, caption: str, options: Mapping[str, Any]) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for at, (key, entry) in enumerate(options.items()):
            made = self._buttons_of[step, key] = button(
                str(entry.name), partial(self._choose, step, key)
            )
            made.setCheckable(True)
            grid.addWidget(made, *divmod(at, _ACROSS))
        return column(label(caption, "caption"), grid, spacing=2)

    def _choose(self, step: str, key: Any) -> None:
        self._make(dataclasses.replace(self.recipe, **{step: key}))

    def _draw_again(self) -> None:
        self._choose("powers_seed", self.random.random())

    def _make(self, recipe: Recipe) -> None:
        """The powers are drawn from the tables as they were, so that a new figure changes none."""
        self.recipe = recipe = settled(recipe, self._own, names_taken(self._store))
        self._known = own_powers(self._store)
        self.bearer = bearer = completed_bearer(ready_bearer(recipe, self._own), self._known)
        for (step, key), each in self._buttons_of.items():
            each.setChecked(getattr(recipe, step) == key)
        self._form.show_value(recipe)
        self.figures.setText(f"{glance_text(bearer)}\n{', '.join(e.name for e in bearer.weapons)}")
        self.powers.rows.set_rows(bearer.powers)
        self._complete.setVisible(bool(figures_wanted(bearer.powers, self._known)))

    def _summary(self, power: Power) -> str:
        return noted_summary(self.bearer, power, self._known)

    def _ask_figures(self) -> None:
        dialog = FiguresDialog(self, self._store, figures_wanted(self.bearer.powers, self._known))
        dialog.accepted.connect(lambda: self._make(self.recipe))
        dialog.open()

    def _add(self, bearer: Bearer) -> str:
        """The id of the new sheet, or none if it could not be stored."""
        if not is_refusing(self):
            with refusing(self._create):
                member = member_of(self._store, bearer, self._campaign)
                return self._store.add(Message("New Bloodlust character"), member)[0]
        return ""

    def _open(self, bearer: Bearer) -> str:
        if made := self._add(bearer):
            self.accept()
            self._store.open_requested.emit(made)
        return made

    def _create_and_open(self) -> None:
        self._open(self.bearer)

    def _create_blank(self) -> None:
        nobody = Bearer(
            name=self.recipe.name, characteristics=dict.fromkeys(ALL_CHARACTERISTICS, 0)
        )
        self._open(of_people(nobody, entries("peoples", self._own)[self.recipe.people], None))

    def _create_another(self) -> None:
        if self._add(self.bearer):
            self._made.setText(tr("{name} is in the library.", name=self.bearer.name))
            self._make(Recipe(self.random.random(), self.random.random(), level=self.recipe.level))

    def _create_and_print(self) -> None:
        from escarmouche.operations.importing import sheet_ancestries
        from escarmouche_gui.widgets.preview import preview_documents

        store, window = self._store, self._window
        if entry := store.entry(self._open(self.bearer)):
            sheet = store.library.load(entry.id).document
            preview_documents(window, [sheet], sheet_ancestries(store.library, [entry]))


def create(store: Store, window: QWidget) -> None:
    BearerDialog(store, window, campaign_in_view(Campaign, store, window)).open()
