"""Bringing characters and creatures onto a board."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import everyday_folk
from escarmouche.warhammer.content.entries import Creature
from escarmouche.warhammer.fight.board.recruiting import (
    Ground,
    RecruitOptions,
    party_among,
    party_recruits,
    recruits,
)
from escarmouche.warhammer.fight.encounter import Fighter
from escarmouche.warhammer.terms import SIZES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number, Text
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column
from escarmouche_gui.widgets.callout import refusing

_BATCH = Annotated[int, Meta(ge=1, le=100)]


class Recruiter(QWidget):
    """`enlist` takes the newcomers, each on a free square. It may raise an InputError."""

    def __init__(
        self,
        store: Store,
        ground: Callable[[], Ground],
        enlist: Callable[[tuple[Fighter, ...]], object],
        campaign: Callable[[], str],
    ) -> None:
        super().__init__()
        self._store, self._ground, self._enlist = store, ground, enlist
        self.options = RecruitOptions()
        self.chooser = Chooser(tr("Character or creature"), self._add, aside_width=24)
        self.chooser.list.clicked.connect(
            lambda index: self.chooser.choose_current() if index.column() else None
        )
        self.form = Form(
            self._set_options,
            [
                setting("count", tr("How many"), Number(_BATCH), width=62),
                setting(
                    "side",
                    tr("Side"),
                    Text(),
                    hint=tr("Empty: heroes on one side, and the rest on another."),
                ),
            ],
            [setting("hidden", tr("Hidden reinforcements"), Flag())],
        )
        self.form.show_value(self.options)
        add = button(tr("Add to the board"), self.chooser.choose_current, "plus")
        self._party = button(
            tr("Add the party"), partial(self._add_party, campaign), "account-group"
        )
        self.setLayout(column(self._party, (self.chooser, 1), self.form, add, spacing=6))
        self.offer()

    def offer(self) -> None:
        sheets = [
            Offer(entry.id, entry.name, tr("Sheet"), "+", rank=0)
            for entry in self._store.entries_of(Character)
        ]
        tables = tables_of(self._store)
        creatures, packs = tables.creatures.values(), tables.pack_names("creatures")
        self.chooser.offer(
            sheets
            + [
                Offer(
                    each,
                    str(each.name),
                    tr("Everyday folk")
                    if each.id in everyday_folk()
                    else f"{tr('Bestiary')} · {SIZES[each.size]}",
                    "+",
                    rank=1 if each.id in everyday_folk() else 2,
                    pack=packs.get(each.id, ""),
                )
                for each in creatures
            ]
        )

    def _add_party(self, campaign: Callable[[], str]) -> None:
        with refusing(self._party):
            sheets = self._store.documents_of(Character, campaign() or None)
            if not (party := party_among(sheets, campaign())):
                raise InputError(
                    Message(
                        "No player character is in this campaign. Pick the campaign in the "
                        "settings."
                    )
                )
            if not (newcomers := party_recruits(party, self._ground())):
                raise InputError(Message("The whole party is on the board."))
            self._enlist(newcomers)

    def _set_options(self, options: RecruitOptions, _: str) -> None:
        self.options = options
        self.form.show_value(options)

    def _add(self, source: str | Creature) -> None:
        ground, options = self._ground(), self.options
        if isinstance(source, Creature):
            character, sheet = from_creature(source, str(source.name), tables_of(self._store)), ""
        else:
            document = self._store.library.load(source).document
            assert isinstance(document, Character)
            character, sheet = document, source
        self._enlist(recruits(character, options, ground, sheet))
        self._set_options(RecruitOptions(side=options.side, hidden=options.hidden), "")
