"""Guided creation: a race, a career, and dice that are rolled or typed, up to a ready character."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.values import Count
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character import creation
from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.career_wording import career_doubts
from escarmouche.warhammer.character.creation import Draft
from escarmouche.warhammer.character.creation_tables import ALL_CLASSES, starting_careers
from escarmouche.warhammer.character.magic import as_shown
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.character.ready import Wish, made_ready, paths_to, qualified, races_for
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_name, skill_names
from escarmouche.warhammer.character.wording import (
    changes_text,
    item_title,
)
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.terms import (
    CLASSES,
    RACES,
    SEXES,
)
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.character.profile_dice import ProfileDice
from escarmouche_gui.warhammer.character.steps_table import StepsTable
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import (
    button,
    card,
    label,
    row,
    scrolling,
)
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.controls import prompted_edit
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts
from escarmouche_gui.widgets.pages import Pages


def _facts(character: Character) -> Iterator[tuple[str, str]]:
    path = " → ".join(str(each.name) for each in character.careers)
    yield CLASSES[character.career_class or ""], path
    yield (
        tr("Advances") if character.careers[1:] else tr("Free advance"),
        changes_text(character.advances),
    )
    yield tr("Skills"), ", ".join(skill_names(character))
    yield tr("Magic points"), str(character.magic_points or "")
    yield tr("Spells"), ", ".join(as_shown(each).name for each in character.spells)
    yield tr("Gear"), ", ".join(map(item_title, character.gear))
    yield tr("Purse"), money_text(character.purse.total)


class CreationDialog(Dialog):
    manual_page = "warhammer-characters"

    def __init__(self, store: Store, parent: QWidget, campaign: Campaign | None = None) -> None:
        super().__init__(parent, tr("New Warhammer character"))
        self._store, self._campaign, self._tables = store, campaign, tables_of(store)
        self._random, self._chart = Random(), CareerMap(self._tables)
        self._seed, self._has_race = self._random.random(), False
        self.draft, self.wish = Draft(whole=True), Wish()
        self.character: Character | None = None
        self.careers = Chooser(tr("Find a career"), lambda _: self._roll_rest())
        self.dice = ProfileDice(self._show, self._random)
        self.steps = StepsTable(
            tr("Career and belongings"),
            tr("These steps follow once the profile is rolled."),
            lambda: self._show(self.draft),
        )
        self.pages = Pages(
            {tr("Profile"): lambda: self.dice, tr("Career and belongings"): lambda: self.steps}
        )
        self.summary = Facts(
            tr("The character shows here once the dice are rolled. Create rolls any that are left.")
        )
        self.warnings = label("", "warning", wrap=True)
        self.name = prompted_edit(tr("Name"))
        self.progress = label("", "muted")
        self.roll_rest = button(tr("Roll the rest"), self._roll_rest)
        self.roll_all = button(tr("Roll all"), self._roll_all, "dice-multiple", primary=True)
        self.finish = self.main_button(tr("Create"), self._create)
        self.lay_out(
            (row(self._race_card(), *self._other_cards(), spacing=6), 1),
            buttons=(
                button(tr("Copy a paper sheet…"), self._copy, "file-document-edit-outline"),
                label(tr("4. Name"), "heading"),
                (self.name, 2),
                (self.progress, 1),
                self.cancel_button(),
                button(tr("Create and print"), partial(self._create, then_print=True), "printer"),
                self.finish,
            ),
        )
        self.fit(1330, 680)
        self.dice.finished.connect(self.name.setFocus)
        self.careers.offer(list(self._offers()))
        self.careers.list.selected.connect(self._take_wish)
        self._show(self.draft)
        self.races[self.draft.race].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter that no control has a use for starts the search for a career."""
        if event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            self.careers.setFocus()
            self.careers.search.setText(event.text())
        else:
            super().keyPressEvent(event)

    def _copy(self) -> None:
        from escarmouche_gui.warhammer.character.paper_dialog import PaperDialog

        window = self.parentWidget()
        self.reject()
        assert window is not None
        PaperDialog(self._store, window, self._campaign).open()

    def _race_card(self) -> QWidget:
        self.races = {race: button(RACES[race]) for race in races()}
        group = QButtonGroup(self)
        for race, choice in self.races.items():
            choice.setCheckable(True)
            choice.setChecked(race == self.draft.race)
            choice.toggled.connect(
                lambda on, race=race: self._show(replace(self.draft, race=race)) if on else None
            )
            choice.clicked.connect(lambda: setattr(self, "_has_race", True))
            group.addButton(choice)
        self.options = Form(lambda draft, _: self._show(draft), *self._option_fields())
        made = card(*self.races.values(), self.options, None, title=tr("1. Race"), spacing=4)
        made.setFixedWidth(164)
        return made

    def _other_cards(self) -> tuple[QWidget, tuple[QWidget, int], QWidget]:
        careers = card((self.careers, 1), title=tr("2. Career"))
        careers.setFixedWidth(204)
        advice = label(
            tr("Or type your real dice, face by face or as their sum."), "small", wrap=True
        )
        heading = row(label(tr("3. Dice"), "heading"), self.roll_all, self.roll_rest, (advice, 1))
        result = card((scrolling(self.summary), 1), self.warnings)
        result.setFixedWidth(210)
        return careers, (card(heading, (self.pages, 1)), 1), result

    def _offers(self) -> Iterator[Offer]:
        yield Offer(Wish(), tr("Leave it to the dice"), rank=-2)
        for each in ALL_CLASSES:
            yield Offer(Wish(each), CLASSES[each], tr("with a rolled career"), rank=-1)
        packs = self._tables.pack_names("careers")
        for key, career in self._tables.careers.items():
            if not career.advanced and not career.variant:
                able = [RACES[race] for race in races() if key in starting_careers(race)]
                about = (
                    CLASSES[career.career_class or ""],
                    ", ".join(able) if len(able) < 4 else "",
                )
                detail = " · ".join(filter(None, about))
                yield Offer(Wish(path=(career,)), str(career.name), detail, pack=packs.get(key, ""))
            elif career.advanced and not career.needs_variant:
                detail, pack = tr("after the careers that lead to it"), packs.get(key, "")
                yield Offer(Wish(path=(career,)), str(career.name), detail, rank=1, pack=pack)

    def _option_fields(self) -> list[list[Field[Draft]]]:
        def ages() -> dict[str, str]:
            dice = {str(key): Dice.parse(formula) for key, formula in self.draft.rules.age.items()}
            names = {"young": tr("Young"), "old": tr("Old")}
            return {key: f"{names[key]} ({formula})" for key, formula in dice.items()}

        def skills() -> dict[str, str]:
            choice = creation.outcome(self.draft).skill_choice
            return {str(at): skill_name(skill) for at, skill in enumerate(choice)}

        def is_half_elf(draft: Draft) -> bool:
            return draft.race == "half-elf"

        second_skill: Field[Draft] = Field(
            tr("Racial skill"),
            lambda draft: str(draft.chosen_skill % max(1, len(skills()))),
            lambda draft, at: replace(draft, chosen_skill=int(at)),
            Choice(options=skills),
            applies=lambda _: bool(skills()),
        )
        return [
            [setting("sex", tr("Sex"), Choice.of(SEXES))],
            [
                setting(
                    "age_formula", tr("Age"), Choice(options=ages), applies=lambda _: bool(ages())
                )
            ],
            [setting("least_age", tr("Reroll an age under"), Number(Count), applies=is_half_elf)],
            [setting("with_insanity", tr("With insanity"), Flag(), applies=is_half_elf)],
            [second_skill],
        ]

    def _take_wish(self) -> None:
        """A career that the race cannot roll changes the race, unless the user has set that."""
        if (offer := self.careers.current) is None:
            return
        self.wish = offer.value
        if self.wish.path and not self._has_race and not self.draft.thrown:
            able = races_for(self.wish.path[-1], self._chart)
            self.races["human" if "human" in able else able[0]].setChecked(True)
        self._show(self.draft)

    def _roll_all(self) -> None:
        self._seed, self.steps.picks = self._random.random(), {}
        self.draft = replace(self.draft, thrown={})
        self._roll_rest()

    def _completed(self) -> Draft:
        if self.careers.current is None and (text := self.careers.search.text().strip()):
            raise InputError(Message("No career matches “{text}”.", text=text))
        return qualified(self.draft, self.wish.first_class, self._random)

    def _roll_rest(self) -> None:
        with refusing(self.roll_all):
            self._show(self._completed())
            self.name.setFocus()

    def _show(self, draft: Draft) -> None:
        self.draft, picker = draft, Picker(self._seed, self.steps.picks)
        dismiss(self)
        if self.wish.path and (goal := self.wish.path[-1]).advanced:
            self.wish = Wish(path=tuple(paths_to(goal, draft.race, self._chart)[0]))
        missing, today = len(creation.missing_throws(draft)), datetime.date.today()
        made = None if missing else made_ready(draft, self.wish, self._tables, picker, today)
        self.character = made
        self.dice.show_draft(draft)
        self.steps.show_steps(picker.steps)
        self.options.show_value(draft)
        self.summary.show_facts(_facts(made) if made else ())
        self.name.setPlaceholderText(made.name if made else tr("Type a name, or let one be drawn"))
        self.warnings.setText("\n".join(map(str, self._warnings())))
        self.warnings.setVisible(bool(self.warnings.text()))
        self.progress.setText(
            tr_count("{count} roll to go", "{count} rolls to go", missing) if missing else ""
        )
        self.roll_rest.setEnabled(missing > 0)

    def _warnings(self) -> Iterator[Message]:
        for career in self.wish.path:
            able = {race for race in races() if career.id in starting_careers(race)}
            if able and self.draft.race not in able:
                yield Message("This career is not in this race's tables.")
            yield from career_doubts(career, self._tables)
        if self.character:
            yield from derive(self.character).warnings()

    def _create(self, *, then_print: bool = False) -> None:
        with refusing(self.name):
            self._show(self._completed())
            assert self.character is not None
            name = self.name.text().strip() or self.character.name
            made = joined(msgspec.structs.replace(self.character, name=name), self._campaign)
            window = self.parentWidget()
            self._store.add_and_open(Message("New Warhammer character"), made)
            self.accept()
            if then_print and window:
                from escarmouche_gui.widgets.preview import preview_documents

                preview_documents(window, [made])
