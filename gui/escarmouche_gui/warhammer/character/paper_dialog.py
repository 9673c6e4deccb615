"""Copying in a sheet that exists on paper, from the keyboard."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace as changed
from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.language import Message, current_language, tr
from escarmouche.common.text import fold
from escarmouche.common.values import Count, Modifier
from escarmouche.documents.schema import convert
from escarmouche.exchange.warhammer_names.index import race_in
from escarmouche.exchange.warhammer_names.sheets import Finders
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.character.healing_and_buying import paid, with_item
from escarmouche.warhammer.character.magic import as_shown, spell_from
from escarmouche.warhammer.character.paper import PaperSheet, copied, remarks, scored
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_name, with_skills
from escarmouche.warhammer.character.wording import item_title
from escarmouche.warhammer.content.entries import GearEntry, SpellEntry
from escarmouche.warhammer.gear.money import in_coins
from escarmouche.warhammer.terms import RACES, SEXES, SPECIALITIES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import Field, attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number, Suggested, Text
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.character.score_boxes import ScoreBoxes
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import action, button, card, label, row
from escarmouche_gui.widgets.callout import dismiss, is_refusing, refusing
from escarmouche_gui.widgets.dialogs import Dialog, Question, ask_text

_MOST_REMARKS = 3


class _Typed(NamedTuple):
    text: str


class PaperDialog(Dialog):
    manual_page = "warhammer-characters"

    def __init__(self, store: Store, parent: QWidget, campaign: Campaign | None = None) -> None:
        super().__init__(parent, tr("Copy a paper sheet"))
        self._store, self._campaign, self._tables = store, campaign, tables_of(store)
        self._finders = Finders(self._tables, current_language())
        self.paper, self._notes, self._unknown = PaperSheet(), list[str](), list[str]()
        self._lists: dict[str, ListEditor] = {}
        self._choosers: list[Chooser] = []
        self.identity = Form(lambda paper, _: self._show(paper), self._identity_fields())
        self.scores = ScoreBoxes(lambda rows: self._show(replace(self.paper, **rows)))
        self.figures = Form(lambda paper, _: self._show(paper), self._figure_fields())
        self.remarks = label("", "warning", wrap=True)
        skills = self._tables.skills
        lists = row(
            self._list(
                "careers", tr("Careers, oldest first"), tr("Type a career"), lambda e: str(e.name)
            ),
            self._list("skills", tr("Skills"), tr("Type a skill"), lambda e: skill_name(e, skills)),
            self._list("gear", tr("Gear"), tr("Type an item, or “20 arrows”"), item_title),
            self._list("spells", tr("Spells"), tr("Type a spell"), lambda e: as_shown(e).name),
            spacing=6,
        )
        # Not the default button, as Enter ends each value.
        create = button(tr("Create"), self._create, "check", primary=True)
        create.setToolTip(action(self, tr("Create"), self._create, "", "Ctrl+Return").toolTip())
        self.lay_out(
            card(self.identity, self.scores, margin=8),
            (lists, 1),
            self.remarks,
            buttons=(
                button(tr("Paste a stat block…"), self._ask_for_a_block, "content-paste"),
                (self.figures, 1),
                self.cancel_button(),
                create,
            ),
        )
        self.scores.finished.connect(self._choosers[0].setFocus)
        self.fit(1240, 700)
        self._show(self.paper)

    @staticmethod
    def _own(name: str, title: str, input: Text, **options: Any) -> Field[PaperSheet]:
        return attribute(Character, name, title, input, **options).through(
            lambda paper: paper.rest, lambda paper, rest: replace(paper, rest=rest)
        )

    def _identity_fields(self) -> list[Any]:
        race = self._own("race", tr("Race"), Suggested(vocabulary=RACES))

        def with_race(paper: PaperSheet, text: str) -> PaperSheet:
            return replace(paper, rest=changed(paper.rest, race=race_in(text)))

        return [
            (setting("name", tr("Name"), Text()), 3),
            (replace(race, put=with_race), 2),
            self._own("sex", tr("Sex"), Suggested(vocabulary=SEXES)),
            self._own("age", tr("Age"), Number(), width=56),
            (self._own("player", tr("Player"), Text()), 2),
        ]

    def _figure_fields(self) -> list[Any]:
        purse: Field[PaperSheet] = Field(
            tr("Purse"),
            lambda paper: paper.rest.purse.total,
            lambda paper, sous: replace(paper, rest=changed(paper.rest, purse=in_coins(sous))),
            MONEY,
        )
        return [
            setting("wounds_left", tr("Wounds left"), Number(Modifier | None)),
            self._own("fate", tr("Fate points"), Number()),
            self._own("insanity", tr("Insanity points"), Number()),
            self._own("magic_points", tr("Magic points"), Number()),
            setting("experience", tr("XP left"), Number(Count)),
            purse,
        ]

    def _list(
        self, field: str, title: str, prompt: str, name: Callable[[Any], str]
    ) -> tuple[QWidget, int]:
        def add(value: object) -> None:
            self._store_list(field, self._with(field, value))
            chooser.search.clear()
            held.scrollToBottom()

        chooser = Chooser(prompt, add, typed=_Typed, go_on=lambda: self._go_on_from(chooser))
        chooser.is_whole = partial(self._is_whole, field)
        self._choosers.append(chooser)
        chooser.offer(list(self._offers(field)))
        chooser.setFixedHeight(118)
        held = self._lists[field] = ListEditor(
            title,
            [Field(title, name)],
            lambda _, items: self._store_list(field, changed(self.paper.rest, **{field: items})),
            ordered=field == "careers",
        )
        heading = held.bar(label(title, "heading"))
        held.horizontalHeader().hide()
        return card(heading, (held, 1), chooser, margin=6, spacing=2), 1

    def _is_whole(self, field: str, text: str) -> bool:
        """ "Staff" is no "Staff sling", and a "ring" is no "Ring of heavy keys"."""
        unknown: list[str] = []
        getattr(self._finders, "trappings" if field == "gear" else field)(text, unknown)
        if field == "gear" and unknown:
            names = (fold(str(each.name)) for each in self._tables.gear.values())
            return any(each.startswith(f"{fold(text)} ") for each in names)
        return not unknown

    def _go_on_from(self, chooser: Chooser) -> None:
        following = self._choosers[self._choosers.index(chooser) + 1 :]
        (following[0] if following else self.figures.control(tr("Wounds left"))).setFocus()

    def _offers(self, field: str) -> Iterator[Offer]:
        tables = self._tables
        if field == "skills":
            kinds = (key.replace("/", ": ") for key in SPECIALITIES)
            for key in (*tables.skills, *kinds):
                yield Offer(key, skill_name(key, tables.skills))
            return
        yield from (Offer(each, str(each.name)) for each in getattr(tables, field).values())

    def _with(self, field: str, value: object) -> Character:
        """A typed text may hold several names, counts and coins, as a stat block's line does."""
        own, finders = self.paper.rest, self._finders
        unknown = list[str]()
        text = value.text if isinstance(value, _Typed) else ""
        added: Sequence[Any] = [spell_from(value) if isinstance(value, SpellEntry) else value]
        if field == "gear":
            items, sous = finders.trappings(text, unknown)
            for item in [value.as_item()] if isinstance(value, GearEntry) else items:
                own = with_item(own, in_pieces(item))
            own, added = paid(own, sous), []
        elif text:
            added = getattr(finders, field)(text, unknown)
        self._notes = []
        self._unknown += unknown
        return changed(own, **{field: (*getattr(own, field), *added)})

    def _store_list(self, field: str, rest: Character) -> None:
        if field == "skills":
            rest = with_skills(self.paper.rest, rest.skills, self._tables.skills)
        self._show(replace(self.paper, rest=convert(to_builtins(rest), Character)))

    def _show(self, paper: PaperSheet) -> None:
        self.paper, character = paper, scored(paper)
        dismiss(self)
        for form in (self.identity, self.figures):
            form.show_value(paper)
        sheet = derive(character)
        self.scores.show_paper(paper, sheet)
        for field, held in self._lists.items():
            held.show_items(getattr(paper.rest, field))
        warnings = () if paper.missing else (*remarks(paper, character), *sheet.hand_warnings())
        lines = [*self._notes, *self._kept_as_text(), *map(str, warnings)][:_MOST_REMARKS]
        self.remarks.setText("\n".join(lines))
        self.remarks.setVisible(bool(lines))

    def _kept_as_text(self) -> Iterator[str]:
        own = self.paper.rest
        named: list[Any] = [*own.gear, *own.spells, *own.careers]
        held = {*own.skills, *(str(each.name) for each in named)}
        if names := [each for each in self._unknown if each in held]:
            yield tr("Not in the tables, and kept as text: {names}.", names=", ".join(names))

    def _ask_for_a_block(self) -> None:
        from escarmouche.exchange.warhammer_names.pasted import pasted_sheet

        def take(text: str) -> None:
            paper, self._notes = pasted_sheet(text, self._tables)
            self._show(paper)

        prompt = tr("It fills this form, in place of what is typed.")
        ask_text(self, tr("Paste a stat block"), prompt, tr("Fill the form"), take)

    def reject(self) -> None:
        """Escape is easily pressed once too often, and a sheet is long to type."""
        if self.paper == PaperSheet():
            super().reject()
            return
        text = tr("What you have typed will be lost.")
        Question(self, tr("Give up this sheet?"), text, tr("Give up"), super().reject).open()

    def _create(self) -> None:
        for chooser in self._choosers:
            if chooser.search.text().strip():
                chooser.choose_current()
        if is_refusing(self):
            return
        with refusing(self.identity):
            made = joined(copied(self.paper, datetime.date.today()), self._campaign)
            self._store.add_and_open(Message("New Warhammer character"), made)
            self.accept()
